"""The report page says what a result means: absent, accepted, refused, an erratum, blocked or unfinished."""

import pytest
from page_support import KEPT, MODE, POSITIVE, cell, expect, expect_rules
from tests.support import ROOT

from msconform.engine import Options, Run
from msconform.reporting import markdown


def report_of(*patterns, **options):
    with Run(Options(**options)) as run:
        cases = [case for case in run.cases if not patterns or case.id.startswith(patterns)]
        return run.report(list(run.results(cases)))


@pytest.fixture(scope="module")
def reference():
    patterns = "set_deterministic/", "set_context.max_call_depth/", "memory.", "logging.file-mode"
    return report_of(*patterns, level="exact")


def test_a_name_that_the_release_lacks_is_absent_and_no_pass(visit, reference):
    page = visit(reference, address="#q=set_deterministic")
    control = page.get_by_role("button", name="set_deterministic on reference 2.4: absent")
    expect(control).to_have_text("absent")
    expect(page.locator("#matrix .cell.pass")).to_have_count(0)
    control.click()
    expect(page.locator("#detail .verdict")).to_have_text("absent")
    assert "| absent |" in markdown.render([reference, reference])


def test_each_case_of_a_key_says_what_it_expects(visit, reference):
    page = visit(reference, address="#rule=set_context.max_call_depth")
    for name, gist in {"int-0": "raises ValueError", "int-1": "accepted", "default": "returns 1000"}.items():
        row = page.locator(".case > summary", has=page.get_by_text(name, exact=True))
        expect(row.locator(".gist")).to_have_text(gist)


def test_a_failing_case_says_that_the_words_are_what_was_expected(visit, bad):
    page = visit(bad, address=f"#case={POSITIVE}/zero")
    expect(page.locator(".case[open] .gist")).to_have_text("expected: raises ValueError")


def test_every_erratum_has_a_mark_and_is_found_by_the_filter_and_the_search(visit, reference):
    errata = sorted(name for name, rule in reference["rules"].items() if "erratum" in rule)
    assert {"logging.file-mode-is-decimal", "memory.smallest-block-needs-its-unit"} <= set(errata)
    page = visit(reference)
    expect(page.locator("#matrix th .tag")).to_have_count(len(errata))
    page.get_by_role("checkbox", name="Erratum").check()
    expect_rules(page, errata)
    page.reload()
    expect_rules(page, errata)
    page.get_by_role("checkbox", name="Erratum").uncheck()
    page.get_by_role("searchbox").fill("erratum")
    expect_rules(page, errata)


def test_the_figure_of_a_run_counts_its_blocked_cases(visit, monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "module")
    report = report_of("set_context.mode/", "set_context.save_graphs/", module="toy")
    blocked = sum("blocked_by" in case for case in report["cases"])
    passed, failed = report["summary"]["pass"], report["summary"]["fail"]
    assert blocked > passed > failed
    page = visit(report)
    expect(page.locator(".score b")).to_have_text(f"{1000 * passed // (passed + failed + blocked) / 10:g}%")
    expect(page.locator("#chart td")).to_have_text(f"{passed}/{passed + failed + blocked}")


def test_a_cause_s_link_leads_to_its_list_each_time_and_a_topic_to_its_own(visit, telling):
    page = visit(telling, viewport={"width": 1000, "height": 400})
    link = page.locator("#causes a.cases").first
    for _ in range(2):
        link.scroll_into_view_if_needed()
        expect(page.locator("#rules-title")).not_to_be_in_viewport()
        link.click()
        expect(page.locator("#rules-title")).to_be_in_viewport()
    page.locator("#chart").get_by_role("button", name="other").click()
    expect(page.get_by_label("Cause", exact=True)).to_have_value("")
    expect_rules(page, ["toy.on-a-gpu"])


def test_a_crash_a_timeout_and_a_stale_entry_are_each_named(visit, bad, make_report):
    page = visit(bad, make_report("hang", version="5", timeout=1))
    expect(page.locator(".run").first.get_by_text("toy.gone/case")).to_be_visible()
    for run, word in ((2, "Crash"), (5, "Timeout")):
        cell(page, MODE, run).click()
        expect(page.locator(".case[open] .verdict")).to_have_text(word.lower())
        expect(page.locator(".case[open] dt", has_text=word)).to_be_visible()
        expect(page.locator(".case[open] .step").last).to_contain_text("no result")
        page.keyboard.press("Escape")
    expect(cell(page, KEPT, 5)).to_have_text("1/1")
