// Joins the parts, and shows what the address asks for.

import { drawChart } from "./chart.js";
import { causes, topics } from "./data.js";
import { closeRule, openRule } from "./detail.js";
import { firstResult, setTabStop } from "./keyboard.js";
import { drawMatrix, fitColumns } from "./matrix.js";
import { $, make } from "./parts.js";
import { followAddress, form, isFiltered, readAddress, readFilters, readTarget, remember } from "./view.js";

function drawList(notices = []) {
  $("#notices").replaceChildren(...notices.map((text) => make("p", "alert known", text)));
  drawMatrix();
  setTabStop(firstResult());
}

function update() {
  drawList();
  remember();
}

function goToList() {
  $("#rules").scrollIntoView();
  $("#rules-title").focus({ preventScroll: true });
}

// These filters take the place of any earlier ones.
function showList(filters) {
  readFilters(new URLSearchParams(filters), []);
  update();
  goToList();
}

// In a view that the reader comes back to, the browser restores their place.
function restore(isNew = !history.state) {
  const filters = () => String(new URLSearchParams(new FormData(form)));
  const before = filters();
  const { target, notices } = readAddress();
  // After Back has closed a rule, the list stays as it is, and so does the focus in it.
  if (isNew || filters() !== before) drawList(notices);
  if (isNew && (isFiltered() || notices.length)) goToList();
  if (target) openRule(target);
  else closeRule();
}

form.topic.append(...topics.map((topic) => new Option(topic, topic)));
form.cause.append(...causes.map((cause) => new Option(cause, cause)));
form.cause.hidden = !causes.length;
form.oninput = update;
form.onsubmit = (event) => event.preventDefault();
form.onreset = () => setTimeout(() => {
  update();
  form.q.focus({ preventScroll: true });
});
// An example opens over the list of causes, so that closing it leads back there.
for (const link of document.querySelectorAll("a.example")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openRule(readTarget(new URLSearchParams(link.hash.slice(1))));
  };
}
// A link to the address that the page is at would do nothing.
for (const link of document.querySelectorAll("a.cases")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showList(link.hash.slice(1));
  };
}
window.onresize = fitColumns;

drawChart((topic) => showList({ topic }));
followAddress(restore);
restore(true);
