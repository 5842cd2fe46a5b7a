// Text from a report reaches the page through `make` and `textContent` only, and so never as markup.

const WORST_FIRST = ["crash", "timeout", "fail", "known", "not_applicable", "pass"];
const $ = (selector) => document.querySelector(selector);
const named = (outcome) => outcome.replace("_", " ");
const numbers = new Intl.NumberFormat("en");
const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat().filter(Boolean));
  return element;
}

function button(className, onclick, ...children) {
  return Object.assign(make("button", className, ...children), { type: "button", onclick });
}

// The data, as pagedata.py lays it out

const pool = JSON.parse($("#data").textContent);
pool.forEach((entry, position) => {
  if (Array.isArray(entry)) pool[position] = entry.map((member) => pool[member]);
});
const [labels, table] = pool.at(-1);
const rules = table.map(([id, topic, statement, cells]) => ({
  id,
  topic,
  statement,
  cells: cells.map(([cited, cases = [], scripts]) => ({
    cited,
    cases: cases.map(([name, outcome, level, simulated, notes, steps], number) => (
      { name, outcome, level, simulated, notes, steps, script: scripts[number] }
    )),
  })),
}));
const topics = [...new Set(rules.map((rule) => rule.topic))];
const casesOf = (some, run) => some.flatMap((rule) => rule.cells[run].cases);

function tally(cases) {
  const counts = new Map(WORST_FIRST.map((outcome) => [outcome, 0]));
  for (const { outcome } of cases) counts.set(outcome, counts.get(outcome) + 1);
  const present = [...counts].filter(([, number]) => number);
  const simulated = cases.filter((one) => one.simulated).length;
  const simulatedPasses = cases.filter((one) => one.simulated && one.outcome === "pass").length;
  const skipped = counts.get("not_applicable");
  const words = present.map(([outcome, number]) => `${number} ${named(outcome)}`).join(", ");
  return {
    shares: [
      ["pass", counts.get("pass") - simulatedPasses],
      ["simulated", simulatedPasses],
      ...present.filter(([outcome]) => outcome !== "pass").reverse(),
    ].filter(([, number]) => number),
    simulated,
    skipped,
    passed: counts.get("pass"),
    judged: cases.length - skipped,
    // A rule that passes wherever it applies is shown as passing, with its skipped cases beside it.
    worst: present.find(([outcome]) => outcome !== "not_applicable")?.[0] ?? "not_applicable",
    words: words + (simulated ? ` (${simulated} simulated)` : ""),
  };
}

// Small parts

function mark(outcome) {
  return Object.assign(make("i", `mark ${outcome}`), { ariaHidden: "true" });
}

function bar({ shares, words }) {
  const parts = shares.map(([outcome, number]) => {
    const part = make("i", outcome);
    part.style.flexGrow = number;
    return part;
  });
  return Object.assign(make("span", "bar", parts), { role: "img", ariaLabel: words, title: words });
}

const blank = () => Object.assign(make("span", "blank", "–"), { title: "no case in this run" });
const rowHead = (...children) => Object.assign(make("th", "", ...children), { scope: "row" });

// The filters. They and the open cell are kept in the address, so that a view can be shared.

const form = $("#filters");
const dialog = $("#detail");
const atLevel = (cases) => cases.filter((one) => !form.level.value || one.level === form.level.value);

function matcher() {
  const words = form.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  const outcomes = new FormData(form).getAll("outcome");
  const text = (rule, one) =>
    (one.text ??= `${rule.id}/${one.name} ${rule.statement} ${one.notes} ${one.steps}`.toLowerCase());
  return (rule, one) =>
    (!outcomes.length || outcomes.includes(one.outcome) || (one.simulated && outcomes.includes("simulated"))) &&
    words.every((word) => text(rule, one).includes(word));
}

function remember(open = []) {
  const state = new URLSearchParams([...new FormData(form), ...open].filter(([, value]) => value));
  try {
    history.replaceState(null, "", `#${state}`);
  } catch {
    // A sandboxed frame, as some CI servers use, has no address to change.
  }
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const name of ["q", "topic", "level"]) {
    form[name].value = state.get(name) ?? "";
    if (form[name].selectedIndex < 0) form[name].value = "";
  }
  for (const box of form.outcome) box.checked = state.getAll("outcome").includes(box.value);
  drawMatrix();
  const rule = rules.find(({ id }) => id === state.get("rule"));
  const run = Number(state.get("run")) - 1;
  if (rule?.cells[run] && atLevel(rule.cells[run].cases).length) openCell(rule, run);
  else dialog.close();
}

function update() {
  drawMatrix();
  remember();
}

// The chart

function chartCell(cases) {
  if (!cases.length) return make("td", "", blank());
  const counts = tally(cases);
  const share = counts.judged ? `${counts.passed}/${counts.judged}` : "n/a";
  return make("td", "", bar(counts), make("span", `share ${counts.worst}`, mark(counts.worst), share));
}

function drawChart() {
  document.querySelectorAll(".bar-slot").forEach((slot, run) => slot.append(bar(tally(casesOf(rules, run)))));
  for (const topic of topics) {
    const some = rules.filter((rule) => rule.topic === topic);
    const choose = () => {
      form.topic.value = topic;
      update();
      form.topic.focus();
      $("#rules-title").scrollIntoView();
    };
    const head = rowHead(button("link", choose, topic), make("span", "muted", counted(some.length, "rule")));
    $("#chart tbody").append(make("tr", "", head, labels.map((_, run) => chartCell(casesOf(some, run)))));
    form.topic.append(new Option(topic, topic));
  }
}

// The matrix

function matrixCell(rule, run) {
  const cases = atLevel(rule.cells[run].cases);
  if (!cases.length) return make("td", "", blank());
  const { worst, passed, judged, skipped, simulated, words } = tally(cases);
  const tags = [
    judged && skipped && make("span", "tag not_applicable", `${skipped} n/a`),
    simulated && make("span", "tag simulated", `${simulated} sim`),
  ];
  const figure = make("b", "", mark(worst), judged ? `${passed}/${judged}` : `${skipped} n/a`);
  const cell = button(`cell ${worst}`, () => openCell(rule, run), figure, make("span", "tags", tags));
  Object.assign(cell, { tabIndex: -1, title: words, ariaLabel: `${rule.id} on ${labels[run]}: ${words}` });
  return make("td", "", cell);
}

function matrixRow(rule) {
  const statement = Object.assign(make("span", "muted", rule.statement), { title: rule.statement });
  const head = rowHead(make("code", "", rule.id), statement);
  return make("tr", "rule", head, labels.map((_, run) => matrixCell(rule, run)));
}

function drawMatrix() {
  const matches = matcher();
  const shown = rules.filter((rule) =>
    (!form.topic.value || rule.topic === form.topic.value) &&
    rule.cells.some(({ cases }) => atLevel(cases).some((one) => matches(rule, one))));
  const rows = shown.flatMap((rule, number) => {
    const row = ((rule.rows ??= {})[form.level.value] ??= matrixRow(rule));
    return rule.topic === shown[number - 1]?.topic ? [row] : [make("tr", "topic", make("th", "", rule.topic)), row];
  });
  $("#matrix tbody").replaceChildren(...rows);
  $("#shown").textContent = `${numbers.format(shown.length)} of ${counted(rules.length, "rule")}`;
  $("#nothing").hidden = shown.length > 0;
  $("#clear").disabled = ![...new FormData(form).values()].some(Boolean);
  setTabStop($("#matrix .cell"));
}

// The whole matrix is one stop for the Tab key, and the arrows move within it.
let tabStop;

function setTabStop(cell) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = cell;
  if (cell) cell.tabIndex = 0;
}

function neighbour(cell, key) {
  const row = cell.closest("tr");
  const inRow = (one) => [...one.querySelectorAll(".cell")];
  const rows = [...document.querySelectorAll("#matrix .rule")];
  const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (sideways) return inRow(row)[inRow(row).indexOf(cell) + sideways];
  const here = rows.indexOf(row);
  const next = rows[{ ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: rows.length - 1 }[key]];
  const distance = (other) => Math.abs(other.parentNode.cellIndex - cell.parentNode.cellIndex);
  return next && inRow(next).sort((a, b) => distance(a) - distance(b))[0];
}

// The cases of one cell

const fields = (className, pairs) =>
  make("dl", className, pairs.filter(([, value]) => value).flatMap(([name, value]) =>
    [make("dt", "", name), make("dd", "", value)]));

function drawStep([call, before, expected, documented, observed, problems, said]) {
  const wrong = problems.length > 0;
  const sides = (pair) => make("div", "sides", pair.map((text, side) =>
    make("div", side && wrong ? "fail" : "", make("small", "", side ? "Observed" : "Expected"), make("code", "", text))));
  const whole = [expected, observed || "no result"];
  const isWhole = problems.length === 1 && problems[0].every((text, side) => text === whole[side]);
  const notes = [
    ...(wrong && !isWhole ? [["All expected", expected], ["All observed", observed]] : []),
    ["Before the call", before],
    ["The docs say", documented],
    ...said.map((text) => ["It said", text]),
  ];
  const state = wrong ? "fail" : observed ? "pass" : "not_applicable";
  const head = make("p", "call", wrong && mark("fail"), make("code", "", call), wrong && make("b", "", "differs"));
  return make("li", `step is-${state}`, head, (wrong ? problems : [whole]).map(sides), fields("notes", notes));
}

function drawScript(lines) {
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

function drawCase(one, open) {
  const summary = make(
    "summary", "",
    make("span", `verdict ${one.outcome}`, mark(one.outcome), named(one.outcome)),
    make("code", "", one.name),
    one.simulated && make("span", "tag simulated", `simulated ${one.simulated}`),
    make("span", "muted", one.level),
  );
  const details = make("details", "case", summary);
  const fill = () => {
    if (details.children.length > 1) return;
    details.append(make("div", "", fields("notes", one.notes), make("ol", "", one.steps.map(drawStep)), drawScript(one.script)));
  };
  details.ontoggle = fill;
  if (open) fill();
  return Object.assign(details, { open });
}

function drawRuns(rule, run) {
  const choices = labels.map((label, other) => {
    const cases = atLevel(rule.cells[other].cases);
    const choose = () => {
      openCell(rule, other);
      $("#detail [aria-pressed=true]").focus();
    };
    const choice = button("", choose, cases.length && mark(tally(cases).worst), label);
    return Object.assign(choice, { disabled: !cases.length, ariaPressed: String(other === run) });
  });
  return Object.assign(make("div", "chips", choices), { role: "group", ariaLabel: "Run" });
}

function openCell(rule, run) {
  const [statement, origin, source, url] = rule.cells[run].cited;
  const matches = matcher();
  const rank = (one) => (matches(rule, one) ? 0 : WORST_FIRST.length) + WORST_FIRST.indexOf(one.outcome);
  const cases = atLevel(rule.cells[run].cases).sort((a, b) => rank(a) - rank(b));
  const link = { href: url, rel: "noreferrer" };
  const cited = /^https?:\/\//.test(url) ? Object.assign(make("a", "", source), link) : make("code", "", source);
  $("#detail-title").textContent = rule.id;
  $("#detail-body").replaceChildren(make(
    "div", "",
    make("p", "statement", statement),
    fields("notes", [["Source", cited], ["Cases", origin === "derived" && "derived from the API’s schema"]]),
    labels.length > 1 && drawRuns(rule, run),
    make("p", "muted total", `${labels[run]}: ${tally(cases).words}`),
    cases.map((one, number) => drawCase(one, number === 0)),
  ));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  remember([["rule", rule.id], ["run", run + 1]]);
}

// Events

form.oninput = update;
form.onsubmit = (event) => event.preventDefault();
form.onreset = () => setTimeout(() => {
  update();
  form.q.focus({ preventScroll: true });
});
$(".skip").onclick = (event) => {
  event.preventDefault();
  form.q.focus();
};
$("#close").onclick = () => dialog.close();
dialog.onclick = (event) => {
  if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) dialog.close();
};
dialog.onclose = () => dialog.open || remember();
$("#matrix").addEventListener("focusin", (event) => setTabStop(event.target));
$("#matrix").onkeydown = (event) => {
  const next = !event.altKey && !event.metaKey && neighbour(event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === form.q || dialog.open) return;
  event.preventDefault();
  form.q.focus();
};
window.onhashchange = restore;

drawChart();
restore();
