// A draft that was changed is set aside when another takes its place, and can be had back.

import { dialog, h, toast } from "../../parts/dom.js";
import { go, here, recall, remember } from "../../parts/route.js";

const KEPT = 10;

const content = ({ form, title }) => JSON.stringify([form, title]);
const earlier = (game) => recall(`earlier ${game} drafts`) ?? [];

function setAside(game, replacement) {
  const draft = recall(`${game} draft`);
  const isOwn = draft && ![recall(`opened ${game} draft`), content(replacement)].includes(content(draft));
  const others = earlier(game).filter((other) => ![draft, replacement].some((each) => each && content(each) === content(other)));
  remember(`earlier ${game} drafts`, (isOwn ? [draft, ...others] : others).slice(0, KEPT));
  remember(`${game} draft`, replacement);
  return isOwn && draft;
}

function restore(game, draft) {
  setAside(game, draft);
  remember(`opened ${game} draft`, null);
  const before = location.hash;
  go("setup", game === "table" ? { game } : {}, { replace: here().screen === "setup" });
  if (location.hash === before) dispatchEvent(new Event("hashchange"));
}

/** `game` is "spot" or "table". Returns the fresh draft. */
export function replaceDraft(game, fresh, signal) {
  const replaced = setAside(game, fresh);
  remember(`opened ${game} draft`, content(fresh));
  const note = replaced && toast(`The ${game} that you were setting up is kept under Drafts.`, () => restore(game, replaced));
  if (note) signal.addEventListener("abort", () => note.remove());
  return fresh;
}

export function draftsButton(game) {
  const about = ({ board, pot, stack, stacks }) => (board === undefined ? `stacks ${stacks.join(", ")}` : `${board}, pot ${pot}, stack ${stack}`);
  const item = (draft) => h("button.tile", { onclick: () => restore(game, draft) }, draft.title && h("b", draft.title), about(draft.form));
  const onclick = () => dialog("Earlier drafts in this tab", h("div.stack", earlier(game).map(item)));
  return earlier(game).length > 0 && h("button", { onclick }, "Drafts");
}
