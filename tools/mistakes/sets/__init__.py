"""Sets of mistakes that a model wrote without sight of the cases. Importing one registers its mistakes."""

from typing import NamedTuple

from . import from_the_docs, interactions_1, interactions_2, interactions_3

__all__ = ["FIRST_TRIES", "from_the_docs", "interactions_1", "interactions_2", "interactions_3"]


class FirstTry(NamedTuple):
    """How many of a set were caught before anyone had read it. That cannot be measured again."""

    by_the_cases: int
    with_the_fuzzer: int


FIRST_TRIES = {
    "interactions_1": FirstTry(29, 33),
    "interactions_2": FirstTry(33, 34),
    "interactions_3": FirstTry(40, 40),
}
