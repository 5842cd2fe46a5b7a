"""The one logger that every warning goes to."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logging import Logger


def logger() -> Logger:
    import logging  # on first use: it is the slowest of this package's imports

    return logging.getLogger("mscontext")


def deprecated(name: str, replacement: str = "") -> None:
    """Log a deprecation notice. No other record of this package uses the word."""
    logger().warning("%s is deprecated.%s", name, replacement and f" Use {replacement} instead.")
