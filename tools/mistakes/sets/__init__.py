"""Sets of mistakes that a model wrote without sight of the cases. Importing one registers its mistakes."""

from . import from_the_docs, interactions_1, interactions_2, interactions_3

__all__ = ["from_the_docs", "interactions_1", "interactions_2", "interactions_3"]
