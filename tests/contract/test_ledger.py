"""The ledger of upstream's sentences, and the tool that splits them."""

from dataclasses import replace

import pytest
from tools.ledger import entries
from tools.ledger.__main__ import differences
from tools.ledger.entries import Entry
from tools.ledger.sentences import Sentence, of_docstring, of_variable_list

from msconform.contract import api
from msconform.contract.releases import resolve

DEFAULT = Entry("set_context.mode", "00000000", ("2.2.14", "2.4.0"), ["set_context.mode/default"])


def test_every_entry_names_what_exists_and_accounts_for_each_of_its_releases():
    assert [f"{each.name}: {problem}" for each in entries.load() for problem in each.problems()] == []


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"cases": [*DEFAULT.cases, "set_context.mode/gone"]}, "has the case set_context.mode/gone"),
        ({"cases": ["set_context.exec_order/default"]}, "nothing accounts for it in 2.2.14"),
        ({"erratum": "jobs.depth-is-limited"}, "has the erratum jobs.depth-is-limited"),
        ({"excuse": "too-hard"}, "too-hard is none of the reasons"),
    ],
)
def test_a_wrong_entry_is_found(changes, problem):
    assert list(DEFAULT.problems()) == []
    (found,) = replace(DEFAULT, **changes).problems()
    assert problem in found


@pytest.mark.parametrize("release", entries.RELEASES)
def test_each_documented_key_is_in_the_schemas(release):
    keys = api.keys(resolve(release)[0])
    places = {each.place for each in entries.load() if release in each.releases}
    setters = {name for name, key in keys.items() if not key.path}
    assert len(own := {place for place in places if place.rpartition(".")[0] in setters}) > 60
    assert {place for place in own if place not in keys and not place.endswith(".attr_key")} == set()


def test_a_docstring_is_split_by_key_and_sentence():
    docstring = """
        Paint the shed, e.g. in spring. It dries in 1.5 days.

        Args:
            colour (str): The paint. Default: ``"red"`` .

                - "blue": Costs more.
            coats (int): How many.

        Raises:
            TypeError: If `coats` is
                no int.
            ValueError: If it rains.

        Examples:
            >>> import shed
            >>> paint(coats=2)
        """
    assert list(of_docstring("paint", docstring, {"paint"})) == [
        ("paint", "Paint the shed, e.g. in spring."),
        ("paint", "It dries in 1.5 days."),
        ("paint.colour", "Type: str"),
        ("paint.colour", "The paint."),
        ("paint.colour", 'Default: "red" .'),
        ("paint.colour.blue", "Costs more."),
        ("paint.coats", "Type: int"),
        ("paint.coats", "How many."),
        ("paint", "TypeError: If coats is no int."),
        ("paint", "ValueError: If it rains."),
        ("paint", "Example: paint(coats=2)"),
    ]


def test_a_list_of_variables_is_split_by_row():
    table = (
        "   * - SHED\n     - Where it is.\n     - String\n     - A path.\n\n       Default: here\n     -\n"
    )
    texts = ["Where it is.", "Type: String", "A path.", "Default: here"]
    assert list(of_variable_list(table)) == [("SHED", text) for text in texts]


def test_a_digest_changes_with_the_words_alone():
    same, other = ('Default: "red" .', "default: 'red'"), "Default: blue"
    digests = [Sentence("paint", text).digest for text in (*same, other)]
    assert digests[0] == digests[1] != digests[2]


def test_the_tool_lists_what_a_release_adds_and_drops():
    old, new = Sentence("paint", "It dries."), Sentence("paint", "It peels.")
    ledger = [Entry("paint", old.digest, ("2.10.0",), excuse="speed")]
    assert list(differences("2.10.0", [old], ledger)) == []
    assert list(differences("2.11.0", [old, new], ledger)) == [
        f"2.11.0: no entry for paint {new.digest}: It peels."
    ]
    assert list(differences("2.10.0", [], ledger)) == [f"2.10.0: no sentence for paint {old.digest}"]
