// The page of all releases: the table as the filters leave it, and the dialog for one name in one release.
// lookup/overview.py lays the data out. The address holds the filters and what is open.

import { $, button, counted, fields, make, numbers, rowHead } from "./parts.js";
import { data } from "./pool.js";

const [versions, table] = data;
const [form, dialog] = [$("#filters"), $("#detail")];
const names = table.map(([name, kind, topic, description, cells]) => ({
  name,
  kind,
  topic,
  description,
  cells: cells.map(([standings, entry]) => ({ standings, entry })),
  hasErrata: cells.some(([, [, , errata = []]]) => errata.length),
}));
let open = null; // a name, and the position of a release

const sign = (standings) => Object.assign(make("i", `sign ${standings.join(" ")}`), { ariaHidden: "true" });
const withCode = (text) => text.split("`").map((part, position) => (position % 2 ? make("code", "", part) : part));
const lines = (texts) => texts.length && make("ul", "", texts.map((text) => make("li", "", withCode(text))));
const lastWith = (row) => row.cells.findLastIndex((cell) => cell.entry.length);

function remember() {
  const parts = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (open) parts.set("name", open.row.name);
  if (open) parts.set("in", versions[open.release]);
  try {
    history.replaceState(null, "", `#${parts}`);
  } catch {
    // A sandboxed frame has no address to change.
  }
}

function releaseChoices({ row, release }) {
  const choices = row.cells.map(({ standings }, other) => {
    const choose = () => {
      show(row, other);
      $("#detail [aria-pressed=true]").focus({ preventScroll: true });
    };
    return Object.assign(button("", choose, sign(standings), versions[other]), { ariaPressed: String(other === release) });
  });
  return Object.assign(make("div", "chips", choices), { role: "group", ariaLabel: "Release" });
}

function show(row, release = Math.max(lastWith(row), 0)) {
  open = { row, release };
  const { standings, entry } = row.cells[release];
  const [description, facts = [], errata = [], builds = []] = entry;
  $("#detail-title").textContent = row.name;
  $("#detail-body").replaceChildren(make(
    "div", "",
    make("p", "statement", description || row.description),
    releaseChoices(open),
    make("p", "total", make("b", "", `In ${versions[release]}: `), standings.join(" and ")),
    fields(facts.map(([label, texts]) => [label, lines(texts)])),
    errata.map(([id, actual, documented]) => make(
      "div", "alert known",
      make("b", "", "Erratum "), make("code", "", id),
      fields([["The builds", actual], ["The docs", documented]]),
    )),
    entry.length && make("h3", "total", "Builds that confirm it, each for its own release"),
    entry.length && (lines(builds) || make("p", "muted", "None. It rests on upstream’s source and docs.")),
  ));
  if (!dialog.open) dialog.showModal();
  remember();
}

function drawRow(row) {
  const name = button("link", () => show(row), make("code", "", row.name));
  const description = Object.assign(make("span", "muted", row.description), { title: row.description });
  const cells = row.cells.map(({ standings }, release) => {
    const words = `${row.name} in ${versions[release]}: ${standings.join(" and ")}`;
    const cell = button("", () => show(row, release), sign(standings));
    return make("td", "", Object.assign(cell, { tabIndex: -1, title: words, ariaLabel: words }));
  });
  return make("tr", "rule", rowHead(name, row.hasErrata && make("b", "tag known", "erratum"), description), cells);
}

function isWanted(row, words) {
  const only = form.only.value;
  row.text ??= `${row.name} ${row.description} ${row.hasErrata ? "erratum" : ""}`.toLowerCase();
  return (
    [row.kind, ""].includes(form.kind.value) &&
    (!only || (only === "erratum" ? row.hasErrata : row.cells.some((cell) => cell.standings.includes(only)))) &&
    words.every((word) => row.text.includes(word))
  );
}

function drawTable() {
  const words = form.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = names.filter((row) => isWanted(row, words));
  $("#releases tbody").replaceChildren(...wanted.flatMap((row, position) => [
    ...(row.topic === wanted[position - 1]?.topic ? [] : [make("tr", "topic", make("th", "", row.topic))]),
    (row.element ??= drawRow(row)),
  ]));
  $("#shown").textContent = `${numbers.format(wanted.length)} of ${counted(names.length, "name")}`;
  $("#nothing").hidden = wanted.length > 0;
}

function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  for (const name of ["q", "kind", "only"]) form[name].value = parts.get(name) ?? "";
  for (const choice of [form.kind, form.only]) choice.selectedIndex = Math.max(choice.selectedIndex, 0);
  const row = names.find((each) => each.name === parts.get("name"));
  const release = versions.indexOf(parts.get("in"));
  const unknown = [parts.has("name") && !row && parts.get("name"), parts.has("in") && release < 0 && parts.get("in")];
  $("#notices").replaceChildren(...unknown.filter(Boolean).map((text) => make("p", "alert known", `This page has no “${text}”.`)));
  drawTable();
  if (row) show(row, release < 0 ? undefined : release);
  else dialog.close();
}

form.oninput = () => {
  drawTable();
  remember();
};
form.onsubmit = (event) => event.preventDefault();
$("#close").onclick = () => dialog.close();
dialog.onclick = (event) => {
  if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) dialog.close();
};
dialog.onclose = () => {
  if (dialog.open) return;
  open = null;
  remember();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === form.q || dialog.open) return;
  event.preventDefault();
  form.q.focus();
};
$("#releases").style.setProperty("--columns", versions.length);
window.onhashchange = followAddress;
followAddress();
