// The dialog with one rule's cases in one run. One of them is open at a time, and the address names it.

import { drawCase } from "./case.js";
import { WORST_FIRST, isAbsent, labels, named, runs, tally } from "./data.js";
import { $, button, fields, make, mark } from "./parts.js";
import { matcher, readTarget, remember, shownRuns, view } from "./view.js";

export const dialog = $("#detail");

// What the filters keep comes first, and then the worst.
function ranker(rule) {
  const matches = matcher();
  return (one) => (matches(rule, one) ? 0 : WORST_FIRST.length) + WORST_FIRST.indexOf(one.outcome);
}

function bestRun(rule, name) {
  const rank = ranker(rule);
  const best = (run) => Math.min(...rule.cells[run].cases.filter((one) => !name || one.name === name).map(rank), 99);
  return [...shownRuns()].sort((a, b) => best(a) - best(b))[0];
}

function caseEntry(one, { rule, run }) {
  const summary = make(
    "summary", "",
    isAbsent([one])
      ? make("span", "verdict not_applicable", "absent")
      : make("span", `verdict ${one.outcome}`, mark(one.outcome), named(one.outcome)),
    make("code", "", one.name),
    one.gist && make("span", "gist", one.outcome === "pass" ? one.gist : `expected: ${one.gist}`),
    one.simulated && make("span", "tag simulated", `simulated ${one.simulated}`),
    make("span", "muted", one.level),
  );
  const entry = make("details", "case", summary);
  const unfold = () => {
    const { cases, scripts } = rule.cells[run];
    const blocker = readTarget(new URLSearchParams({ case: one.blocker }));
    entry.replaceChildren(summary, drawCase(one, scripts[cases.indexOf(one)], blocker && (() => openRule({ ...blocker, run }))));
    entry.open = true;
  };
  summary.onclick = (event) => {
    event.preventDefault();
    const [opening, top] = [!entry.open, summary.getBoundingClientRect().top];
    for (const other of dialog.querySelectorAll(".case[open]")) other.open = false;
    if (opening) unfold();
    dialog.scrollTop += summary.getBoundingClientRect().top - top;
    summary.focus({ preventScroll: true });
    view.open.name = opening ? one.name : undefined;
    remember();
  };
  if (one.name === view.open.name) unfold();
  return entry;
}

function runChoices({ rule, run }) {
  const choices = runs.map((other) => {
    const { cases } = rule.cells[other];
    const choose = () => {
      openRule({ ...view.open, run: other });
      $("#detail [aria-pressed=true]").focus({ preventScroll: true });
    };
    const choice = button("", choose, cases.length && !isAbsent(cases) && mark(tally(cases).worst), labels[other]);
    return Object.assign(choice, { disabled: !cases.length, ariaPressed: String(other === run) });
  });
  return Object.assign(make("div", "chips", choices), { role: "group", ariaLabel: "Run" });
}

function about(rule, run) {
  const [statement, origin, source, url] = rule.cells[run].cited ?? rule.cells.find((cell) => cell.cited).cited;
  const link = { href: url, rel: "noreferrer", target: "_blank" };
  return [
    make("p", "statement", statement),
    fields([
      ["Source", url ? Object.assign(make("a", "", source), link) : make("code", "", source)],
      ["Cases", origin === "derived" && "derived from the API’s schema"],
      ["The docs", rule.erratum],
    ]),
  ];
}

// Without a run or a case's name, the one that ranks first is taken. The open case heads the list.
export function openRule({ rule, name, run = bestRun(rule, name) }) {
  const rank = ranker(rule);
  const cases = [...rule.cells[run].cases].sort((a, b) => (b.name === name) - (a.name === name) || rank(a) - rank(b));
  view.open = { rule, run, name: name ?? cases[0]?.name };
  const lacking = !cases.length ? "of this rule" : name && !cases.some((one) => one.name === name) && `“${name}”`;
  $("#detail-title").textContent = rule.id;
  $("#detail-body").replaceChildren(make(
    "div", "",
    about(rule, run),
    runs.length > 1 && runChoices(view.open),
    lacking && Object.assign(make("p", "alert known", `${labels[run]} has no case ${lacking}.`), { role: "alert" }),
    cases.length && make("p", "muted total", `${labels[run]}: ${isAbsent(cases) ? "absent from this release, as it must be" : tally(cases).words}`),
    cases.map((one) => caseEntry(one, view.open)),
  ));
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) $("#close").focus();
  dialog.scrollTop = 0;
  remember();
}

export function closeRule() {
  view.open = null;
  dialog.close();
  remember();
}

$("#close").onclick = closeRule;
dialog.onclick = (event) => {
  if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) closeRule();
};
// The browser closes it too, at Esc or a phone's Back.
dialog.onclose = () => view.open && !dialog.open && closeRule();
