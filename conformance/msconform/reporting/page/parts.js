// Small elements. Text from a report reaches the page through `make` and `textContent` only, never as markup.

export const $ = (selector) => document.querySelector(selector);
export const numbers = new Intl.NumberFormat("en");
export const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(className, onclick, ...children) {
  return Object.assign(make("button", className, ...children), { type: "button", onclick });
}

export function mark(outcome) {
  return Object.assign(make("i", `mark ${outcome}`), { ariaHidden: "true" });
}

export function fields(pairs) {
  const given = pairs.filter(([, value]) => value);
  return make("dl", "notes", given.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
}

export const rowHead = (...children) => Object.assign(make("th", "", ...children), { scope: "row" });
