"""A stand-in for MindSpore in its users' tests. Only `fixture` needs pytest."""

from .loader import standin

__all__ = ["standin"]

pytest_plugins = ["msconform.standin.fixture"]
