// What is shown: the filters and the open case. Both are kept in the address, so that a view can be shared.

import { labels, ruleNamed, runs } from "./data.js";
import { $ } from "./parts.js";

export const form = $("#filters");
// `open` is null, or a rule, a run and perhaps the name of a case.
export const view = { open: null };

const CHOICES = ["topic", "level", "run", "cause"];
const PARTS = ["q", "outcome", "errata", ...CHOICES, "rule", "case", "on"];

export const isFiltered = () => [...new FormData(form).values()].some(Boolean);
export const shownRuns = () => (form.run.value ? [form.run.value - 1] : runs);
export const atLevel = (cases) => cases.filter((one) => !form.level.value || one.level === form.level.value);

export function matcher() {
  const words = form.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  const outcomes = new FormData(form).getAll("outcome");
  const [cause, level] = [form.cause.value, form.level.value];
  const hasOutcome = (one) => outcomes.includes(one.outcome) || (one.simulated && outcomes.includes("simulated"));
  // The cases that a cause blocks would drown its own, so they are there only on request.
  const hasCause = (one) => one.cause === cause && (!one.blocker || outcomes.length);
  const hasWord = (rule, one, word) =>
    `${rule.id}/${one.name} ${rule.statement} ${rule.erratum && `erratum ${rule.erratum}`}`.toLowerCase().includes(word) ||
    (one.text ??= `${one.notes} ${one.steps.map(([call, , , ...rest]) => [call, rest])}`.toLowerCase()).includes(word);
  return (rule, one) =>
    (!form.errata.checked || rule.erratum) &&
    (!level || one.level === level) &&
    (!outcomes.length || hasOutcome(one)) &&
    (!cause || hasCause(one)) &&
    words.every((word) => hasWord(rule, one, word));
}

// Reading an address. Whatever the report lacks is added to `notices`.

export function readFilters(parts, notices) {
  form.q.value = parts.get("q") ?? "";
  form.errata.checked = parts.has("errata");
  for (const name of CHOICES) {
    form[name].value = parts.get(name) ?? "";
    if (form[name].selectedIndex >= 0) continue;
    form[name].value = "";
    notices.push(`This report has no ${name} “${parts.get(name)}”, so that filter is off.`);
  }
  const outcomes = new Set(parts.getAll("outcome").flatMap((text) => text.split(",")).filter(Boolean));
  for (const box of form.outcome) box.checked = outcomes.delete(box.value);
  for (const outcome of outcomes) notices.push(`There is no outcome “${outcome}”, so that filter is off.`);
}

export function readTarget(parts, notices = []) {
  const [id, ...rest] = (parts.get("case") || parts.get("rule") || "").split("/");
  const rule = ruleNamed(id);
  if (id && !rule) notices.push(`This report has no rule “${id}”.`);
  const run = parts.has("on") ? parts.get("on") - 1 : undefined;
  if (parts.has("on") && !labels[run]) notices.push(`This report has no run “${parts.get("on")}”.`);
  return rule && { rule, run: labels[run] ? run : undefined, name: rest.join("/") || undefined };
}

export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const unknown = [...new Set(parts.keys())].filter((name) => !PARTS.includes(name));
  const notices = unknown.map((name) => `“${name}” in the address means nothing here.`);
  readFilters(parts, notices);
  return { target: readTarget(parts, notices), notices };
}

// Writing it. An open rule has an entry of its own in the history, so that Back closes it.

function address(open) {
  const parts = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (open) {
    parts.set(...(open.name ? ["case", `${open.rule.id}/${open.name}`] : ["rule", open.rule.id]));
    if (runs.length > 1) parts.set("on", open.run + 1);
  }
  return `#${String(parts).replaceAll("%2F", "/")}`;
}

let goingBack = false;

export function remember() {
  if (goingBack) return;
  try {
    const wasOpen = history.state?.open;
    if (wasOpen && !view.open) {
      goingBack = true;
      history.back();
      return;
    }
    if (!wasOpen) history.replaceState({ open: false }, "", address(null));
    if (view.open) history[wasOpen ? "replaceState" : "pushState"]({ open: true }, "", address(view.open));
  } catch {
    // A sandboxed frame, as some CI servers use, has no address to change.
  }
}

// Calls `restore` whenever the reader, and not `remember`, has changed the address.
export function followAddress(restore) {
  window.onpopstate = () => {
    if (!goingBack) return restore();
    goingBack = false;
    remember();
  };
}
