// The table of rules by run, as the filters leave it.

import { isAbsent, labels, rules, runCell, tally } from "./data.js";
import { openRule } from "./detail.js";
import { $, button, counted, make, mark, numbers, rowHead } from "./parts.js";
import { atLevel, form, isFiltered, matcher, shownRuns } from "./view.js";

function matrixCell(rule, run) {
  const cases = atLevel(rule.cells[run].cases);
  const control = (className, words, ...children) => runCell(run, Object.assign(
    button(`cell ${className}`, () => openRule({ rule, run }), ...children),
    { tabIndex: -1, title: words, ariaLabel: `${rule.id} on ${labels[run]}: ${words}` },
  ));
  if (isAbsent(cases)) return control("blank", "absent", "absent");
  const { worst = "blank", counts, judged, applying, simulated, words } = tally(cases);
  const unjudged = [["blocked", "blocked"], ["not_applicable", "n/a"]]
    .filter(([outcome]) => counts[outcome])
    .map(([outcome, word]) => [outcome, `${counts[outcome]} ${word}`]);
  const figure = judged ? `${counts.pass}/${applying}` : unjudged.shift()?.[1];
  const tags = [...unjudged, ...(simulated ? [["simulated", `${simulated} sim`]] : [])];
  return control(
    worst,
    words || "no case",
    figure ? make("b", "", mark(worst), figure) : "–",
    tags.length && make("span", "tags", tags.map(([outcome, text]) => make("span", `tag ${outcome}`, text))),
  );
}

function matrixRow(rule, shown) {
  const name = Object.assign(button("link", () => openRule({ rule }), make("code", "", rule.id)), { tabIndex: -1 });
  const statement = Object.assign(make("span", "muted", rule.statement), { title: rule.statement });
  return make("tr", "rule", rowHead(name, rule.erratum && make("b", "tag known", "erratum"), statement), shown.map((run) => matrixCell(rule, run)));
}

// Columns that have no room side by side wrap, and then each cell is labelled.
export function fitColumns() {
  const [width, least] = [document.body.clientWidth, innerWidth > 800 ? 150 : 62];
  for (const [element, columns] of [[$("#chart"), labels.length], [$("#matrix"), shownRuns().length]]) {
    element.style.setProperty("--columns", columns);
    element.classList.toggle("one-run", columns === 1);
    element.classList.toggle("wrapped", width / columns < least);
  }
}

export function drawMatrix() {
  const [matches, shown, topic] = [matcher(), shownRuns(), form.topic.value];
  const layout = `${form.level.value} ${shown}`;
  const rows = [];
  let [ruleCount, caseCount, lastTopic] = [0, 0, null];
  for (const rule of rules.filter((each) => !topic || each.topic === topic)) {
    const found = shown.flatMap((run) => rule.cells[run].cases).filter((one) => matches(rule, one));
    if (!found.length) continue;
    if (rule.topic !== lastTopic) rows.push(make("tr", "topic", make("th", "", (lastTopic = rule.topic))));
    rows.push(((rule.rows ??= {})[layout] ??= matrixRow(rule, shown)));
    ruleCount += 1;
    caseCount += new Set(found.map((one) => one.name)).size;
  }
  $("#matrix tbody").replaceChildren(...rows);
  document.querySelectorAll("#matrix thead th + th").forEach((head, run) => (head.hidden = !shown.includes(run)));
  $("#shown").textContent = `${numbers.format(ruleCount)} of ${counted(rules.length, "rule")}, ${counted(caseCount, "case")}`;
  $("#nothing").hidden = ruleCount > 0;
  $("#clear").disabled = !isFiltered();
  fitColumns();
}
