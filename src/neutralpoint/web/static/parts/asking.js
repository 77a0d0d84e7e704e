// The two questions that any list of kept things asks.

import { post } from "./api.js";
import { dialog, field, h, showError } from "./dom.js";

/** Ask before a loss that cannot be undone. The focus starts on the way back. */
export function confirmLoss({ question, effect, verb = "Delete", otherwise = "Keep it" }, act) {
  const onclick = () => act().finally(() => box.close());
  const back = h("button", { autofocus: true, onclick: () => box.close() }, otherwise);
  const box = dialog(question, h("div.stack", h("p", effect), h("div.row", back, h("button.danger.grow", { onclick }, verb))));
  return box;
}

/** `path` names what is renamed, such as solutions/ID. */
export function rename(path, title, onRenamed) {
  const name = h("input", { value: title, maxlength: 100, autofocus: true });
  function onsubmit(event) {
    event.preventDefault();
    return post(`${path}/title`, { title: name.value }).then(() => (box.close(), onRenamed()), (error) => showError(box, error));
  }
  const box = dialog("Rename", h("form.stack", { onsubmit }, field("Name", "title", name), h("button.primary", "Rename")));
}
