"""Citations of upstream, as far as they can be checked without its source, and the tool for the rest."""

import subprocess

import pytest
from tools.evidence.citations import Citation, citations, problem_in_itself, problem_upstream
from tools.upstream import Upstream

from msconform.contract import api

TAGGED = "mindspore/python/mindspore/context.py"
BUILT = "mindspore/context.py"


def test_every_rule_and_key_cites_a_release_in_which_it_holds():
    found = {each.owner: problem_in_itself(each) for each in citations()}
    assert len(found) > 500
    assert {owner: problem for owner, problem in found.items() if problem} == {}


def test_a_key_does_not_inherit_a_source_that_is_older_than_itself():
    key = api.keys("2.7")["set_auto_parallel_context.parallel_optimizer_config.optimizer_level"]
    assert (key.source["tag"], key.parent.source["tag"]) == ("v2.6.0", "v2.4.0")


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ({"tag": "v2.4.0", "file": TAGGED}, "does not hold in v2.4.0"),
        ({"tag": "v2.6.7", "file": TAGGED}, "does not hold in v2.6.7"),
        ({"build": "2.7.2", "file": TAGGED}, "a build does not"),
        ({"tag": "v2.6.0", "file": BUILT}, "under mindspore/python/"),
        ({"tag": "v2.6.0"}, "no release and file"),
    ],
)
def test_a_wrong_citation_is_found(source, problem):
    assert problem in problem_in_itself(Citation("rule", source, ("2.6", "2.7")))


def test_the_tool_looks_for_the_file_the_symbol_and_the_key(tmp_path):
    for path in (tmp_path / TAGGED, tmp_path / "2.7.2" / BUILT):
        path.parent.mkdir(parents=True)
        path.write_text("def set_context(mode):\n    elsewhere()\n")
    git = ["git", "-C", str(tmp_path), "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for command in (["init", "-q"], ["add", TAGGED], ["commit", "-qm", "a"], ["tag", "v2.6.0"]):
        subprocess.run([*git, *command], check=True)
    upstream = Upstream(tmp_path, tmp_path)
    for source in ({"tag": "v2.6.0", "file": TAGGED}, {"build": "2.7.2", "file": BUILT}):

        def problem(key="mode", source=source, **more):
            return problem_upstream(Citation("rule", {**source, **more}, (), key), upstream)

        assert problem(symbol="set_context") is None
        assert "there is no" in problem(file="other.py")
        assert "does not define" in problem(symbol="elsewhere")
        assert "does not mention" in problem(key="mod")
