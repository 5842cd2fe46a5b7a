"""The page's address and the browser's history."""

import re

from page_support import KEPT, POSITIVE, RULES, cell, expect, expect_open, expect_rules


def address(page):
    return "#" + page.evaluate("location.hash").lstrip("#")


def test_the_address_keeps_the_view(page):
    page.get_by_role("searchbox").fill("depth")
    page.get_by_role("checkbox", name="Known").check()
    cell(page, KEPT, 2).click()
    page.reload()
    expect_rules(page, [KEPT])
    expect(page.get_by_role("dialog")).to_contain_text("counts the top frame")


def test_a_shared_address_opens_the_same_case_and_another_run_keeps_it(page, visit):
    cell(page, POSITIVE, 2).click()
    expect_open(page, f"{POSITIVE}/zero", "toy 2")
    page.locator("summary", has_text="one").click()
    assert address(page) == f"#case={POSITIVE}/one&on=2"
    shared = visit(address=address(page))
    expect_open(shared, f"{POSITIVE}/one", "toy 2")
    shared.get_by_role("dialog").get_by_role("button", name="toy 1").click()
    expect_open(shared, f"{POSITIVE}/one", "toy 1")
    assert address(shared) == f"#case={POSITIVE}/one&on=1"


def test_an_address_of_the_first_release_opens_its_cell(visit, good, bad):
    expect_open(visit(good, bad, address=f"#rule={POSITIVE}&run=1"), f"{POSITIVE}/zero", "toy 1")


def test_back_closes_the_case_and_forward_opens_it(page):
    page.get_by_role("searchbox").fill("depth")
    cell(page, POSITIVE, 2).click()
    page.locator("summary", has_text="one").click()
    page.get_by_role("dialog").get_by_role("button", name="toy 3").click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_rules(page, [KEPT, POSITIVE])
    expect(cell(page, POSITIVE, 2)).to_be_focused()
    page.go_forward()
    expect_open(page, f"{POSITIVE}/one", "toy 3")


def test_back_closes_a_case_that_a_link_opened(visit, bad):
    page = visit(bad, address=f"#case={POSITIVE}/one")
    page.reload()
    expect_open(page, f"{POSITIVE}/one")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_rules(page, RULES)


def test_closing_leaves_nothing_behind_in_the_history(page):
    for close in (lambda: page.keyboard.press("Escape"), page.get_by_role("button", name="Close").click):
        cell(page, KEPT, 1).click()
        close()
        expect(page).to_have_url(re.compile(r"\.html#?$"))
    page.go_back()
    assert page.url == "about:blank"


def test_an_address_with_filters_shows_the_list(visit, good, bad):
    page = visit(good, bad, address="#outcome=fail&topic=depth", viewport={"width": 900, "height": 500})
    expect_rules(page, [POSITIVE])
    expect(page.locator("#matrix .rule")).to_be_in_viewport()
    expect(page.locator("#notices")).to_be_empty()


def test_what_an_address_names_in_vain_gets_a_notice(page):
    for text, notice in {
        "rule=toy.nope": "no rule “toy.nope”",
        "outcome=fail&topic=memory": "no topic “memory”",
        "outcome=failed": "no outcome “failed”",
        "run=4": "no run “4”",
        "level=all": "no level “all”",
        "cause=luck": "no cause “luck”",
        "topics=depth": "“topics” in the address",
        f"case={KEPT}/six&on=2": "toy 2 has no case “six”",
        "rule=toy.on-a-gpu&on=3": "toy 3 has no case of this rule",
    }.items():
        page.evaluate("text => { scrollTo(0, 0); location.hash = text }", text)
        expect(page.get_by_text(notice)).to_be_in_viewport()
