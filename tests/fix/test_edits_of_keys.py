"""The edits that a check may attach to a finding, tried through checks that exist only here."""

import pytest

from msconform.check import registry
from msconform.check.edits.keys import remove_key, rename_key, replace_value
from msconform.check.events import Call
from msconform.check.findings import NOTE, Finding

HEAD = "import mindspore as ms\n"
KEY = ["check_bprop"]


def remove(call, job):
    return remove_key(call, KEY, job)


def turn_off(call, job):
    return replace_value(call, KEY, False, job)


def rename(call, job):
    return rename_key(call, KEY, "reserve_class_name_in_scope")


#: The format of findings lists the codes, so these checks borrow theirs.
CODES = {remove: "ignored", turn_off: "bad-value", rename: "deprecated"}


@pytest.fixture
def with_checks(monkeypatch):
    """Leaves only the given edits, each as a check that reports every check_bprop that is on."""

    def as_check(edit):
        def run(call, job):
            node = call.keywords.at(*KEY)
            if node and node.value is True:
                yield Finding(node.span, NOTE, "it is on", "change it", fix=edit(call, job))

        return registry.Check(CODES[edit], "", Call, run, (), registry.script(""), registry.calls_the_api)

    return lambda *edits: monkeypatch.setattr(
        registry, "checks", lambda: {check.code: check for check in map(as_check, edits)}
    )


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (remove, "ms.set_context(mode=0, check_bprop=True)\n", "ms.set_context(mode=0)\n"),
        (remove, "ms.set_context(check_bprop=True)\nx = 1\n", "x = 1\n"),
        (remove, "if x:\n    ms.set_context(check_bprop=True)\n", "if x:\n    pass\n"),
        (turn_off, "ms.set_context(check_bprop=True)\n", "ms.set_context(check_bprop=False)\n"),
        (rename, "ms.set_context(check_bprop=True)\n", "ms.set_context(reserve_class_name_in_scope=True)\n"),
    ],
)
def test_an_edit(project, with_checks, edit, old, new):
    with_checks(edit)
    assert project.fixed(HEAD + old) == HEAD + new


@pytest.mark.parametrize("edit", [remove, turn_off, rename])
def test_a_key_from_a_dict_of_options_is_reported_and_left(project, with_checks, edit):
    with_checks(edit)
    text = HEAD + 'options = {"check_bprop": True}\nms.set_context(**options)\n'
    assert project.fixed(text) == text
    assert len(project.check("train.py")["findings"]) == 1


def test_fixes_that_contradict_each_other_are_both_withheld(project, with_checks):
    with_checks(remove, turn_off)
    text = HEAD + "ms.set_context(mode=0, check_bprop=True)\n"
    assert project.fixed(text) == text
    assert sorted(each["fix"] for each in project.check("train.py")["findings"]) == [
        "change it (not fixed, since bad-value would change it in another way)",
        "change it (not fixed, since ignored would change it in another way)",
    ]
