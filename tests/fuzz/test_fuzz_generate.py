"""What the generated sequences reach, and what they never do."""

import itertools

import pytest

from msconform.contract import api, suite
from msconform.engine.capabilities import Capabilities
from msconform.fuzz.corpus import Corpus
from msconform.fuzz.generate import sequences

PROFILE = "2.6"
CPU = frozenset({"CPU"})
ACCELERATORS = frozenset({"GPU", "Ascend"})


@pytest.fixture(scope="module")
def corpus():
    return Corpus(PROFILE, suite.build(PROFILE))


def generate(corpus, offer, number):
    stream = sequences(corpus, lambda sequence: not offer.obstacle(sequence.case(PROFILE)), 1)
    found = list(itertools.islice(stream, number))
    stream.close()
    assert not any(offer.obstacle(sequence.case(PROFILE)) for sequence in found)
    return found


def test_sequences_reach_past_the_schemas_and_keep_within_bounds(corpus):
    found = generate(corpus, Capabilities(CPU, ACCELERATORS, frozenset(), CPU), 400)
    actions = [action for sequence in found for action in sequence.actions]
    settings = [setting for action in actions for setting in action.settings().items()]
    keys = api.keys(PROFILE)
    used = [(keys[name], v) for path, v in settings if (name := ".".join(map(str, path))) in keys]
    for_integers = [value for key, value in used if key.schema.get("type") == "integer"]
    assert {type(value) for value in for_integers} >= {type(None), bool, int, float, str, list}
    assert any(type(value) is int and value >= 2**63 for value in for_integers)
    assert any(len(action.arguments) > 2 for action in actions)
    assert any(action.function.startswith("reset_") for action in actions)
    assert any(action.setenv for action in actions)
    assert {sequence.target for sequence in found} == CPU | ACCELERATORS
    assert len({key.name for key, _ in used}) > 0.9 * sum(len(path) > 1 for path in corpus.keys)

    with_format_mode = [each for each in found if "MS_ENABLE_FORMAT_MODE" in str(each.data())]
    assert {sequence.devices for sequence in with_format_mode} == {CPU}  # simulated ones do not read it
    assert not any(key.is_left_out for key, _ in used)
    assert not any("affinity" in action.function for action in actions)
    assert not any("hook" in step for sequence in found for step in sequence.data()["steps"])


def test_a_device_that_cannot_be_absent_is_named_only_where_it_is_present(corpus):
    offer = Capabilities(CPU | {"GPU"}, frozenset(), frozenset(), CPU | {"GPU"})
    found = generate(corpus, offer, 100)
    assert {sequence.target for sequence in found} == {"CPU", "GPU"}
