"""A conformance suite for MindSpore's context API."""

__version__ = "0.3.0"
