// Verdicts in words and pictures, in the reader's language.
import { picture } from "./art.js";
import { html, svg } from "./dom.js";
import { knows, say, sayList } from "./language.js";

const MOODS = { foul: "bad", mistake: "bad", unsure: "unsure", refused: "unsure", sensor_fault: "unsure", challenge: "unsure", game_over: "good", mixed: "good", turn: "good" };
const MARKS = { good: "M5 13l5 5 9-11", bad: "M6 6l12 12M18 6L6 18", unsure: "M8 9a4 4 0 1 1 5 4l-1 2M12 19v.1", plain: "M6 12h12M13 7l5 5-5 5" };

export const moodOf = (verdict) => (verdict.event === "answer" ? (verdict.right ? "good" : "bad") : (MOODS[verdict.event] ?? "plain"));

export function mark(mood) {
  return svg("svg", { class: `mark ${mood}`, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: MARKS[mood] }));
}

export function sayCard(face) {
  const [vegetable, slurp] = face.split("+");
  return slurp ? say("card.slurp", { vegetable: say(vegetable) }) : say(vegetable);
}

export function card(face) {
  if (!face) return html("div", { class: "card empty" });
  const [vegetable, slurp] = face.split("+");
  return html("div", { class: `card ${vegetable} ${slurp ?? ""}`, role: "img", "aria-label": sayCard(face) }, picture(vegetable), slurp && picture("slurp"), html("span", null, say(vegetable)));
}

function rightCalls({ card: face, right, why }) {
  const because = say(`why.${why}`, { vegetable: say(face.split("+")[0]) });
  return say("right_calls", { card: sayCard(face), calls: sayList(right.map((call) => say(call)), "disjunction"), because });
}

function foulDetail({ reason, facts }) {
  const key = reason === "not_let_go" && facts.rest_ms == null ? "no_tap" : reason === "not_let_go" && facts.rest_ms < 0 ? "overlap" : reason;
  const places = sayList((facts.places ?? []).map((place) => place + 1));
  const gates = sayList((facts.gates ?? []).map((gate) => `${gate + 1}–${gate + 2}`));
  return say(`foul.${key}.detail`, { ...facts, places, gates, place: facts.place + 1 });
}

function mistakeDetail({ facts, picked_up: count }, name) {
  const heard = facts.call ? say("mistake.said", { name, call: say(facts.call) }) : "";
  return [heard, facts.card ? rightCalls(facts) : "", count ? say("mistake.picks_up", { name, count }) : ""].filter(Boolean).join(" ");
}

// Gives [headline, detail].
export function words(verdict, players) {
  const { event, reason } = verdict;
  const name = players[verdict.player ?? verdict.scoop];
  switch (event) {
    case "foul":
      return [say(`foul.${reason}`, { name }), foulDetail(verdict)];
    case "mistake":
      return [say(`mistake.${reason}`, { name }), mistakeDetail(verdict, name)];
    case "unsure":
      return [say("verdict.unsure"), say("verdict.unsure.detail")];
    case "refused":
      return [say(knows(`refused.${reason}`) ? `refused.${reason}` : "refused"), ""];
    case "answer":
      return [say(verdict.right ? "verdict.right" : "verdict.wrong", { name }), verdict.gave_back ? say("verdict.gave_back", { flavour: say(verdict.gave_back) }) : ""];
    case "turn":
      return [say("verdict.turn", { name, what: verdict.call === "unclear" ? say("in_time") : `“${say(verdict.call)}”` }), verdict.card ? sayCard(verdict.card) : ""];
    case "challenge":
      return [say("verdict.challenge", { name }), verdict.facts.turns.map(rightCalls).join(" ")];
    case "game_over":
      return [say("verdict.game_over", { names: sayList(verdict.winners.map((seat) => players[seat])), count: verdict.winners.length }), ""];
    case "sensor_fault":
    case "sensor_back":
      return [say(`verdict.${event}`, { part: say(`part.${verdict.sensor}`, { number: verdict.index + 1 }) }), ""];
    default: {
      const values = { name, count: verdict.count, flavour: verdict.flavour && say(verdict.flavour), card: verdict.card && sayCard(verdict.card), call: verdict.call && say(verdict.call) };
      return [say(`verdict.${event}`, values), ""];
    }
  }
}

export function verdictLine(verdict, players, ...extras) {
  const [headline, detail] = words(verdict, players);
  const mood = moodOf(verdict);
  return html("div", { class: `verdict ${mood}`, "data-event": verdict.event }, mark(mood), html("p", null, html("strong", null, headline), detail && html("span", null, detail)), extras);
}
