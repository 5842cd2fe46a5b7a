// The bars on the cards, and the chart by topic.

import { casesOf, rules, runCell, runs, tally, topics } from "./data.js";
import { $, button, counted, make, mark, rowHead } from "./parts.js";

function bar({ shares, words }) {
  const parts = shares.map(([outcome, number]) => {
    const part = make("i", outcome);
    part.style.flexGrow = number;
    return part;
  });
  return Object.assign(make("span", "bar", parts), { role: "img", ariaLabel: words, title: words });
}

function chartCell(cases, run) {
  if (!cases.length) return runCell(run, Object.assign(make("span", "blank", "–"), { title: "no case in this run" }));
  const counts = tally(cases);
  const share = counts.judged ? `${counts.counts.pass}/${counts.applying}` : counts.counts.blocked ? "blocked" : "n/a";
  return runCell(run, bar(counts), make("span", `share ${counts.worst}`, mark(counts.worst), share));
}

export function drawChart(chooseTopic) {
  document.querySelectorAll(".bar-slot").forEach((slot, run) => slot.append(bar(tally(casesOf(rules, run)))));
  for (const topic of topics) {
    const some = rules.filter((rule) => rule.topic === topic);
    const head = rowHead(button("link", () => chooseTopic(topic), topic), make("span", "muted", counted(some.length, "rule")));
    $("#chart tbody").append(make("tr", "", head, runs.map((run) => chartCell(casesOf(some, run), run))));
  }
}
