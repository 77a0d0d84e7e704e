// The bluff calculator. The address holds every box as it was typed.

import { get, latest } from "../parts/api.js";
import { chart } from "../parts/chart.js";
import { field, fill, h, panel, sentence, showError, stat } from "../parts/dom.js";
import { chance, number, percent } from "../parts/format.js";
import { go } from "../parts/route.js";
import { drawFromCards } from "./calculator/draw-cards.js";

const DEFAULTS = { pot: "100", bet: "75", facing: "0", hit: "20%", beaten: "10%", seen: "9", of: "15" };
// How the address holds a box that was cleared.
const BLANK = "none";
const [ACT, QUOTED] = ["var(--first)", "var(--bet-small)"];

const CASES = {
  "bet too large": "Too large: better hands call a hit at least as often as worse ones, so nothing bets.",
  "too few misses": "The draw misses too seldom to balance all its hits, so the caller defends less than the neutral point.",
};

const short = (value) => String(Number(number(value).toPrecision(4)));
const fraction = (value) => (typeof value === "string" && value.includes("/") ? value : "");

// Where a slider stands for a box's text. What the text means is for the library to say.
const placeOf = (text) => (text.trim().endsWith("%") ? parseFloat(text) / 100 : number(text));

function controls(values, changed, signal) {
  const [boxes, sliders] = [{}, {}];
  function control(key, label, hint, range, write = String) {
    const set = (text) => changed(Object.assign(values, { [key]: text }));
    boxes[key] = h("input", { "aria-label": label, autocomplete: "off", oninput: (event) => set(event.target.value) });
    sliders[key] = h("input", { type: "range", "aria-label": `${label} slider`, ...range, oninput: (event) => set(write(Number(event.target.value))) });
    return field(null, key, h("div.dial", h("span", label), boxes[key], sliders[key]), hint);
  }
  const odds = [{ min: 0, max: 1, step: 0.005 }, (value) => `${short(100 * value)}%`];
  const element = h("div.stack.inputs",
    panel("The bet",
      control("pot", "Pot", null, { min: 1, max: 500 }),
      control("bet", "Bet", "In chips, or like 75% of the pot", { min: 1, max: 300 }),
      control("facing", "Bet faced", "For a raise. The pot includes it", { min: 0, max: 100 }),
      field(null, "")),
    panel("The draw",
      control("hit", "Draw hits", "Like 20%, 0.2 or 9/46", ...odds),
      control("beaten", "Caller is unbeatable", "How often even a hit loses", ...odds),
      h("button", { onclick: () => drawFromCards((chances) => changed(Object.assign(values, chances)), signal) }, "Work them out from cards")),
    panel("Showdowns",
      control("seen", "Bluffs seen", null, { min: 0, max: 15 }),
      control("of", "Bets called", null, { min: 1, max: 200 })));

  function show(result) {
    if (result) {
      const step = 10 ** Math.floor(Math.log10(result.pot / 50));
      const ranges = { bet: { step, min: step, max: short(3 * result.pot) }, facing: { step, max: result.pot }, seen: { max: result.evidence?.of ?? 15 } };
      for (const [key, range] of Object.entries(ranges)) Object.assign(sliders[key], range);
    }
    for (const [key, text] of Object.entries(values)) {
      if (boxes[key].value !== text) boxes[key].value = text;
      const place = key === "bet" ? result?.bet : placeOf(text);
      if (Number.isFinite(place) && sliders[key] !== document.activeElement) sliders[key].value = place;
    }
  }
  return { element, show };
}

function neutralPoint({ neutral }) {
  const dial = (label, value, colour, about) => h("section.panel.figure", { "data-figure": label },
    h("span.muted", label), h("div.row", h("b", percent(value)), h("span.muted", fraction(value))),
    h("span.bar", { style: { background: `linear-gradient(to right, ${colour} ${percent(value)}, var(--raised) 0)` } }), h("small.muted", about));
  return [
    dial("Bluffs, of all bets", neutral.bluff_share, "var(--bet)", "A bluff-catcher's call then breaks even"),
    dial("Defence, of all hands", neutral.defence, "var(--call)", "A bluff then breaks even"),
    dial("Pot odds", neutral.pot_odds, "var(--fold)", "How often a call must win"),
  ];
}

function bestSize({ draw }, choose) {
  if (!draw.best) return h("span.tag.best", draw.bigger_is_better ? "A hit never loses, so bigger is always better" : "No size gains anything");
  return h("button.best", { title: "Use this size", onclick: () => choose(draw.best.bet) }, "Best size ", h("b", short(draw.best.bet)), ` ${percent(draw.best.pot_share, 0)} of the pot`);
}

function curves({ bet, facing, draw }) {
  const points = (column) => draw.curves.map((row) => [row[0], row[column], `${short(row[0])} gains ${short(row[column])}`]);
  return {
    series: [
      { name: "Betting over not betting: act on this", colour: ACT, points: points(2) },
      { name: "Bluffing over honest betting: often quoted", colour: QUOTED, dashed: true, points: points(1) },
    ],
    x: { label: facing ? "Total of the raise, in chips" : "Bet, in chips", min: facing, max: draw.curves.at(-1)[0] },
    y: { label: "Chips gained for each hit" },
    marks: [
      { x: bet, label: `This size: ${short(bet)}`, colour: "var(--muted)" },
      draw.quoted && { x: draw.quoted.bet, y: draw.quoted.gain, colour: QUOTED },
      draw.best && { x: draw.best.bet, y: draw.best.gain, label: `Best: ${short(draw.best.bet)}` },
    ].filter(Boolean),
  };
}

function equilibrium({ facing, draw }) {
  const [bets, [least, most]] = [facing ? "raises" : "bets", draw.call_range];
  const calls = least === most ? percent(draw.call_with_catcher) : `${percent(least)} to ${percent(most)}`;
  return [
    h("h2", "Optimal play at this size"),
    h("div.stats",
      stat(`A hit ${bets}`, percent(draw.bet_with_hit), fraction(draw.bet_with_hit)),
      stat("A miss bluffs", percent(draw.bet_with_miss), fraction(draw.bet_with_miss)),
      stat("A bluff-catcher calls", calls, fraction(draw.call_with_catcher)),
      stat("Value of the draw", short(draw.value), "In chips, for each deal"),
      stat("Over not betting", short(draw.over_not_betting), "Chips gained for each hit"),
      stat("Over honest betting", short(draw.over_honest), "Chips gained for each hit")),
    h("small.muted", CASES[draw.case] ?? "The orange gain takes the bet with a hit as given. The blue also counts what that bet loses to unbeatable hands."),
  ];
}

function evidence({ neutral, evidence: found }) {
  const { seen, of, verdict, more_needed: more, interval: [low, high] } = found;
  const proven = verdict !== "not proven";
  const outlook = proven ? "That rules out the neutral share." : more === null ? "More of the same would prove nothing." : `At this rate, proof takes about ${more.toLocaleString("en")} more.`;
  // Rounded outwards, the interval keeps its confidence.
  const ends = `${percent(Math.floor(1000 * low) / 1000)} to ${percent(Math.ceil(1000 * high) / 1000)}`;
  return [
    h("header", h("h2", "Do they bluff too much?"), h("span.tag.verdict", { class: proven && "warn" }, sentence(verdict))),
    h("div.interval", { role: "img", "aria-label": ends },
      h("i", { style: { left: percent(low), width: percent(high - low) } }),
      h("b.seen", { style: { left: percent(seen / of) }, title: `Seen: ${percent(seen / of)}` }),
      h("b", { style: { left: percent(neutral.bluff_share) }, title: `Neutral: ${percent(neutral.bluff_share)}` })),
    h("div.stats", stat("Seen", percent(seen / of)), stat("Neutral", percent(neutral.bluff_share)),
      stat(`True share, ${percent(found.confidence, 0)} sure`, ends, "This holds however often you look")),
    h("small.muted", `${outlook} Neutral play shows ${seen} or ${found.high ? "more" : "fewer"} with chance ${found.tail < 1e-5 ? "under 0.001%" : chance(found.tail)}.`),
  ];
}

export default {
  title: "Bluff calculator",
  order: 50,
  async render(root, { params, signal }) {
    const valuesOf = (given) => Object.fromEntries(Object.entries(DEFAULTS).map(([key, text]) => [key, given[key] === BLANK ? "" : (given[key] ?? text)]));
    const values = valuesOf(params);
    const [figures, best, play, showdowns] = [h("div.figures"), h("div"), h("section.panel.play"), h("section.panel.evidence")];
    const choose = (size) => changed(Object.assign(values, { bet: short(size) }));
    const gains = chart({ label: "Gain by size", onPick: ([size]) => choose(size) });
    const results = h("div.results", figures, h("section.panel.gains", h("header", h("h2", "What each size gains with a draw"), best), gains.element), play, showdowns);
    const [inputs, next] = [controls(values, changed, signal), latest(signal)];
    let [timer, written] = [null, null];

    async function calculate() {
      inputs.show();
      try {
        const result = await get("bluff", values, next());
        showError(root, null);
        inputs.show(result);
        fill(figures, neutralPoint(result));
        fill(best, result.draw ? bestSize(result, choose) : h("span.muted", "Say how often the draw hits."));
        fill(play, result.draw ? equilibrium(result) : [h("h2", "Optimal play at this size"), h("p.muted", "With no draw, it is the neutral point above.")]);
        fill(showdowns, result.evidence ? evidence(result) : [h("h2", "Do they bluff too much?"), h("p.muted", "Give the bluffs seen and the bets called.")]);
        gains.element.hidden = !result.draw;
        if (result.draw) gains.draw(curves(result));
        results.classList.remove("stale");
      } catch (error) {
        if (error.name !== "Refusal") throw error;
        showError(root, error);
        results.classList.add("stale");
      }
    }

    // Browsers limit how often the address may change, and a slider is quicker than that.
    function changed() {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const address = Object.fromEntries(Object.entries(values).map(([key, text]) => [key, text || BLANK]));
        written = JSON.stringify(valuesOf(address));
        if (!signal.aborted) go("calculator", address, { replace: true });
      }, 150);
      return calculate();
    }

    fill(root, h("div.layout", inputs.element, results));
    await calculate();
    return (given) => JSON.stringify(valuesOf(given)) === written;
  },
};
