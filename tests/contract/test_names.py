"""The list of upstream's public names, and its agreement with the schemas, the cases and the reference."""

from __future__ import annotations

import operator
from typing import get_args

import pytest
from tools.evidence import functions

from msconform.contract import api, names, suite
from msconform.contract.releases import PROFILES
from msconform.standin import standin


@pytest.mark.parametrize(
    ("module", "name", "profile", "lacking"),
    [
        ("", "GRAPH", "2.4", True),
        ("", "GRAPH_MODE", "2.4", False),
        ("", "DEBUG", "2.4", True),  # only in context
        ("", "MSE", "2.4", False),  # a metric
        ("", "Tensor", "2.4", False),  # the top level is not listed whole
        ("", "set_device", "2.4", True),
        ("", "set_device", "2.5", False),
        ("context", "set_device", "2.7", True),
        ("context", "os", "2.7", False),
        ("context", "_context", "2.7", False),
        ("context", "set_offload_context", "2.7.0", False),
        ("context", "set_offload_context", "2.7.1", True),
        ("context.ParallelMode", "DATA_PARALEL", "2.4", True),
        ("runtime", "set_memroy", "2.7", True),
        ("runtime", "set_memory", "2.4", True),
        ("runtime", "Stream", "2.7", False),
        ("nn", "Anything", "2.7", False),
    ],
)
def test_a_name_is_lacking_only_where_that_is_certain(
    module: str, name: str, profile: str, lacking: bool
) -> None:
    assert names.lacks(module, name, profile) is lacking


def test_a_name_has_its_path_value_and_releases() -> None:
    assert names.members("", "2.7")["set_memory"].path == "runtime.set_memory"
    assert names.members("context", "2.7")["set_context"].path == "set_context"
    assert names.members("context", "2.7")["LAX"].value == 2
    assert names.profiles_with("runtime", "set_device_limit") == ("2.8.0", "2.9.0", "2.10")


def test_each_entry_is_well_formed_and_leads_to_a_listed_name() -> None:
    for module, listed in names.modules().items():
        for name in listed:
            assert name.kind in get_args(names.Kind)
            assert name.left_out in (None, *names.LEFT_OUT)
            if name.kind == "module" and module.startswith("device_context"):
                assert f"{module}.{name.name}" in names.modules()
            if name.home:
                assert all(name.name in names.members(name.home, each) for each in name.releases.profiles())
        for profile in PROFILES:
            assert len(names.members(module, profile)) == sum(profile in name.releases for name in listed)


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_the_schemas_have_no_public_function_that_upstream_lacks(profile: str) -> None:
    listed = {name.path for module in names.modules() for name in names.members(module, profile).values()}
    public = (
        name for name, key in api.functions(profile).items() if not ("._" in name or key.is_of_a_method)
    )
    assert set(public) <= listed


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_every_public_function_has_a_case_or_a_reason(profile: str) -> None:
    assert functions.uncovered(profile, suite.build(profile)) == []


def test_a_function_without_a_case_is_found() -> None:
    cases = [case for case in suite.build("2.7") if "launch_capture" not in str(case.steps)]
    assert functions.uncovered("2.7", cases) == ["runtime.set_kernel_launch_capture"]
    assert "parallel.Layout" in functions.left_out("2.7")


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_the_reference_has_each_name_that_is_not_left_out(profile: str) -> None:
    with standin(profile) as ms:
        for module in filter(None, names.modules()):
            for name in names.members(module, profile).values():
                if name.kind in ("function", "class", "constant") and not name.left_out:
                    found = operator.attrgetter(f"{module}.{name.name}")(ms)
                    assert name.kind != "constant" or found == name.value
