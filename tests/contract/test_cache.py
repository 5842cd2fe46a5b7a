"""The cache saves work, and whatever happens to its files, it changes no verdict."""

import shutil

import pytest
from tests.support import ROOT

from msconform.contract import assembly, cache
from msconform.files import resources


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """The file in which the cache keeps a value."""
    monkeypatch.setenv("MSCONFORM_CACHE", str(tmp_path / "cache"))
    assert cache.cached("depth", lambda: {"default": 1000}) == {"default": 1000}
    (path,) = tmp_path.glob("cache/*/depth")
    return path


def test_a_value_is_built_once(stored):
    assert cache.cached("depth", lambda: "built again") == {"default": 1000}


def test_a_file_with_any_bit_flipped_or_cut_short_is_not_used(stored):
    whole = stored.read_bytes()
    damaged = [whole[:size] for size in range(len(whole))]
    for place, byte in enumerate(whole):
        damaged += [whole[:place] + bytes([byte ^ 1 << bit]) + whole[place + 1 :] for bit in range(8)]
    for content in damaged:
        stored.write_bytes(content)
        assert cache.cached("depth", lambda: "built again") == "built again"


def test_a_file_under_another_name_is_not_used(stored):
    shutil.copy(stored, stored.with_name("other"))
    assert cache.cached("other", lambda: "built") == "built"


def test_a_rule_that_changes_and_keeps_its_size_and_time_is_noticed(stored, tmp_path, monkeypatch):
    rules = shutil.copytree(ROOT / "conformance" / "rules", tmp_path / "rules")
    monkeypatch.setattr(resources, "RULES", rules)
    monkeypatch.setattr(cache, "_sources", cache._sources.__wrapped__)
    assert cache.cached("rules", lambda: "before") == cache.cached("rules", lambda: "again") == "before"
    path = rules / "paths.yaml"
    path.write_bytes(path.read_bytes().replace(b"0700", b"0755"))
    shutil.copystat(ROOT / "conformance" / "rules" / "paths.yaml", path)
    assert cache.cached("rules", lambda: "after") == "after"


def test_a_key_s_cases_are_derived_once_for_the_releases_that_define_it_alike():
    earlier, later = (
        {case.id: case for case in assembly.derived_cases(each, "exact")} for each in ("1.10.1", "2.0")
    )
    assert earlier["set_context.max_call_depth/int-0"] is later["set_context.max_call_depth/int-0"]
    defaults = [each["set_context.mode/default"].steps[-1].expected.returns for each in (earlier, later)]
    assert defaults == [0, 1]
