// One case in full: its notes, its steps and its reproducer.

import { button, counted, fields, make, mark } from "./parts.js";

function drawSides(pair, wrong) {
  return make("div", "sides", pair.map((text, side) =>
    make("div", side && wrong ? "fail" : "", make("small", "", side ? "Observed" : "Expected"), make("code", "", text))));
}

function drawCalls(calls) {
  const list = make("details", "calls", make("summary", "", counted(calls.length, "call")), make("pre", "", calls.join("\n")));
  return Object.assign(list, { open: calls.length <= 6 });
}

function drawStep([call, state, explanation, calls, sides, notes]) {
  const outcome = { passes: "pass", differs: "fail", "no result": "not_applicable" }[state];
  return make(
    "li", `step is-${outcome ?? "unjudged"}`,
    make("p", "call", make("code", "", call), outcome && make("b", outcome, mark(outcome), state)),
    explanation && make("p", "explanation", explanation),
    calls.length && drawCalls(calls),
    sides.map((pair) => drawSides(pair, outcome === "fail")),
    fields(notes),
  );
}

function drawScript(lines) {
  if (!lines.length) {
    const why = "a report lists the calls of “prepare” and “snapshot” only for a case that fails.";
    return make("p", "muted", `No reproducer: ${why}`);
  }
  const code = make("pre", "", lines.join("\n"));
  const copy = button("", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected";
    }
  }, "Copy");
  return make("div", "script", make("div", "", make("h3", "", "Reproducer"), copy), code);
}

export function drawCase(one, script, openBlocker) {
  const notes = [
    ["Cause", !one.blocker && one.cause],
    ...one.notes,
    ["Blocked by", one.blocker && (openBlocker ? button("link", openBlocker, one.blocker) : one.blocker)],
  ];
  return make("div", "", fields(notes), make("ol", "", one.steps.map(drawStep)), drawScript(script));
}
