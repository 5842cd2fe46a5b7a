import html
import re

import pytest
from markdown_it import MarkdownIt
from report_samples import SHOWN

from msconform.reporting import markdown

OUR_TAGS = "h2 h3 p ul li strong code pre table thead tbody tr th td details summary"


def shown(*reports):
    """The HTML that a reader of GitHub's Markdown makes."""
    return MarkdownIt("commonmark").enable("table").render(markdown.render(reports))


def table_rows(page):
    rows = (re.findall(r"<t[hd]>(.*?)</t[hd]>", row) for row in page.split("<tr>")[1:])
    return [[html.unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in rows]


def test_a_conforming_run_is_short(good):
    page = shown(good)
    assert table_rows(page)[1] == ["toy 1", "✅ Conforms", "2.4", "exact", *"5000001"]
    assert "<details>" not in page


def test_failures_come_with_their_reproducer(bad):
    page = shown(bad)
    assert table_rows(page)[1][1] == "❌ Does not conform, 1 stale"
    assert re.findall("<summary><code>(.*?)<", page) == [
        "toy.depth-is-positive/zero",
        "toy.mode-is-kept/graph",
    ]
    assert "ms.set_context(max_call_depth=0)" in page
    assert "1 not applicable: <code>needs the device GPU</code>" in page
    assert "<code>toy.gone/case</code> is a known deviation, but no such case exists" in page


def test_an_incomplete_run_does_not_conform_though_all_passed(make_report):
    page = shown(make_report(only="depth"))
    assert table_rows(page)[1][1] == "⚪ No verdict, incomplete"
    assert "only 3 of 5 cases ran" in page


def test_joined_runs_make_a_matrix(good, bad, partial):
    rows = table_rows(shown(good, bad, partial))
    assert ["other", "2 pass (1 simulated)", "1 crash, 1 not applicable", "-"] in rows
    assert ["toy.depth-is-kept", "1 pass", "1 known", "1 fail"] in rows


def test_the_size_is_bounded_and_the_cut_is_announced(make_report):
    report = make_report("lenient", more=30)
    text = markdown.render([report])
    assert markdown.MAX_BYTES - 4000 < len(text.encode()) <= markdown.MAX_BYTES
    assert text.endswith("The HTML report has every case.\n")
    assert shown(report).count("<details>") == shown(report).count("</details>") > 5


@pytest.mark.parametrize("kind", SHOWN)
def test_hostile_text_stays_text(hostile, good, kind):
    named = {**hostile, "implementation": {"name": hostile["notices"][list(SHOWN).index(kind)]}}
    page = shown(named, good)
    assert set(re.findall(r"<([^/\s>]+)", page)) == set(OUR_TAGS.split())
    assert table_rows(page)[1][0] == SHOWN[kind]
    assert table_rows(page)[1][3:] == ["exact", *"4100001"]
    assert SHOWN[kind] in html.unescape(re.search("<pre>(.*?)</pre>", page, re.DOTALL)[1])
    assert f"Note: <code>{SHOWN[kind]}</code>" in html.unescape(page)
    assert page.replace("\n", "").replace("\ufe0f", "").isprintable()
