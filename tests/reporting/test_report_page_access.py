"""The page by keyboard, on a phone, and in either colour scheme."""

import re

import pytest
from page_support import GPU, KEPT, MODE, POSITIVE, cell, expect, expect_open


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_one_key_leads_from_the_search_to_a_result(page):
    for key in ("Tab", "ArrowDown", "Enter"):
        press(page, "/")
        page.get_by_role("searchbox").fill("positive")
        press(page, key)
        expect(page.get_by_role("button", name=POSITIVE, exact=True)).to_be_focused()
    press(page, "ArrowUp")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_down_and_up_keep_the_column_where_a_run_has_no_case(page):
    press(page, "/", "Tab", *["ArrowRight"] * 4)
    for key, rule in [("ArrowDown", POSITIVE), ("ArrowDown", MODE), ("End", GPU), ("Home", KEPT)]:
        press(page, key)
        expect(cell(page, rule, 3)).to_be_focused()


def test_a_cell_opens_and_closes_by_keyboard(page):
    press(page, "/", "Tab", "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    dialog = page.get_by_role("dialog", name=POSITIVE)
    expect(dialog).to_contain_text("Zero is refused.")
    expect(dialog.get_by_role("link")).to_have_attribute("href", "https://example.invalid/depth")
    expect(dialog.locator("summary code")).to_have_text(["zero", "one"])
    expect(dialog.locator(".is-fail .sides code")).to_have_text(["raises ValueError", "raises IndexError"])
    expect(dialog.locator("pre")).to_contain_text("ms.set_context(max_call_depth=0)")
    dialog.locator("summary").last.press("Enter")
    expect_open(page, f"{POSITIVE}/one")
    press(page, "Escape")
    expect(dialog).to_be_hidden()
    expect(cell(page, POSITIVE, 2)).to_be_focused()


# With a table's last row at the foot of the screen: whether a label is in view above or in each of its cells.
_LABELLED = """table => {
  const cells = [...table.rows[table.rows.length - 1].cells].slice(1);
  cells.at(-1).scrollIntoView({ block: "end" });
  return cells.map((cell, run) => {
    const [head, box] = [table.rows[0].cells[run + 1], cell.getBoundingClientRect()];
    const above = head.getBoundingClientRect();
    const inLine = box.top === cells[0].getBoundingClientRect().top && Math.abs(above.left - box.left) < 1;
    const own = getComputedStyle(cell, "::before").content === JSON.stringify(head.title);
    return own || (above.height > 0 && above.top >= 0 && (inLine || cells.length === 1));
  });
}"""


@pytest.mark.parametrize("runs", [1, 5, 6, 12])
def test_on_a_phone_every_column_is_labelled_and_nothing_scrolls_sideways(visit, hostile, telling, runs):
    page = visit(telling, *[hostile] * (runs - 1))
    overflow = "element => element.scrollWidth - element.clientWidth"
    for width in (320, 360, 390):
        page.set_viewport_size({"width": width, "height": 160})  # lower than either table
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.locator("html").evaluate(overflow) == 0
        for table in ("#chart", "#matrix"):
            assert page.locator(table).evaluate(_LABELLED) == [True] * runs, (table, width)
    page.set_viewport_size({"width": 320, "height": 600})
    page.locator(".cell.fail").last.click()
    assert page.get_by_role("dialog").evaluate(overflow) == 0


def luminance(colour):
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast_in_each_scheme(visit, good, bad, telling, scheme):
    script = "all => all.map(getComputedStyle).map(style => [style.color, style.backgroundColor])"
    elements = visit(good, bad, telling, color_scheme=scheme).locator(
        "body, .verdict, .tag, .alert, .cell:not(.not_applicable, .blocked, .blank)"
    )
    pairs = [list(map(luminance, pair)) for pair in elements.evaluate_all(script)]
    assert {text > ground for text, ground in pairs} == {scheme == "dark"}
    assert min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs) >= 4.5
