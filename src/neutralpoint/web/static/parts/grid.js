// The 13 x 13 grid of starting hands: AA at the top left, and suited hands above the diagonal.

import { RANKS } from "./cards.js";
import { h } from "./dom.js";

export const CELLS = RANKS.flatMap((first, row) =>
  RANKS.map((second, column) => (row === column ? first + second : row < column ? `${first}${second}s` : `${second}${first}o`)),
);

/** The cells on the straight way from one to another, without the first. */
export function cellsTowards(from, to) {
  const [[row, column], [endRow, endColumn]] = [from, to].map((name) => [Math.floor(CELLS.indexOf(name) / 13), CELLS.indexOf(name) % 13]);
  const steps = Math.max(Math.abs(endRow - row), Math.abs(endColumn - column));
  const along = (start, end, step) => Math.round(start + ((end - start) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => CELLS[13 * along(row, endRow, step) + along(column, endColumn, step)]);
}

const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

/**
 * A square as wide as its parent. `paint(look)` asks `look(cell)` for { background, height, note }, where the height
 * is from 0 to 1, or for null if the cell is dark. `select(cells)` outlines some. `onHover` gets null on leaving.
 */
export function handGrid({ label = "Hands", onHover, onPick } = {}) {
  const cells = CELLS.map((name, at) =>
    h("button.cell", { type: "button", "data-cell": name, tabindex: at ? -1 : 0 }, h("i"), h("b", name), h("small")),
  );
  const named = (event) => event.target.closest(".cell")?.dataset.cell;
  const element = h("div.grid", {
    role: "group",
    "aria-label": label,
    onpointerover: (event) => named(event) && onHover?.(named(event), event),
    onpointerleave: (event) => onHover?.(null, event),
    onfocusin: (event) => onHover?.(named(event), event),
    onclick: (event) => named(event) && onPick?.(named(event), event),
    // A click leaves the arrow keys to the screen. They move within the grid only after Tab has entered it.
    onmousedown: (event) => {
      event.preventDefault();
      document.activeElement?.blur();
    },
    onkeydown: (event) => {
      if (!MOVES[event.key]) return;
      event.preventDefault();
      cells[CELLS.indexOf(named(event)) + MOVES[event.key]]?.focus();
    },
  }, cells);

  const painted = [];
  function paint(look) {
    cells.forEach((cell, at) => {
      const { background = "none", height = 1, note = "" } = look(CELLS[at]) ?? { height: 0 };
      const last = painted[at] ?? {};
      cell.classList.toggle("dark", !height);
      if (last.background !== background) cell.firstChild.style.background = background;
      if (last.height !== height) cell.firstChild.style.height = `${height && Math.max(100 * height, 4)}%`;
      if (last.note !== note) cell.lastChild.textContent = note;
      painted[at] = { background, height, note };
    });
  }

  const select = (names) => cells.forEach((cell, at) => cell.classList.toggle("chosen", names.includes(CELLS[at])));
  return { element, paint, select };
}
