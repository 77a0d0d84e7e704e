// A whole table at a glance: each seat's result, what it could still gain, and in a tournament its risk premiums.

import { h } from "../../parts/dom.js";
import { amount, chips, percent } from "../../parts/format.js";

const GAIN = "What a best response would add to this seat's result, in big blinds per 100 hands";
const PREMIUM = "The equity, beyond the pot odds, that the seat of each row needs in an all-in against the seat of each column.";

const table = (label, head, rows) => h("div.table", h("table", { "aria-label": label }, h("thead", h("tr", head)), h("tbody", rows)));

function premiums(seats) {
  const most = Math.max(0.01, ...seats.flatMap((seat) => seat.risk_premiums.map(Math.abs)));
  const tint = (premium) => `color-mix(in srgb, var(${premium > 0 ? "--low" : "--high"}) ${percent((0.6 * Math.abs(premium)) / most)}, transparent)`;
  const cell = (premium) => (premium === null ? h("td") : h("td", { style: { background: tint(premium) } }, (premium > 0 ? "+" : "") + percent(premium)));
  return [
    h("h3", "Risk premiums"),
    h("small.muted", PREMIUM),
    table("Risk premiums", [h("th"), seats.map((seat) => h("th", seat.name))], seats.map((seat) => h("tr", h("td.words", h("b", seat.name)), seat.risk_premiums.map(cell)))),
  ];
}

export function seatsTab({ entry, node, table: { seats, chip_worth: worth, limits } }) {
  const prizes = seats[0].prize_equity !== null;
  const money = (value) => chips(value, entry.pot * worth);
  const head = [h("th.words", "Seat"), h("th", "Stack"), prizes && h("th", "Prize equity"), h("th", prizes ? "EV in prizes" : "EV a hand"), h("th", { title: GAIN }, "Could gain, bb/100")];
  const row = (seat, at) => h("tr", { "data-seat": seat.name, class: at === node.seat ? "acting" : !node.live.includes(at) && "muted" },
    h("td.words", h("b", seat.name)), h("td", amount(seat.stack)), prizes && h("td", money(seat.prize_equity)),
    h("td", (seat.ev > 0 ? "+" : "") + money(seat.ev)), h("td", chips(seat.gain_bb100, 1)));
  return { body: h("div.scrolling.seats", table("Seats", head, seats.map(row)), prizes && premiums(seats), limits.length > 0 && h("small.muted", limits.join(" "))) };
}
