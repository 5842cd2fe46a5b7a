// The report's data, as pagedata.py lays it out, and its counts.

import { make } from "./parts.js";
import { data } from "./pool.js";

export const WORST_FIRST = ["crash", "timeout", "fail", "known", "blocked", "not_applicable", "pass"];
const UNJUDGED = ["blocked", "not_applicable"];
export const named = (outcome) => outcome.replace("_", " ");

// Runs share the cases on which they agree.
const sharedCases = new Map();

function caseFrom(entry) {
  if (!sharedCases.has(entry)) {
    const [name, outcome, level, simulated, cause, blocker, notes, steps, gist] = entry;
    sharedCases.set(entry, { name, outcome, level, simulated, cause, blocker, notes, steps, gist });
  }
  return sharedCases.get(entry);
}

const [heads, table] = data;
export const labels = heads;
export const runs = [...labels.keys()];
export const rules = table.map(([id, topic, statement, erratum, cells]) => ({
  id,
  topic,
  statement,
  erratum,
  cells: cells.map(([cited, cases = [], scripts]) => ({ cited, cases: cases.map(caseFrom), scripts })),
}));
export const topics = [...new Set(rules.map((rule) => rule.topic))];
export const causes = [...new Set([...sharedCases.values()].map((one) => one.cause))].filter(Boolean).sort();
export const ruleNamed = (id) => rules.find((rule) => rule.id === id);
export const casesOf = (some, run) => some.flatMap((rule) => rule.cells[run].cases);

// A name that a release lacks has one case, which checks just that.
export const isAbsent = (cases) => cases.length === 1 && cases[0].name === "absent" && cases[0].outcome === "pass";

// A table's cell carries its run's label, which shows when the columns have to wrap.
export function runCell(run, ...children) {
  const cell = make("td", "", ...children);
  cell.dataset.label = labels[run];
  return cell;
}

export function tally(cases) {
  const counts = Object.fromEntries(WORST_FIRST.map((outcome) => [outcome, 0]));
  for (const { outcome } of cases) counts[outcome] += 1;
  const present = Object.entries(counts).filter(([, number]) => number);
  const simulated = cases.filter((one) => one.simulated);
  const simulatedPasses = simulated.filter((one) => one.outcome === "pass").length;
  const words = present.map(([outcome, number]) => `${number} ${named(outcome)}`).join(", ");
  return {
    counts,
    shares: [
      ["pass", counts.pass - simulatedPasses],
      ["simulated", simulatedPasses],
      ...present.filter(([outcome]) => outcome !== "pass").reverse(),
    ].filter(([, number]) => number),
    simulated: simulated.length,
    judged: cases.length - counts.blocked - counts.not_applicable,
    applying: cases.length - counts.not_applicable,
    // A rule that passes wherever it was judged is shown as passing, with its other cases beside it.
    worst: (present.find(([outcome]) => !UNJUDGED.includes(outcome)) ?? present[0])?.[0],
    words: words + (simulated.length ? ` (${simulated.length} simulated)` : ""),
  };
}
