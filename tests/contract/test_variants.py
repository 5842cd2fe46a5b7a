"""The exceptions to the cases about second calls are real, and each is stated as a rule."""

import fnmatch
from unittest import mock

from msconform.contract import derive, rules
from msconform.contract.derive import exceptions
from msconform.contract.releases import PROFILES, Range
from msconform.files import formats, yamlfile


def test_the_file_is_valid():
    formats.check_document("variants", yamlfile.load(exceptions.PATH))


def test_each_entry_cites_a_written_rule():
    cited = {entry["rule"] for section in exceptions.written().values() for entry in section}
    assert cited <= {each.rule.id for each in rules.load()}


def test_each_exception_leaves_out_a_case():
    with mock.patch.object(exceptions, "has", return_value=False):
        derived = {
            profile: [
                f"{rule.id}/{name}"
                for rule, name, _ in (*derive.derive(profile), *derive.variants(profile, "exact"))
            ]
            for profile in (PROFILES[0], "2.0", "2.3.1", "2.7")
        }
    unused = [
        pattern
        for entry in exceptions.written()["exceptions"]
        for pattern in entry["cases"]
        if not any(
            fnmatch.filter(ids, pattern)
            for profile, ids in derived.items()
            if profile in Range(entry.get("since"), entry.get("before"))
        )
    ]
    assert unused == []
