// Cards, in a four-colour deck.

import { h } from "./dom.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = [..."shdc"];

// The second character asks for the plain sign, not the emoji.
const SIGNS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };

/** A card such as "Qh". Any other name, such as a toy game's, gets a plain face. `size` is "small" or "large". */
export function card(name, size = "") {
  const real = /^[2-9TJQKA][shdc]$/.test(name);
  const face = real ? [h("b", name[0]), h("i", SIGNS[name[1]])] : h("b", name);
  return h("span.card", { class: `${size} ${real ? `suit-${name[1]}` : ""}`, role: "img", "aria-label": name }, face);
}

export const cards = (names, size) => h("span.cards", names.map((name) => card(name, size)));

/** A combo such as "AhKh" as coloured text, for tables. Any other name stays as it is. */
export function hand(name) {
  const parts = /^([2-9TJQKA][shdc]){2}$/.test(name) ? name.match(/../g) : null;
  return h("span.hand", { "data-hand": name }, parts?.map((part) => h(`span.suit-${part[1]}`, part[0] + SIGNS[part[1]])) ?? name);
}

export function randomFlop() {
  const rest = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
  return [0, 1, 2].map(() => rest.splice(Math.floor(Math.random() * rest.length), 1)[0]);
}

/** The 52 cards as buttons, a suit to a row. */
export function deck({ chosen = [], allowed = () => true, onPick }) {
  const button = (name) => {
    const options = { type: "button", "data-card": name, "aria-pressed": String(chosen.includes(name)), disabled: !allowed(name) };
    return h("button", { ...options, onclick: () => onPick(name) }, card(name));
  };
  return h("div.deck", SUITS.map((suit) => RANKS.map((rank) => button(rank + suit))));
}
