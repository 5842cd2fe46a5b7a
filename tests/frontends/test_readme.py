"""The README shows real output and today's figures, and the manual's links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from tests.benchmarks import figures
from tests.support import ROOT, msconform
from tools.evidence import sentences
from tools.ledger import entries
from tools.mistakes import page as mistakes_page
from tools.mistakes.sets import FIRST_TRIES
from tools.mutation import page as mutation_page

from msconform.contract import suite
from msconform.reporting import store

README = (ROOT / "README.md").read_text(encoding="utf-8")
SHOWN = [
    shown.split("\n", 1)
    for block in re.findall(r"```console\n(.*?)```", README, re.DOTALL)
    for shown in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]
LINKS = ("link_open", "image")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("reports/**/README.md")]


def stored(name):
    return json.loads((ROOT / "reports" / name).read_text(encoding="utf-8"))


def current_figures():
    """By the report that a row of the README links to."""
    results = store.load(ROOT / "reports" / "mindspore-2.7", check=False)["cases"]
    passed = [each for each in results if each["outcome"] == "pass"]
    failed = [each for each in results if each["outcome"] not in ("pass", "not_applicable")]
    mutants = stored("mutation/mutation.json")["summary"]
    campaigns = [stored(f"fuzz/mindspore-{profile}.json") for profile in ("2.5", "2.6", "2.7", "2.10")]
    timed = {
        (each["group"], each["extra_info"]["side"]): figures.amount(each["stats"]["median"])
        for each in stored("benchmark/benchmark.json")["benchmarks"]
    }
    ledger = sentences.counts(entries.load(), "2.4.0")
    return {
        "coverage.md": [
            len(suite.build("2.4")),
            len(passed),
            sum("simulated" in it for it in passed),
            len(failed),
        ],
        "coverage.md#documented-sentences": [sum(ledger.values()), ledger["cases"], ledger["erratum"]],
        "mutation": [mutation_page.percent(mutants["caught"], mutants["mutants"]), mutants["mutants"]],
        "mistakes": [
            [*FIRST_TRIES.values()][-1].by_the_cases,
            40,
            *(it.by_the_cases for it in [*FIRST_TRIES.values()][:-1]),
        ],
        "fuzz": [sum(each[field] for each in campaigns) for field in ("sequences", "differing")],
        "benchmark": [timed["harness", "default"], timed["whole-run", "-j 1"]],
    }


def test_each_figure_is_that_of_its_report():
    rows = re.findall(r"^\| (.*) \| \[\w+\]\(reports/([\w.#-]+)", README, re.MULTILINE)
    number = r"\d+(?:,\d{3})*(?:\.\d+)?(?:%| ms| µs)?"
    shown = {
        report: re.findall(number, re.sub(r"(Profile|MindSpore) [\d.]+", "", row)) for row, report in rows
    }
    assert shown == {
        report: [each if isinstance(each, str) else f"{each:,}" for each in values]
        for report, values in current_figures().items()
    }


@pytest.mark.parametrize(("page", "record"), [(mutation_page, "mutation"), (mistakes_page, "mistakes")])
def test_a_score_s_page_is_that_of_its_record(page, record):
    text = (ROOT / "reports" / record / "README.md").read_text(encoding="utf-8")
    assert text == page.render(stored(f"{record}/{record}.json"))


@pytest.mark.parametrize(("command", "output"), SHOWN, ids=[command for command, _ in SHOWN])
def test_the_output_is_real(command, output, monkeypatch):
    folder, _, command = command.removeprefix("cd ").rpartition(" && ")
    monkeypatch.chdir(ROOT / folder)
    printed = msconform(*shlex.split(command)[1:]).out
    assert re.fullmatch(".*".join(map(re.escape, output.split("…\n"))), printed, re.DOTALL), printed


def parts(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    inline = [(before.type, token) for before, token in zip(tokens, tokens[1:]) if token.type == "inline"]
    titles = [token.content.lower() for kind, token in inline if kind == "heading_open"]
    children = [child for _, token in inline for child in token.children]
    links = [child.attrs.get("href") or child.attrs["src"] for child in children if child.type in LINKS]
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}, links


def test_every_link_inside_the_repository_leads_somewhere():
    parsed, broken = {page: parts(page) for page in PAGES}, []
    for page, (_, links) in parsed.items():
        for link in (each for each in links if "://" not in each):
            path, _, anchor = link.partition("#")
            target = Path(page.parent, path).resolve() if path else page
            if not target.exists() or (anchor and target in parsed and anchor not in parsed[target][0]):
                broken.append(f"{page.name}: {link}")
    assert broken == []
