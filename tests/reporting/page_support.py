"""What the tests of the HTML page look for in it."""

from tests.support import import_tool

expect = import_tool("playwright.sync_api").expect

KEPT, POSITIVE, MODE, GPU = RULES = [
    "toy.depth-is-kept",
    "toy.depth-is-positive",
    "toy.mode-is-kept",
    "toy.on-a-gpu",
]


def expect_rules(page, rules):
    expect(page.locator("#matrix .rule code")).to_have_text(rules)


def expect_open(page, case, run=None):
    rule, _, name = case.partition("/")
    dialog = page.get_by_role("dialog", name=rule)
    expect(dialog.locator(".case[open] > summary code")).to_have_text([name])
    expect(dialog.locator(".case[open] > summary")).to_be_in_viewport()
    if run:
        expect(dialog.get_by_role("button", pressed=True)).to_have_text(run)


def cell(page, rule, run):
    return page.get_by_role("button", name=f"{rule} on toy {run}:")
