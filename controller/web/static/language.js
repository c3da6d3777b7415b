// All words are in texts.json.
import { html } from "./dom.js";

let texts;
let language;

export function loadTexts(all) {
  texts = all;
  const wanted = [localStorage.getItem("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  language = wanted.find((code) => code in texts) ?? "en";
  document.documentElement.lang = language;
}

export const knows = (key) => key in texts[language];

export function say(key, values = {}) {
  const text = texts[language][values.count === 1 && knows(`${key}.one`) ? `${key}.one` : key] ?? key;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

export const sayList = (items, type = "conjunction") => new Intl.ListFormat(language, { type }).format(items.map(String));
export const saySeconds = (seconds, digits = 1) =>
  `${seconds.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })} s`;
export const sayDate = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export function languageButton(redraw) {
  const codes = Object.keys(texts);
  const next = codes[(codes.indexOf(language) + 1) % codes.length];
  const onclick = () => {
    localStorage.setItem("language", next);
    loadTexts(texts);
    redraw();
  };
  return html("button", { id: "language", class: "chip", lang: next, onclick }, texts[next].language);
}
