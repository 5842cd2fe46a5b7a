"""msconform spec, and the details of a key that it shares with explain."""

import dataclasses
import functools
import re

import pytest
from tests.support import ROOT, msconform

from msconform.contract import api, rules, variables
from msconform.lookup import details

#: Keywords that state nothing about what a call does, or that the page shows apart from the details.
SILENT = re.compile(
    r"x-case-.*|description|examples|properties|x-(since|before|source|absent|elsewhere|read-keys)"
)


@functools.cache
def page(*arguments):
    finished = msconform("spec", *arguments)
    assert finished.code == 0, finished.err
    return finished.out


def entry(text, name):
    return text.partition(f"# {name}\n")[2].partition("\n##")[0]


def test_the_stored_page_is_current():
    stored = (ROOT / "docs" / "spec.md").read_text(encoding="utf-8")
    assert (stored == page()) is True, "run tox -e reports"


def test_it_has_every_key_rule_and_variable_of_its_release():
    headings = set(re.findall(r"^#+ (.*)", page().replace("\\", ""), re.MULTILINE))
    assert {name for name, key in api.keys("2.4").items() if not key.is_left_out} <= headings
    for written in rules.load():
        assert (written.rule.id in headings) == bool(written.cases("2.4", "exact"))
    listed = (name for name, each in variables.of("2.4").items() if "2.4" in each.listed_in)
    assert [name for name in listed if f"`{name}`: " not in page()] == []


def test_every_link_leads_to_one_heading():
    prose = re.sub(r"(?s)```.*?```", "", page())
    anchors = [
        re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", prose)
    ]
    assert [link for link in set(re.findall(r"\]\(#(.*?)\)", prose)) if anchors.count(link) != 1] == []


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        (
            "set_context.mode",
            ["int; bool: converted to int first; None: raises ValueError", "0, 1; else ValueError"],
        ),
        ("set_context.max_device_memory", ["GB$`", "rounded to 32 bits", "Ascend and GPU", "has been read"]),
        ("set_context.deterministic", ['"ON" sets HCCL_DETERMINISTIC to "true"', "(#deterministicon-sets"]),
        ("set_context.runtime_num_threads", [r"\<int from 1 to 30>"]),
        ("set_auto_parallel_context.comm_fusion.allreduce", ['if mode is "size", config: at least 0']),
        ("graphs-path.creates-the-folder", ["set_context(save_graphs_path=", "(dir 0700)"]),
    ],
)
def test_an_entry(name, facts):
    assert [fact for fact in facts if fact not in entry(page(), name)] == []


def test_another_release_and_level():
    later = page("--profile", "2.7", "--level", "exact")
    assert ("## set_device\n" in later, "## set_device\n" in page()) == (True, False)
    assert "logs a notice that names device_id, set_device" in entry(later, "set_context.device_id")
    assert ["```" in entry(each, "calls.no-rollback") for each in (later, page())] == [True, False]


def without_one_keyword(schema):
    """Copies of a schema that each lack one keyword, at any depth short of the keys below it."""
    for keyword, value in schema.items():
        if (
            keyword in ("allOf", "items", "then", "additionalProperties", "propertyNames")
            and value is not False
        ):
            for index, part in enumerate(value if keyword == "allOf" else [value]):
                for path, less in without_one_keyword(part) if isinstance(part, dict) else ():
                    changed = [*value[:index], less, *value[index + 1 :]] if keyword == "allOf" else less
                    yield f"{keyword}/{path}", {**schema, keyword: changed}
        elif not SILENT.fullmatch(keyword) and keyword != "if":
            yield keyword, {name: each for name, each in schema.items() if name != keyword}


@pytest.mark.parametrize("profile", ["1.10", "2.4", "2.10"])
def test_every_keyword_of_the_schemas_shows_in_the_details_of_some_key(profile):
    used, shown = set(), set()
    for key in api.keys(profile).values():
        whole = details.of_key(key, profile)
        for path, less in without_one_keyword(key.schema) if not key.is_left_out else ():
            used.add(path)
            if path not in shown and details.of_key(dataclasses.replace(key, schema=less), profile) != whole:
                shown.add(path)
    assert used - shown == set()
