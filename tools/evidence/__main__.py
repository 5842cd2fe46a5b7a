"""Compress new reports and write the generated pages: ``python -m tools.evidence`."""

import gzip
from pathlib import Path

from msconform.contract import rules, suite
from msconform.contract.releases import DEFAULT_PROFILE
from msconform.files.writing import write_atomically
from msconform.lookup import overview, spec
from msconform.reporting import store

from . import confirmed, coverage, errata
from .confirmation import Confirmations, stored_reports
from .tags import Tags

RELEASES_PAGE = Path("reports", "releases.html")


def pages(root: Path) -> dict[Path, str]:
    suites = {profile: suite.build(profile) for profile in suite.distinct_profiles()}
    reports = stored_reports(root / "reports")
    confirmations = Confirmations.of(reports, suites, Tags.load(root / "reports"))
    return {
        root / "reports" / "coverage.md": coverage.page(suites, reports, confirmations),
        root / "docs" / "spec.md": spec.page(DEFAULT_PROFILE, "core"),
        root / "conformance" / "msconform" / "lookup" / "confirmed.json": confirmed.file(suites, reports),
        root / "docs" / "errata.md": errata.page(rules.load(), confirmations),
    }


def compress_reports(folder: Path) -> None:
    """The reports of real builds are kept compressed, at a twentieth of their size."""
    for plain in folder.glob(f"mindspore-*/{store.FILE_NAME}"):
        write_atomically(plain.with_name(store.COMPRESSED_NAME), gzip.compress(plain.read_bytes(), mtime=0))
        plain.unlink()


if __name__ == "__main__":
    compress_reports(Path("reports"))
    for path, text in pages(Path()).items():
        write_atomically(path, text)
        print(f"wrote {path}")
    write_atomically(RELEASES_PAGE, overview.page())  # it shows what has just been written
    print(f"wrote {RELEASES_PAGE}")
