"""The HTML page, driven in headless Chromium."""

import re
import shutil

import pytest
from report_samples import SHOWN

from msconform.reporting import html

sync_api = pytest.importorskip("playwright.sync_api", reason="the Python package playwright is not installed")
expect = sync_api.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")

KEPT, POSITIVE, MODE, GPU = RULES = [
    "toy.depth-is-kept",
    "toy.depth-is-positive",
    "toy.mode-is-kept",
    "toy.on-a-gpu",
]


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Afterwards, it must have logged no error and asked for nothing but itself."""
    path, requests, errors, pages = tmp_path / "report.html", [], [], []

    def open_page(*reports, **options):
        path.write_bytes(html.render(reports).encode())
        page = browser.new_page(offline=True, **options)
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.on("pageerror", lambda event: errors.append(event))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
    assert set(requests) == {path.as_uri()}


@pytest.fixture
def page(visit, good, bad, partial):
    return visit(good, bad, partial)


def expect_rules(page, rules):
    expect(page.locator("#matrix .rule code")).to_have_text(rules)


def cell(page, rule, run):
    return page.get_by_role("button", name=f"{rule} on toy {run}:")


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
    assert len(set(page.locator("#filters .mark").evaluate_all(script))) == 7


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
    expect(page.get_by_role("status")).to_have_text("2 of 4 rules")
    page.get_by_role("button", name="Clear").click()
    page.locator("#chart").get_by_role("button", name="other").click()
    expect_rules(page, [MODE, GPU])


def test_a_cell_opens_and_closes_by_keyboard(page):
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    for key in ["Tab"] * 10 + ["ArrowRight", "ArrowRight", "End", "ArrowUp", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    dialog = page.get_by_role("dialog", name=POSITIVE)
    expect(dialog).to_contain_text("Zero is refused.")
    expect(dialog.get_by_role("link")).to_have_attribute("href", "https://example.invalid/depth")
    expect(dialog.locator("summary code")).to_have_text(["zero", "one"])
    expect(dialog.locator(".is-fail .sides code")).to_have_text(["raises ValueError", "raises IndexError"])
    expect(dialog.locator("pre")).to_contain_text("ms.set_context(max_call_depth=0)")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(cell(page, POSITIVE, 2)).to_be_focused()


def test_a_cell_says_what_was_simulated_skipped_or_ended(page):
    dialog = page.get_by_role("dialog")
    cell(page, GPU, 1).click()
    expect(dialog.locator("summary")).to_contain_text("simulated GPU")
    dialog.get_by_role("button", name="toy 2").click()
    expect(dialog).to_contain_text("needs the device GPU")
    expect(dialog.get_by_role("button", name="toy 3")).to_be_disabled()
    dialog.get_by_role("button", name="Close").click()
    cell(page, MODE, 2).click()
    expect(dialog.locator(".case dt").first).to_have_text("Crash")
    expect(dialog.locator(".sides code").last).to_have_text("no result")


def test_the_address_keeps_the_view(page):
    page.get_by_role("searchbox").fill("depth")
    page.get_by_role("checkbox", name="Known").check()
    cell(page, KEPT, 2).click()
    page.reload()
    expect_rules(page, [KEPT])
    expect(page.get_by_role("dialog")).to_contain_text("counts the top frame")


def luminance(colour):
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast_in_each_scheme(visit, good, bad, scheme):
    script = "all => all.map(getComputedStyle).map(style => [style.color, style.backgroundColor])"
    elements = visit(good, bad, color_scheme=scheme).locator(
        "body, .verdict, .tag, .alert, .cell:not(.not_applicable)"
    )
    pairs = [list(map(luminance, pair)) for pair in elements.evaluate_all(script)]
    assert {text > ground for text, ground in pairs} == {scheme == "dark"}
    assert min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs) >= 4.5


@pytest.mark.parametrize("runs", [1, 5, 12])
def test_a_phone_needs_no_sideways_scrolling(visit, hostile, bad, runs):
    page = visit(hostile, *[bad] * (runs - 1), viewport={"width": 340, "height": 700})
    overflow = "element => element.scrollWidth - element.clientWidth"
    assert page.locator("html").evaluate(overflow) == 0
    page.locator(".cell.fail").first.click()
    assert page.get_by_role("dialog").evaluate(overflow) == 0


@pytest.mark.parametrize("policy", ["enforced", "ignored"])
def test_hostile_text_stays_text(visit, hostile, good, policy):
    page = visit(hostile, good, bypass_csp=policy == "ignored")
    page.locator(".cell.fail").click()
    for place in (".run h2", "#chart tbody", "#matrix tbody", "#detail .statement", "#detail .is-fail"):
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
