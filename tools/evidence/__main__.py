"""Write the generated pages. Run ``python -m tools.evidence`` at the top of a checkout."""

from pathlib import Path

from msconform.contract import rules, suite
from msconform.contract.releases import DEFAULT_PROFILE
from msconform.files.writing import write_atomically
from msconform.lookup import spec

from . import coverage, errata
from .confirmation import Confirmations, stored_reports
from .tags import Tags


def pages(root: Path) -> dict[Path, str]:
    suites = {profile: suite.build(profile) for profile in suite.distinct_profiles()}
    reports = stored_reports(root / "reports")
    confirmations = Confirmations.of(reports, suites, Tags.load(root / "reports"))
    return {
        root / "reports" / "coverage.md": coverage.page(suites, reports, confirmations),
        root / "docs" / "spec.md": spec.page(DEFAULT_PROFILE, "core"),
        root / "docs" / "errata.md": errata.page(rules.load(), confirmations),
    }


if __name__ == "__main__":
    for path, text in pages(Path()).items():
        write_atomically(path, text)
        print(f"wrote {path}")
