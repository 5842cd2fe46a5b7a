"""What the HTML page shows, in headless Chromium."""

from urllib.parse import urlencode

import pytest
from page_support import GPU, KEPT, MODE, POSITIVE, RULES, cell, expect, expect_open, expect_rules
from report_samples import HOSTILE, SHOWN
from tests.support import ROOT

from msconform.reporting import causes, html, store


def test_cards_chart_and_cells_state_the_results_in_words(page):
    expect(page.locator(".run .verdict")).to_have_text(["Conforms", "Does not conform", "Does not conform"])
    expect(page.locator(".score b")).to_have_text(["100%", "25%", "66.6%"])
    expect(page.locator(".run").nth(1).get_by_text("toy.gone/case")).to_be_visible()
    expect(page.locator(".run").nth(2).get_by_text("only 3 of 4 cases ran")).to_be_visible()
    expect(page.locator("#chart td")).to_have_text(["3/3", "1/3", "2/3", "2/2", "0/1", "\N{EN DASH}"])
    expect(cell(page, POSITIVE, 2)).to_have_accessible_name(f"{POSITIVE} on toy 2: 1 fail, 1 pass")
    expect(cell(page, GPU, 1)).to_contain_text("1 sim")
    expect(cell(page, GPU, 2)).to_have_text("1 n/a")


def test_each_outcome_has_a_sign_of_its_own(page):
    script = "marks => marks.map(mark => getComputedStyle(mark, '::before').content)"
    assert len(set(page.locator("#filters .mark").evaluate_all(script))) == 8


def test_search_finds_ids_statements_calls_and_what_was_observed(page):
    for text, rules in {
        "DEPTH": [KEPT, POSITIVE],
        "mode reads": [MODE],
        "device_id=1": [GPU],
        "indexerror": [POSITIVE],
        f"{POSITIVE}/zero": [POSITIVE],
        "(.*": [],
    }.items():
        page.get_by_role("searchbox").fill(text)
        expect_rules(page, rules)
    expect(page.get_by_text("No rule matches.")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect_rules(page, RULES)


def test_filters_by_outcome_level_and_topic(page):
    for name, rules in {
        "Crash": [MODE],
        "Known": [KEPT],
        "Not applicable": [GPU],
        "Simulated": [GPU],
    }.items():
        page.get_by_role("checkbox", name=name).check()
        expect_rules(page, rules)
        page.get_by_role("checkbox", name=name).uncheck()
    page.get_by_role("checkbox", name="Fail").check()
    page.get_by_role("checkbox", name="Crash").check()
    expect_rules(page, [KEPT, POSITIVE, MODE])
    page.get_by_label("Level").select_option("exact")
    expect_rules(page, [MODE])
    page.get_by_label("Level").select_option("core")
    expect(page.get_by_role("status")).to_have_text("2 of 4 rules, 2 cases")
    page.get_by_role("button", name="Clear").click()
    page.locator("#chart").get_by_role("button", name="other").click()
    expect_rules(page, [MODE, GPU])


def test_a_cell_says_what_was_simulated_skipped_or_ended(page):
    dialog = page.get_by_role("dialog")
    cell(page, GPU, 1).click()
    expect(dialog.locator(".case > summary")).to_contain_text("simulated GPU")
    dialog.get_by_role("button", name="toy 2").click()
    expect(dialog).to_contain_text("needs the device GPU")
    expect(dialog.get_by_role("button", name="toy 3")).to_be_disabled()
    dialog.get_by_role("button", name="Close").click()
    cell(page, MODE, 2).click()
    expect(dialog.locator(".case dt")).to_have_text(["Cause", "Crash"])
    expect(dialog.locator(".sides code").last).to_have_text("no result")


@pytest.mark.parametrize("policy", ["enforced", "ignored"])
def test_hostile_text_stays_text(visit, hostile, good, policy):
    address = "#" + urlencode({"rule": HOSTILE["markup"], "topic": HOSTILE["markup"]})
    page = visit(hostile, good, address=address, bypass_csp=policy == "ignored")
    expect(page.locator("#notices p")).to_contain_text([HOSTILE["markup"].partition("/")[0]] * 2)
    page.locator(".cell.fail").click()
    for place in (
        "#causes summary",
        ".run h2",
        "#chart tbody",
        "#matrix tbody",
        "#detail .statement",
        "#detail .is-fail",
    ):
        text = page.locator(place).first.text_content().replace("\n", r"\n")
        assert [kind for kind, words in SHOWN.items() if words not in text] == [], place
    assert page.evaluate("window.owned") is None
    assert page.locator("img, #detail a").count() == 0
    assert page.locator("script").count() == 2


def test_the_policy_stops_a_script_that_is_not_the_page_s(browser, good):
    page = browser.new_page(offline=True)
    page.set_content(html.render([good]).replace("<main>", "<script>window.owned = 1</script><main>"))
    expect_rules(page, RULES)
    assert page.evaluate("window.owned") is None
    page.close()


def test_a_filter_picks_a_run(page):
    page.get_by_role("checkbox", name="Fail").check()
    page.get_by_role("combobox", name="Run").select_option(label="toy 3")
    expect_rules(page, [KEPT])
    expect(page.locator("#matrix thead th:visible")).to_contain_text(["Rule", "toy 3"])
    expect(page.locator("#matrix .cell")).to_have_accessible_name(f"{KEPT} on toy 3: 1 fail")


def test_a_rule_s_name_opens_its_worst_case(page):
    page.get_by_role("button", name=POSITIVE, exact=True).click()
    expect_open(page, f"{POSITIVE}/zero", "toy 2")


def test_the_page_opens_with_the_causes_and_each_leads_to_its_example_and_its_cases(visit, good, telling):
    found = causes.causes(telling)
    page = visit(good, telling)
    entries = page.locator("main > section").first.locator("li")
    expect(entries.locator("h3")).to_have_text([cause.title for cause in found])
    expect(entries.locator(".summary")).to_have_text([cause.summary for cause in found])
    expect(entries.locator(".size")).to_have_text(["1 case and 1 blocked", "1 case", "1 case"])
    entries.nth(1).locator(".example").click()
    expect_open(page, found[1].example["id"], "toy 4")
    page.go_back()
    expect(entries.nth(1)).to_be_in_viewport()
    for words, rule in {"1 case": "reset_ps_context", "1 blocked": "toy.reset"}.items():
        entries.first.get_by_role("link", name=words).click()
        expect_rules(page, [rule])
        expect(page.locator("#matrix .rule")).to_be_in_viewport()


def test_blocked_cases_are_counted_apart_and_the_verdict_names_the_scope(visit, telling):
    page = visit(telling)
    expect(page.locator(".run .verdict")).to_have_text("Does not conform: all but offload, 2.4, core")
    expect(page.locator(".counts li")).to_have_text(
        ["Pass 5", "Fail 3", "Blocked by something missing 1", "Not applicable 1"]
    )
    expect(page.locator(".about")).to_contain_text("1: needs the device GPU")
    page.get_by_role("checkbox", name="Blocked").check()
    expect(page.locator("#matrix .cell")).to_have_text(["1 blocked"])
    page.locator("#matrix .cell").click()
    page.get_by_role("button", name="reset_ps_context/exists").click()
    expect_open(page, "reset_ps_context/exists")


def test_a_pass_shows_the_outcome_that_was_accepted(visit, telling):
    page = visit(telling, address="#rule=toy.erratum")
    step = page.locator(".step").last
    expect(step.locator(".sides code")).to_have_text(["raises ValueError"] * 2)
    expect(step.locator("dd")).to_have_text("succeeds, as the builds do")
    expect(page.locator(".script pre")).to_contain_text("# expected: raises ValueError")
    page.evaluate("location.hash = 'rule=toy.base'")
    expect(step.locator(".sides code")).to_have_text(
        ["raises ValueError", "raises UnicodeError, a kind of ValueError"]
    )


def test_each_kind_of_step_is_explained(visit, telling):
    page = visit(telling, address="#case=toy.state/kept")
    expect(page.locator(".explanation")).to_contain_text(
        ["succeed or fail", "keeps what each read gives", "TOY", "again", "new process", "without calling"]
    )
    for words in ("new thread", "subclass", "Empties", "were passed must stay", "umask"):
        expect(page.locator(".step").nth(3)).to_contain_text(words)
    expect(page.locator(".step").nth(4).locator(".sides code").last).to_have_text("no read has changed")
    expect(page.get_by_role("dialog")).to_contain_text("No reproducer")
    page.locator("summary", has_text="lost").click()
    case = page.locator(".case[open]")
    expect(case.locator(".calls pre").first).to_contain_text("set_context(max_call_depth=7)")
    expect(case.locator(".is-fail .sides code").last).to_contain_text("now returns 9 (before, it returns 8)")


def test_a_source_links_to_upstream_if_it_has_a_tag(visit, telling):
    page = visit(telling, address="#rule=toy.state")
    expect(page.locator("#detail a")).to_have_attribute(
        "href", "https://github.com/mindspore-ai/mindspore/blob/v2.4.0/mindspore/python/mindspore/context.py"
    )
    page.evaluate("location.hash = 'rule=toy.erratum'")
    expect(page.locator("#detail dd").first).to_have_text("2.7.2, mindspore/context.py")
    expect(page.locator("#detail a")).to_have_count(0)


def test_a_report_of_the_first_release_opens(visit):
    report = store.load(ROOT / "tests" / "promises" / "format-1" / "report.json")
    page = visit(report)
    page.locator("#causes .example").first.click()
    expect_open(page, causes.causes(report)[0].example["id"])
    expect(page.locator(".case[open] .script pre")).to_contain_text("# expected:")


def test_the_page_needs_no_history(browser, good):
    page = browser.new_page(offline=True)
    refuse = "for (const name of ['pushState', 'replaceState']) history[name] = () => { throw Error() }"
    page.evaluate(f"() => {{ {refuse} }}")
    page.set_content(html.render([good]))
    cell(page, KEPT, 1).click()
    page.get_by_role("button", name="Close").click()
    cell(page, MODE, 1).click()
    expect_open(page, f"{MODE}/graph")
    page.close()
