"""The page of all releases, in headless Chromium."""

import pytest
from page_support import expect
from tests.support import ROOT

from msconform import cli
from msconform.contract.releases import VERSIONS


@pytest.fixture
def releases(visit):
    """The stored copy, which another test keeps current."""
    text = (ROOT / "reports" / "releases.html").read_text(encoding="utf-8")
    return lambda address="", **options: visit(text=text, address=address, **options)


def names(page):
    return page.locator("#releases .rule code")


@pytest.mark.parametrize(
    ("name", "version", "standing"),
    [
        ("set_deterministic", "2.4.0", "absent"),
        ("set_deterministic", "2.5.0", "present"),
        ("set_context.mode", "2.0.0rc1", "changed"),
        ("set_context.max_call_depth", "2.5.0", "deprecated"),
        ("get_jit_config", "2.2.14", "absent"),
        ("GRAPH_OP_RUN", "2.2.14", "present"),
        ("GRAPH_OP_RUN", "2.3.0", "absent"),
    ],
)
def test_a_cell_says_how_a_name_stands_in_a_release(releases, name, version, standing):
    page = releases(f"#q={name}")
    expect(page.locator("thead th")).to_have_text(["Name", *VERSIONS])
    expect(page.get_by_role("button", name=f"{name} in {version}: {standing}", exact=True)).to_be_visible()


def test_each_standing_has_a_sign_of_its_own(releases):
    script = "signs => signs.map(sign => getComputedStyle(sign, '::before').content)"
    assert len(set(releases().locator(".legend .sign").evaluate_all(script))) == 4


def test_a_row_opens_what_explain_prints(releases, command):
    page = releases("#q=max_call_depth")
    page.get_by_role("button", name="set_context.max_call_depth in 2.4.0").click()
    printed = " ".join(command("explain", "max_call_depth")[1].split())
    facts = page.locator("#detail .notes li").all_inner_texts()
    assert len(facts) > 6
    assert [fact for fact in facts if fact not in printed] == []
    expect(page.get_by_role("dialog")).to_contain_text("mindspore 2.7.2")


def test_errata_can_be_found_and_are_shown_for_their_releases(releases):
    page = releases()
    page.get_by_label("Show only").select_option("erratum")
    page.get_by_role("searchbox").fill("mempool")
    expect(names(page)).to_have_text(["set_context.mempool_block_size"])
    page.get_by_role("button", name="set_context.mempool_block_size in 2.4.0").click()
    expect(page.get_by_role("dialog")).to_contain_text("Erratum memory.smallest-block-needs-its-unit")
    expect(page.get_by_role("dialog")).to_contain_text("mindspore 2.7.2, on a simulated device")


def test_the_address_keeps_the_filters_and_what_is_open(releases):
    page = releases()
    page.get_by_label("Kind").select_option("variable")
    page.get_by_role("searchbox").fill("glog_v")
    page.get_by_role("button", name="GLOG_v", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="2.4.10").click()
    again = releases("#" + page.url.partition("#")[2])
    expect(again.get_by_role("dialog", name="GLOG_v")).to_contain_text("In 2.4.10: present")
    again.keyboard.press("Escape")
    expect(again.get_by_role("searchbox")).to_have_value("glog_v")
    expect(names(again).first).to_have_text("GLOG_v")


def test_an_address_that_names_nothing_gets_a_notice_and_stays_text(releases):
    page = releases("#name=<img src=x>&in=9.9")
    expect(page.get_by_role("alert").locator("p")).to_have_text(
        ["This page has no “<img src=x>”.", "This page has no “9.9”."]
    )
    page.get_by_role("searchbox").fill("(.*")
    expect(page.get_by_text("No name matches.")).to_be_visible()


def test_on_a_phone_nothing_scrolls_sideways(releases):
    page = releases(viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_takes_no_profile(capsys):
    assert cli.main(["spec", "--format", "html", "--profile", "2.7"]) == 2
    assert "every release" in capsys.readouterr().err
