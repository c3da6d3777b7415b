// "Why that call?": one verdict in slow motion, beside the signals that led to it.
import { calm, html, part } from "./dom.js";
import { currentPage, turnTo } from "./games.js";
import { say, saySeconds } from "./language.js";
import { timeline } from "./timeline.js";
import { verdictLine, words } from "./wording.js";

const LEAD_IN_S = 2.5;
const SPEEDS = [0.1, 0.25, 1];
const isDisputed = ({ reel, verdict }) => verdict.event === "unsure" || turnTo(reel.game).replay?.disputed?.includes(verdict.event);

function windowOf(reel, verdict) {
  const lastBefore = (...events) => reel.verdicts.findLast((other) => other.t < verdict.t && events.includes(other.event))?.t;
  const longer = lastBefore(...(currentPage().replay?.startsAt?.(verdict) ?? []));
  const flight = reel.flights.findLast(({ left }) => left <= verdict.t);
  const from = Math.min(verdict.t - LEAD_IN_S, (longer ?? Infinity) - 0.3, (flight?.left ?? Infinity) - 0.5);
  return [Math.max(from, verdict.t - 60, 0), verdict.t + 0.3];
}

function player(reel, verdict) {
  const { replay } = turnTo(reel.game);
  const [from, to] = windowOf(reel, verdict);
  const scene = replay?.scene?.(reel);
  const lanes = timeline(reel, from, to, replay?.measure?.(reel, verdict), innerWidth < 700 ? 420 : 640);
  let [now, speed, playing, drawnAt] = [from, 0.25, false, 0];
  const slider = html("input", { type: "range", min: from, max: to, step: 0.01, "aria-label": say("replay.time"), oninput: () => (play(false), seek(Number(slider.value))) });
  const toggle = html("button", { id: "replay-toggle", class: "primary", onclick: () => play(!playing) });
  const clock = html("span", { class: "clock-text" });
  const speeds = html("select", { "aria-label": say("replay.speed"), onchange: (event) => (speed = Number(event.target.value)) }, SPEEDS.map((value) => html("option", { value, selected: value === speed }, value === 1 ? "1×" : `1/${1 / value}`)));

  function seek(t) {
    now = slider.value = t;
    scene?.show(t);
    lanes.moveTo(t);
    clock.textContent = saySeconds(t, 2);
  }
  function play(on) {
    if (on && now >= to) seek(from);
    if (on && !playing) requestAnimationFrame((at) => ((drawnAt = at), step(at)));
    playing = on;
    toggle.textContent = say(on ? "replay.pause" : "replay.play");
  }
  function step(at) {
    if (!playing || !toggle.isConnected) return;
    seek(Math.min(now + ((at - drawnAt) / 1000) * speed, to));
    drawnAt = at;
    if (now < to) requestAnimationFrame(step);
    else play(false);
  }
  seek(from);
  play(!calm());
  return [
    verdictLine(verdict, reel),
    html("div", { class: "replay-panes" },
      html("div", { class: "panel" }, scene?.element, html("div", { class: "transport" }, toggle, speeds, slider, clock), reel.cones > 0 && html("p", { class: "aside" }, say("replay.drawn"))),
      html("div", { class: "panel" }, lanes.element, verdict.evidence && html("p", { class: "aside" }, say("replay.log"), " ", html("q", { lang: "en" }, verdict.evidence))),
    ),
  ];
}

// `wanted` is the event and time of a verdict in the last reel. Without it, the first disputed one opens.
export function replayView(reels, wanted) {
  const all = reels.flatMap((reel) => reel.verdicts.filter(({ event }) => event !== "prompt").map((verdict) => ({ reel, verdict })));
  const matches = ({ reel, verdict }) => reel === reels.at(-1) && verdict.event === wanted.event && Math.abs(verdict.t - wanted.t) < 1e-6;
  const first = wanted ? all.findIndex(matches) : Math.max(all.findIndex(isDisputed), 0);
  const body = html("div", { class: "replay-body" });
  const show = part(body, (index) => (all[index] ? player(all[index].reel, all[index].verdict) : html("p", { class: "panel notice" }, say("replay.later"))));
  const option = ({ reel, verdict }, index) => html("option", { value: index, selected: index === first }, `${saySeconds(verdict.t)} · ${words(verdict, reel)[0]}`);
  const groups = reels.map((reel, number) => html("optgroup", { label: `${number + 1}. ${say("title", {}, reel.game)}` }));
  all.forEach((entry, index) => {
    turnTo(entry.reel.game);
    groups[reels.indexOf(entry.reel)].append(option(entry, index));
  });
  const chooser = html("select", { id: "replay-verdict", "aria-label": say("replay.choose"), onchange: (event) => show(Number(event.target.value)) }, first < 0 && html("option", { value: -1 }, say("replay.choose")), groups);
  show(first);
  return html("section", { class: "replay" }, html("div", { class: "title-row" }, html("h1", null, say("replay.title")), all.length > 0 && chooser), body);
}
