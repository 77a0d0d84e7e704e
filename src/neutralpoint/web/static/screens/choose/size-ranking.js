// Menus of sizes, best first, with a chart of EV against size.

import { chart } from "../../parts/chart.js";
import { h, panel } from "../../parts/dom.js";
import { chips, number, percent } from "../../parts/format.js";
import { sortableTable } from "../../parts/table.js";

// An all-in of many pots would squeeze the other sizes into a corner.
const MOST_POTS = 5;

export const countedFrom = ({ start }) => (start ? `Figures count from the ${start.split(", ").at(-1)}. Earlier play is unchanged.` : "Figures count from the start.");

/** A line for each set of smaller sizes, across the largest size of a menu. */
function curves(options, money) {
  const near = options.filter((option) => option.shares.at(-1) <= MOST_POTS || option === options[0]);
  const lines = Map.groupBy(near, (option) => option.sizes.slice(0, -1).join(" + "));
  const point = (option) => [100 * option.shares.at(-1), number(option.ev), `${option.sizes.join(" + ")}: ${money(option.ev)}`];
  const colours = ["--first", "--bet-small", "--second", "--call", "--bet", "--range"];
  const series = [...lines].map(([name, each], at) => (
    { name: name && `With ${name}`, colour: `var(${colours[at % colours.length]})`, dots: true, points: each.map(point).sort((a, b) => a[0] - b[0]) }));
  const [x, y] = point(options[0]);
  return { series, x: { label: "Size, in % of the pot", min: 0 }, y: { label: "EV" }, marks: [{ x, y, label: options[0].sizes.join(" + ") }] };
}

export function sizeRanking(found) {
  const { options, pot } = found.street ?? found;
  const money = (value) => chips(number(value), number(pot) / 10);
  const columns = [
    { title: "Sizes", words: true, show: (row) => [row.sizes.join(" + "), " ", row.tied && h("span.tag.warn", "tied")] },
    { title: "Actions", words: true, show: (row) => row.actions.join(", ") },
    { title: "EV", show: (row) => money(row.ev) },
    { title: "Loss", hint: "As a share of the pot", show: (row) => percent(number(row.loss) / number(pot), 2) },
    { title: "Error", hint: "The most that the EV can be out by", show: (row) => percent(number(row.error) / number(pot), 2) },
    { title: "Used", hint: "How often the range takes one of these sizes", show: (row) => percent(row.frequency, 0) },
  ];
  const plot = chart({ label: "EV by size" });
  plot.draw(curves(options, money));
  return h("div.halves",
    panel(found.verdict, sortableTable({ columns, rows: options, label: "Sizes", room: options.length }), h("small.muted", countedFrom(found.street ?? {}))),
    panel("EV by size", plot.element));
}
