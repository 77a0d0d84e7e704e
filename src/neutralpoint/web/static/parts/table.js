// A table that sorts by any column, and draws its rows as they are scrolled to.

import { fill, h } from "./dom.js";

const PAGE = 60;
// About as many rows as fit are drawn at first, because laying out the rest would slow every step.
const PIXELS_A_ROW = 44;

function compare(a, b) {
  return typeof a === "string" ? a.localeCompare(b, undefined, { numeric: true }) : a - b;
}

/**
 * A column is { title, value(row), show(row), words, hint }. It sorts by `value`, if it has one, with unknown values
 * last, and `words` aligns it left. `total` is a row that stays on top. `sort` is { title, down }, and is updated in
 * place, so that passing the same object again keeps the order. `room` is how many rows are in view, if that is known.
 */
export function sortableTable({ columns, rows, total, sort = {}, onPick, onHover, label, room }) {
  const [head, body] = [h("thead"), h("tbody")];
  let sorted = rows;

  const cells = (row) => columns.map((column) => h("td", { class: column.words && "words", "data-title": !column.words && column.title }, (column.show ?? column.value)(row)));

  function more(count = room ?? PAGE) {
    const next = sorted.slice(body.children.length, body.children.length + count);
    body.append(...next.map((row) => h("tr", {
      tabindex: onPick && 0,
      onclick: onPick && (() => onPick(row)),
      onkeydown: onPick && ((event) => event.key === "Enter" && event.target === event.currentTarget && onPick(row)),
      onpointerenter: onHover && (() => onHover(row)),
    }, cells(row))));
    watcher.disconnect();
    if (body.children.length < sorted.length) watcher.observe(body.lastChild);
  }
  const watcher = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && more());

  function heading(column) {
    const active = column.value && sort.title === column.title;
    const onclick = () => {
      Object.assign(sort, { title: column.title, down: active ? !sort.down : !column.words });
      draw();
      head.querySelector("[aria-sort] button").focus();
    };
    const options = { class: column.words && "words", title: column.hint, "aria-sort": active && (sort.down ? "descending" : "ascending") };
    return h("th", options, column.value ? h("button", { onclick }, column.mark, column.title) : column.title);
  }

  function draw() {
    const value = columns.find((column) => column.title === sort.title)?.value;
    const known = (row) => value(row) !== null && value(row) !== undefined;
    const order = (a, b) => known(b) - known(a) || (known(a) && (sort.down ? -1 : 1) * compare(value(a), value(b)));
    sorted = value ? rows.toSorted(order) : rows;
    fill(head, h("tr", columns.map(heading)), total && h("tr.total", cells(total)));
    fill(body);
    more(room ?? Math.ceil(innerHeight / PIXELS_A_ROW));
  }

  draw();
  return h("div.table", { onpointerleave: onHover && (() => onHover(null)) }, h("table", { "aria-label": label }, head, body));
}
