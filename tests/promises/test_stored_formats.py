"""What users have stored keeps working. The files in format-1/ are frozen: never rewrite them."""

from pathlib import Path

from tests.support import ROOT, by_id, report_of

from msconform.reporting import store, terminal

FROZEN = Path(__file__).parent / "format-1"


def test_a_report_of_format_1_opens():
    report = store.load(FROZEN)
    assert "1 pass, 1 fail, 1 known, 1 not applicable" in terminal.render(report)


def test_rules_and_deviations_of_format_1_give_the_same_results(monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "module")
    now = report_of("team.", module="toy", rules=(FROZEN / "rules.yaml",), known=FROZEN / "known.yaml")
    for name, then in by_id(store.load(FROZEN)).items():
        assert [by_id(now)[name][field] for field in ("outcome", "digest")] == [
            then["outcome"],
            then["digest"],
        ]
