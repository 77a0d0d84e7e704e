// Files may be dropped anywhere. They go to the screen in view if it takes them, and are otherwise opened as games.

import { toast } from "./dom.js";

let taker = null;

/** Until the signal aborts, `take` gets what is dropped, as { files, folders }. A folder is a FileSystemDirectoryEntry. */
export function onDrop(signal, take) {
  taker = { signal, take };
}

export function watchDrops(otherwise) {
  function listener(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", event.type === "dragover");
    if (event.type !== "drop") return;
    const dropped = { files: [], folders: [] };
    for (const item of [...event.dataTransfer.items].filter(({ kind }) => kind === "file")) {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) dropped.folders.push(entry);
      else dropped.files.push(item.getAsFile());
    }
    if (dropped.files.includes(null)) toast("The browser could not read what was dropped. Save it to the disk first.");
    else (taker && !taker.signal.aborted ? taker.take : otherwise)(dropped);
  }
  for (const name of ["dragover", "dragleave", "drop"]) addEventListener(name, listener);
}

/** Each file is named by its path from the folder on. Hidden ones are left out. */
export async function filesUnder(entry) {
  if (entry.isFile) return [new File([await new Promise((done, fail) => entry.file(done, fail))], entry.fullPath.slice(1))];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length;) {
    for (const child of some.filter(({ name }) => !name.startsWith("."))) found.push(...(await filesUnder(child)));
  }
  return found;
}
