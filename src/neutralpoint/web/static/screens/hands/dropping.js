// Getting hands in: dropped files and folders, the generated sample, and the sets that are kept.

import { Refusal, get, post, remove, upload } from "../../parts/api.js";
import { dialog, fill, h, toast } from "../../parts/dom.js";
import { bytes } from "../../parts/format.js";
import { go } from "../../parts/route.js";
import { sortableTable } from "../../parts/table.js";
import { whole } from "./leaks.js";

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [new File([await new Promise((done, fail) => entry.file(done, fail))], entry.fullPath.slice(1))];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length;) {
    for (const child of some) found.push(...(await filesUnder(child)));
  }
  return found;
}

async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.some((entry) => entry.isDirectory) ? (await Promise.all(entries.map(filesUnder))).flat() : [...files];
}

/** A button that also takes whatever is dropped on the page. With no `pile`, it starts one. A refused file stops no other. */
export function dropZone({ pile, limit, signal, onAdded, content = "Add files", selector = "button" }) {
  async function send(given) {
    const files = given.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    if (!files.length || zone.disabled) return;
    const refusals = [];
    zone.disabled = true;
    try {
      const id = pile ?? (await post("hands", { title: files[0].name + (files.length > 1 ? ` and ${whole(files.length - 1)} more` : "") })).id;
      for (const [at, file] of files.entries()) {
        fill(zone, h("b.row", h("i.spinner"), `Copying ${whole(at + 1)} of ${whole(files.length)}`));
        try {
          if (file.size > limit) throw new Refusal({ message: `${file.name} is over the limit of ${bytes(limit)}; split it, or use \`neutralpoint leaks\`` });
          await upload(`hands/${id}/upload`, file, {}, signal);
        } catch (error) {
          if (error.name !== "Refusal") throw error;
          refusals.push(error.text);
        }
      }
      if (refusals.length === files.length && !pile) await remove(`hands/${id}`);
      if (!refusals.length) return void onAdded(id);
      const box = dialog("Files that were refused", h("div.stack", refusals.slice(0, 20).map((text) => h("p", text))));
      if (refusals.length < files.length) box.addEventListener("close", () => onAdded(id));
    } finally {
      zone.disabled = false;
      input.value = "";
      fill(zone, content);
    }
  }
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: () => send([...input.files]) });
  const zone = h(selector, { onclick: () => input.click() }, content);
  const over = (state) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", state);
  };
  document.addEventListener("dragover", over(true), { signal });
  document.addEventListener("dragleave", over(false), { signal });
  document.addEventListener("drop", (event) => {
    over(false)(event);
    dropped(event.dataTransfer).then(send, () => toast("What was dropped could not be read."));
  }, { signal });
  return [zone, input];
}

function pileTable(piles, refresh) {
  function confirm(event, pile) {
    event.stopPropagation();
    const onclick = () => remove(`hands/${pile.id}`).then(() => box.close()).then(refresh);
    const box = dialog("Delete these hands?", h("div.stack", h("p", `The study folder's copy of “${pile.title}” is deleted. Your own files stay.`), h("button.danger", { onclick }, "Delete")));
  }
  const columns = [
    { title: "Name", words: true, value: (pile) => pile.title, show: (pile) => h("b.name", { title: pile.title }, pile.title) },
    { title: "Files", value: (pile) => pile.files, show: (pile) => whole(pile.files) },
    { title: "Added", value: (pile) => pile.created, show: (pile) => new Date(1000 * pile.created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) },
    { title: "", show: (pile) => h("button.quiet", { onclick: (event) => confirm(event, pile) }, "Delete") },
  ];
  return h("div.panel.flush", sortableTable({ columns, rows: piles, label: "Your hands", onPick: (pile) => go("hands", { pile: pile.id }) }));
}

export async function pileChooser(root, signal) {
  const kept = h("div");
  async function refresh() {
    const { piles, upload_limit: limit } = await get("hands", {}, signal);
    fill(kept, piles.length ? pileTable(piles, refresh) : h("p.empty", "Nothing yet. A copy of whatever you drop is kept here, on this machine."));
    return limit;
  }
  const limit = await refresh();
  async function trySample() {
    sample.classList.add("busy");
    const { id } = await post("hands/sample", {}, signal).finally(() => sample.classList.remove("busy"));
    go("hands", { pile: id });
  }
  const sample = h("button.tile", { onclick: trySample }, h("span.tag.warn", "Generated"), h("b", "Try a sample", h("i.spinner")), h("small", "Hands that nobody played, with planted leaks."));
  const content = [
    h("b", "Drop hand histories here, or choose them"),
    h("small", `No-limit hold'em from PokerStars, GGPoker, Winamax, 888poker, partypoker, iPoker, ACR, Ignition, CoinPoker or PokerNow, or in OHH or PHH. Files, folders and zip archives, up to ${bytes(limit)} a file.`),
  ];
  fill(root, h("div.page",
    h("h1", "Find leaks in played hands"),
    h("p.muted", "See who folds or bluffs above or below the neutral point, how sure that is, and what to do about it."),
    h("div.ways", dropZone({ limit, signal, content, selector: "button.tile.drop", onAdded: (id) => go("hands", { pile: id }) }), sample),
    h("h2", "Your hands"),
    kept));
}
