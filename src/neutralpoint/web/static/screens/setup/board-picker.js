// The board, picked from a deck or typed.

import { post } from "../../parts/api.js";
import { card, deck, randomFlop } from "../../parts/cards.js";
import { field, fill, h } from "../../parts/dom.js";

/** { element, cards(), settled() }. `onChange(text, cards)` has the cards that are complete in the text. */
export async function boardPicker(text, signal, onChange) {
  const parse = (typed) => post("spots/cards", { text: typed }, signal).catch(() => []);
  let chosen = await parse(text);
  let reading = Promise.resolve();
  const [slots, picker] = [h("div.slots"), h("div")];

  function oninput() {
    const typed = input.value;
    reading = parse(typed).then((cards) => typed === input.value && choose(cards, typed));
  }
  const input = h("input", { name: "board", value: chosen.join("") === text ? chosen.join(" ") : text, placeholder: "Qs Jh 2h", "aria-label": "Board", spellcheck: "false", autocomplete: "off", oninput });

  function choose(cards, typed) {
    chosen = cards;
    if (typed === undefined) input.value = cards.join(" ");
    draw();
    onChange(input.value, cards);
  }

  async function toggle(name) {
    await reading;
    choose(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
    picker.querySelector(`[data-card="${name}"]`).focus();
  }

  function draw() {
    const slot = (name) => (name ? h("button", { title: "Take it off", onclick: () => toggle(name) }, card(name, "large")) : h("span.card.large.blank"));
    fill(slots, [0, 1, 2, 3, 4].map((at) => slot(chosen[at])));
    fill(picker, deck({ chosen, allowed: (name) => chosen.length < 5 || chosen.includes(name), onPick: toggle }));
  }

  draw();
  const tools = h("div.row", h("button.quiet", { onclick: () => choose(randomFlop()) }, "Random flop"), h("button.quiet", { onclick: () => choose([]) }, "Clear"));
  const element = h("div.stack.board", h("header", h("h2", "Board"), tools), h("div.row", slots, field(null, "board", input)), picker);
  return { element, cards: () => chosen, settled: () => reading };
}
