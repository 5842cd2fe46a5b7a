// The whole matrix is one stop for the Tab key, next after the search box, and the arrows move within it.

import { dialog } from "./detail.js";
import { $ } from "./parts.js";
import { form } from "./view.js";

export const firstResult = () => $("#matrix button");
let tabStop;

export function setTabStop(target) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = target;
  if (target) target.tabIndex = 0;
}

// Every row has a button in every column, so moving up and down keeps the column.
function neighbour(target, key) {
  const rows = [...document.querySelectorAll("#matrix .rule")];
  const [row, column] = [rows.indexOf(target.closest("tr")), target.parentNode.cellIndex];
  if (key === "ArrowUp" && row === 0) return form.q;
  const down = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -rows.length, End: rows.length }[key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!down && !right) return null;
  const next = rows[Math.max(0, Math.min(rows.length - 1, row + (down ?? 0)))];
  return next.cells[column + (right ?? 0)]?.querySelector("button");
}

function moveTo(next, event) {
  if (!next || event.altKey || event.metaKey || event.isComposing) return;
  event.preventDefault();
  next.focus();
}

$("#matrix").addEventListener("focusin", (event) => setTabStop(event.target));
$("#matrix").onkeydown = (event) => moveTo(neighbour(event.target, event.key), event);
form.q.onkeydown = (event) => moveTo(["ArrowDown", "Enter"].includes(event.key) && firstResult(), event);
document.onkeydown = (event) => moveTo(event.key === "/" && event.target !== form.q && !dialog.open && form.q, event);
$(".skip").onclick = (event) => moveTo(form.q, event);
