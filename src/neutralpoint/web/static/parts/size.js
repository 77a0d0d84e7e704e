// What a solve will need.

import { showNotices } from "./document.js";
import { h, stat } from "./dom.js";
import { bytes } from "./format.js";

export function sizeStats(size, decisions = "In the betting tree, for one run-out") {
  const memory = h("span", { class: size.memory_bytes > size.free_bytes && "bad" }, bytes(size.memory_bytes));
  return [stat("Memory", memory), stat("Free", bytes(size.free_bytes)), stat("Decisions", size.decision_nodes.toLocaleString("en"), decisions),
    size.notices.length > 0 && h("button.quiet.notices", { onclick: () => showNotices(size.notices) }, `Notices (${size.notices.length})`)];
}
