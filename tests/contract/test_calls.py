"""The call parser and the value encoding."""

import collections
import enum
import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from msconform.contract import calls
from msconform.contract.values import matches
from msconform.files import formats
from msconform.worker import wire


def values(texts, floats):
    scalars = st.none() | st.booleans() | st.integers(-(2**80), 2**80) | floats | texts
    return st.recursive(
        scalars,
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.lists(inner, max_size=3).map(tuple)
            | st.dictionaries(texts | st.integers() | st.booleans(), inner, max_size=3)
        ),
        max_leaves=8,
    )


ANY_TEXT = st.text(st.characters(exclude_categories=()))  # lone surrogates too
NO_PATH = ANY_TEXT.map(lambda text: "x" + text.replace("..", ""))
SEEDED = settings(max_examples=300, database=None, deadline=None)


@seed(1)
@SEEDED
@given(values(ANY_TEXT, st.floats()))
def test_a_value_survives_the_wire_with_its_types(value):
    data = json.loads(json.dumps(wire.encode(value), allow_nan=False))
    assert ascii(wire.decode(data)) == ascii(value)
    assert formats.violation("protocol#value", data) is None


@seed(2)
@SEEDED
@given(
    st.lists(values(NO_PATH, st.floats(allow_nan=False)), max_size=2),
    values(NO_PATH, st.floats(allow_nan=False)),
)
def test_a_written_call_parses_back(args, value):
    call = calls.parse(calls.write("a.b", *args, key=value))
    assert (call.function, repr(call.args), repr(call.kwargs)) == (
        "a.b",
        repr(tuple(args)),
        repr({"key": value}),
    )


@seed(3)
@SEEDED
@given(st.text(alphabet="abc_.()[]{},=:'\"1 -*\\\n\0"))
def test_any_text_is_a_call_or_a_value_error(text):
    try:
        call = calls.parse(text)
    except ValueError:
        return
    assert formats.violation("protocol#step", call.message) is None


@pytest.mark.parametrize(
    ("one", "other"), [(True, 1), (1, 1.0), ((1,), [1]), ({1: 0}, {True: 0}), ([0], [False])]
)
def test_equal_values_of_different_types_do_not_match(one, other):
    assert matches(one, one)
    assert not matches(one, wire.decode(wire.encode(other)))


def test_a_subclass_travels_as_its_base():
    mode = enum.IntEnum("Mode", {"GRAPH": 0}).GRAPH
    pair = collections.namedtuple("Pair", "target id")("CPU", mode)
    assert repr(wire.decode(wire.encode(collections.OrderedDict(a=pair)))) == "{'a': ('CPU', 0)}"


def test_a_chain_is_kept_link_by_link():
    assert calls.parse('f().g["k"]').message == {
        "function": "f",
        "args": [],
        "kwargs": [],
        "then": [{"attribute": "g"}, {"item": "k"}],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f(x)", "x is not a literal"),
        ("f(a=open('made-by-a-call', 'w'))", "is not a literal"),
        ("f(**{'a': 1})", r"\*\* is not allowed"),
        ("f(a=1, a=2)", "repeated"),
        ("f.__globals__", "not part of the API"),
        ("f(a={1})", "is not None, a bool"),
        ("1 + 1", "write a name or a call"),
        ("f(", "not Python"),
        ("f(" + "[" * 30 + "]" * 30 + ")", "too large"),
        ("f('" + "x" * 10_000 + "')", "longer than"),
        ("f(path='/etc')", "leave the case's folder"),
        ("f(a={'path': ['a/../../b']})", "leave the case's folder"),
        ("f(path='./../b')", "leave the case's folder"),
        ("f(path='../../b')", "leave the case's folder"),
        ("f(path='<cwd>/../b')", "leave the case's folder"),
        ("f(path='<cwd>-sibling')", "leave the case's folder"),
    ],
    ids=lambda text: text[:30],
)
def test_anything_but_a_literal_call_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        calls.parse(text)
