// The raw signals around one verdict, a lane for each sensor.
import { drawing } from "./art.js";
import { range, svg } from "./dom.js";
import { knows, say, saySeconds } from "./language.js";

const LABELS = 132;
const WORD = 90;
const ROW = 26;
const TOP = 24;

function lanesOf(reel, from, to) {
  const has = (sensor) => reel.sensors.includes(sensor);
  const used = new Set(reel.signals.filter(([t]) => t >= from && t <= to).map(([, lane]) => lane));
  const places = range(reel.cones).flatMap((place) => [
    has("hall") && `hall ${place}`,
    has("touch") && `touch ${place}`,
    has("rfid") && `reader ${place}`,
    ...(has("gate") && place < reel.cones - 1 ? [`front ${place}`, `back ${place}`] : []),
  ]);
  return [...new Set([...places.filter(Boolean), ...[...used].sort()])].filter((lane) => reel.cones === 0 || places.includes(lane) || lane.startsWith("button"));
}

function spansOf(reel, lane, from, to) {
  const changes = reel.signals.filter(([, name]) => name === lane);
  return changes
    .map(([t, , level], index) => ({ level, began: t, ended: lane === "call 0" ? t + 0.04 : (changes[index + 1]?.[0] ?? to) }))
    .filter(({ level, began, ended }) => level && ended >= from && began <= to)
    .map((span) => ({ ...span, began: Math.max(span.began, from), ended: Math.min(span.ended, to) }));
}

function laneName(lane, players) {
  const [kind, number] = lane.split(" ");
  return kind === "button" ? (players[number] ?? "").replace(/^(.{13}).{2,}/u, "$1…") : say(`part.${kind}`, { number: Number(number) + 1 });
}

// `measure` is the stretch of time that the verdict turned on, if there is one.
export function timeline(reel, from, to, measure, width) {
  const x = (t) => LABELS + ((t - from) / (to - from)) * (width - LABELS - 12);
  const lanes = lanesOf(reel, from, to);
  const bottom = TOP + lanes.length * ROW;
  const step = [0.25, 0.5, 1, 2, 5, 10, 30, 60, 600].find((seconds) => x(from + seconds) - LABELS > 64) ?? 3600;
  const ticks = range(Math.floor(to / step) - Math.ceil(from / step) + 1).map((index) => (Math.ceil(from / step) + index) * step);
  const rows = lanes.map((lane, row) =>
    svg("g", { class: `lane ${lane.split(" ")[0]}`, transform: `translate(0 ${TOP + row * ROW})` },
      svg("text", { x: LABELS - 8, y: 17, class: "lane-name" }, laneName(lane, reel.players)),
      svg("rect", { class: "track", x: LABELS, y: 3, width: width - LABELS - 12, height: ROW - 6, rx: 4 }),
      spansOf(reel, lane, from, to).map(({ level, began, ended }) => {
        const length = Math.max(x(ended) - x(began), 1.5);
        const named = typeof level === "string" && knows(level);
        const isNearTheLabels = x(began) - LABELS < WORD;
        return [
          svg("rect", { class: `span ${named ? level : ""}`, x: x(began), y: 3, width: length, height: ROW - 6, rx: 3 }),
          named && lane === "call 0" && svg("text", { x: x(began) + (isNearTheLabels ? length + 4 : -4), y: 17, "text-anchor": isNearTheLabels ? "start" : "end" }, say(level)),
          named && lane !== "call 0" && length > 20 && drawing(level, { x: x(began) + 1, y: 4, width: 18, height: 18 }),
        ];
      }),
    ),
  );
  const band = measure && [
    svg("rect", { class: "measure", x: x(measure.began), y: TOP - 2, width: Math.max(x(measure.ended) - x(measure.began), 2), height: bottom - TOP + 4 }),
    svg("text", { class: "measure-name", x: Math.min(x((measure.began + measure.ended) / 2), width - 40), y: 15 }, measure.label),
  ];
  const head = svg("line", { class: "playhead", y1: TOP - 4, y2: bottom + 4 });
  const axis = ticks.map((t) => svg("text", { class: "tick", x: Math.min(x(t), width - 26), y: bottom + 18 }, saySeconds(t, step < 0.5 ? 2 : 1)));
  const element = svg("svg", { class: "timeline", viewBox: `0 0 ${width} ${bottom + 26}`, role: "img", "aria-label": say("replay.timeline") }, rows, band, axis, head);
  return { element, moveTo: (t) => head.setAttribute("transform", `translate(${x(t)} 0)`) };
}
