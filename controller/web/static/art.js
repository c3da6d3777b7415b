// The drawings, each in a box of 100 by 100. Every flavour, vegetable and seat has a shape as well as a colour.
import { svg } from "./dom.js";

const scoop = (colour, topping) => `
  <path fill="${colour}" d="M13 64C6 28 30 12 50 12s44 16 37 52c11 6 7 23-7 20-4 8-16 8-20 2-5 6-15 6-20 0-4 6-16 6-20-2C6 87 2 70 13 64z"/>
  <path fill="none" stroke="#fff" opacity=".7" d="M23 44q2-14 13-20"/>${topping}`;
const face = (x, y) => `
  <g stroke="none" fill="#3a2340"><circle cx="${x - 7}" cy="${y}" r="2.6"/><circle cx="${x + 7}" cy="${y}" r="2.6"/></g>
  <path fill="none" stroke-width="2.4" d="M${x - 4} ${y + 5}q4 4 8 0"/>`;

const DRAWINGS = {
  cone: `
    <path fill="#f2b55e" d="M46 6q4-7 8 0l28 76H18z"/>
    <path fill="none" stroke="#c9822f" stroke-width="2" d="M43 20l24 26M36 38l38 39M29 56l22 23M57 20L33 46M64 38L26 77M71 56L49 79"/>
    <path fill="none" d="M46 6q4-7 8 0l28 76H18z"/>
    <path fill="#fffaf0" d="M14 97C3 96 5 80 15 80c1-8 12-10 17-4 4-7 14-7 18-1 4-6 14-6 18 1 5-6 16-4 17 4 10 0 12 16 1 17z"/>
    <g stroke="none" fill="#ffb3c4"><circle cx="34" cy="89" r="3.5"/><circle cx="66" cy="89" r="3.5"/></g>${face(50, 85)}`,
  strawberry: scoop("#ff9db5", `
    <path fill="#e5304f" d="M36 42q15-7 30 0 2 18-15 29-17-11-15-29z"/><path fill="#4fb868" d="M39 40l4-9 8 5 8-5 4 9q-12 7-24 0z"/>
    <path stroke="#fff3c9" stroke-width="2.5" d="M45 51v1M57 51v1M51 59v1"/>`),
  chocolate: scoop("#a9704c", `
    <g transform="rotate(-12 51 52)"><rect fill="#5b3320" x="37" y="33" width="28" height="37" rx="3"/>
    <path stroke="#d9a67f" stroke-width="2" d="M51 36v31M40 45h22M40 57h22"/></g>`),
  vanilla: scoop("#ffefb8", `
    ${[0, 72, 144, 216, 288].map((turn) => `<ellipse fill="#fff" stroke-width="2.5" cx="51" cy="40" rx="7" ry="11" transform="rotate(${turn} 51 52)"/>`).join("")}
    <circle fill="#ffc53d" stroke-width="2.5" cx="51" cy="52" r="6"/>`),
  pistachio: scoop("#b4e197", `
    <ellipse fill="#5ea642" cx="51" cy="48" rx="10" ry="17"/><path fill="#f3dfb7" d="M51 71q-21-5-16-32 13 10 16 32zM51 71q21-5 16-32-13 10-16 32z"/>`),
  mushroom: `
    <path fill="#fff4dc" d="M36 50h28l5 32q-19 14-38 0z"/><path fill="#c98456" d="M7 50C9 4 91 4 93 50q-43 16-86 0z"/>
    <g stroke="none" fill="#f3d2ae"><circle cx="31" cy="36" r="6"/><circle cx="55" cy="27" r="5"/><circle cx="72" cy="42" r="6"/></g>${face(50, 70)}`,
  leek: `
    <path fill="#3f9d55" d="M38 52L17 12l15-5 16 30 4-32 15 2-5 30 13-22 11 9-24 30z"/>
    <path fill="#f4fbdc" d="M37 46q13 7 26 0l2 34q-15 14-30 0z"/><path fill="#a9dc84" d="M37 46q13 7 26 0l.6 11q-13.600 6-27.200 0z"/>
    <path fill="none" stroke-width="2.5" d="M42 87l-4 8M50 88v8M58 87l4 8"/>${face(50, 69)}`,
  pepperoni: `
    <path fill="none" stroke-width="5" d="M67 22q0-13 12-15"/><path fill="#ea3d3d" d="M47 30c14-14 38-4 36 14C80 78 44 98 9 88c28-12 36-30 38-58z"/>
    <path fill="#4fb868" d="M47 29c9-14 33-10 36 8l-11-4-7 5-6-8z"/>${face(63, 51)}`,
  carrot: `
    <path fill="#4fb868" d="M47 30C28 24 26 8 33 7s13 8 15 14C46 4 54 1 58 4s1 12-2 18c7-11 17-11 17-5s-11 12-19 13z"/>
    <path fill="#ff9433" d="M29 38q21-20 42 0-3 30-17 56-4 5-8 0-14-26-17-56z"/><path fill="none" stroke-width="2.5" d="M37 64h9M54 73h7M44 82h6"/>${face(50, 46)}`,
  slurp: `
    <path fill="none" d="M38 20Q30 3 17 7M56 20Q62 3 76 6M25 58l-14-4M25 72l-14 4M32 85l-9 9M62 85l9 9"/>
    <ellipse fill="#8a5236" cx="47" cy="66" rx="23" ry="27"/><path fill="none" stroke-width="2.5" d="M47 52v40"/><circle fill="#b9774d" cx="47" cy="36" r="19"/>
    <g stroke-width="2" fill="#fff"><circle cx="40" cy="32" r="6"/><circle cx="54" cy="32" r="6"/></g>
    <g stroke="none" fill="#3a2340"><circle cx="42" cy="33" r="2.5"/><circle cx="56" cy="33" r="2.5"/></g>
    <path fill="none" stroke-width="8" d="M50 45h27l8 34"/><path fill="none" stroke="#ff8fab" d="M50 45h27l8 34"/><path fill="#7fd1e8" d="M72 72h26q-1 20-13 20t-13-20z"/>`,
  mmm: `
    <circle fill="#ffd45e" cx="50" cy="52" r="40"/><path fill="#ff7d96" d="M54 68q6 17 16 9t-3-15z"/>
    <path fill="none" d="M28 45q7-9 14 0M58 45q7-9 14 0M31 61q19 16 38 0"/>`,
  pot: `
    <path fill="none" stroke="#b9a7bd" d="M36 26q-7-8 0-14t0-8M52 26q-7-8 0-14t0-8M68 26q-7-8 0-14t0-8"/>
    <path fill="none" d="M16 54H5v12h12M84 54h11v12H83"/><path fill="#58b7c9" d="M15 42h70v32q0 19-20 19H35q-20 0-20-19z"/><rect fill="#8fdbe8" x="10" y="34" width="80" height="11" rx="5"/>${face(50, 65)}`,
  seat0: `<path fill="#ffc53d" d="M50 7l13 27 30 4-22 21 6 31-27-15-27 15 6-31L7 38l30-4z"/>${face(50, 50)}`,
  seat1: `<path fill="#ff8fab" d="M50 90C-8 52 12-4 50 27 88-4 108 52 50 90z"/>${face(50, 48)}`,
  seat2: `<path fill="#7fd1e8" d="M26 80C0 80 0 46 22 44c0-30 42-34 50-6 28-2 30 42 4 42z"/>${face(49, 56)}`,
  seat3: `<path fill="#8fd881" d="M14 88C0 30 40 10 90 10c2 52-22 84-76 78z"/>${face(48, 50)}`,
  seat4: `<path fill="#c3a3f5" d="M28 15h44l22 26-44 50L6 41z"/>${face(50, 44)}`,
  seat5: `<circle fill="#ffa45e" cx="50" cy="50" r="40"/>${face(50, 48)}`,
  robot: `
    <path d="M50 26V12"/><circle fill="#ff8fab" cx="50" cy="11" r="7"/><rect fill="#cfdbea" x="12" y="26" width="76" height="62" rx="16"/>
    <g stroke="none" fill="#3a2340"><circle cx="35" cy="52" r="7"/><circle cx="65" cy="52" r="7"/></g><path d="M38 72h24"/>`,
  trophy: `
    <path fill="none" d="M26 20H9q0 26 22 27M74 20h17q0 26-22 27"/><path fill="#ffc53d" d="M25 10h50q4 46-19 52v14h14v16H30V76h14V62Q21 56 25 10z"/>${face(50, 32)}`,
};

export function installArt() {
  const symbols = Object.entries(DRAWINGS).map(
    ([name, shapes]) =>
      `<symbol id="art-${name}" viewBox="0 0 100 100" overflow="visible"><g stroke="#3a2340" stroke-width="3.5" stroke-linejoin="round" stroke-linecap="round">${shapes}</g></symbol>`,
  );
  const source = `<svg xmlns="http://www.w3.org/2000/svg" class="unseen" aria-hidden="true">${symbols.join("")}</svg>`;
  document.body.prepend(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

export const drawing = (name, attributes) => svg("use", { href: `#art-${name}`, ...attributes });

// With no label the picture is decoration, and a screen reader passes it by.
export const picture = (name, label) =>
  svg("svg", { class: "art", viewBox: "0 0 100 100", ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }) }, drawing(name));
