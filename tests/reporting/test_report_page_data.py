"""What goes into the page, without a browser."""

import base64
import zlib

import pytest
from tests.support import ROOT

from msconform.reporting import html, matrix, pagedata, standalone, store

UPSTREAM = "https://github.com/mindspore-ai/mindspore"


@pytest.mark.parametrize(
    ("source", "url"),
    [
        ({"tag": "v2.0.0-rc1", "file": "a/_b.py"}, f"{UPSTREAM}/blob/v2.0.0-rc1/a/_b.py"),
        ({"tag": "v2.4.0"}, f"{UPSTREAM}/tree/v2.4.0"),
        ({"tag": "v2.4.0", "file": "../../../other"}, f"{UPSTREAM}/tree/v2.4.0"),
        ({"tag": "../../other", "file": "a.py"}, ""),
        ({"build": "2.7.2", "file": "a.py"}, ""),
        ({"url": "javascript:1"}, ""),
        ({"tag": "v2.4.0", "url": "https://example.invalid/a"}, "https://example.invalid/a"),
    ],
)
def test_the_address_of_a_source(source, url):
    assert pagedata.source_url(source) == url


def test_repeated_text_stands_once(good, bad):
    reports = [good, bad, good]
    data = standalone.pack(pagedata.tree(matrix.columns(reports), matrix.rows(reports)))
    assert zlib.decompress(base64.b64decode(data)).count(b"The depth reads back.") == 1


def test_the_page_of_a_whole_run_is_small():
    """Five runs that share nothing would still be under 2.5 MB."""
    report = store.load(ROOT / "reports" / "mindspore-2.7", check=False)
    assert len(html.render([report]).encode()) / len(report["cases"]) < 2_500_000 / (5 * 5_500)
