"""The one logger that every warning goes to."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logging import Handler, Logger

#: What the logging variables ask for; see `log_settings`. The levels run from 0 for debug to 4 for critical.
level = screen_level = 2
file_handler: Handler | None = None


def logger() -> Logger:
    import logging  # on first use: it is the slowest of this package's imports

    shared = logging.getLogger("mscontext")
    if level <= 2 and file_handler is None:
        return shared
    # The settings go on a logger that `logging` does not know, so they end with this copy of the package.
    own = logging.Logger("mscontext", 10 * (level + 1))
    own.parent = shared
    if file_handler:
        own.addHandler(file_handler)
        own.propagate = screen_level <= 2
    return own


def shows_warnings() -> bool:
    """Warnings are the only records that this package really makes, so the logger itself can tell."""
    return level <= 2 and logger().propagate


def deprecated(name: str, replacement: str = "") -> None:
    """Log a deprecation notice. No other record of this package uses the word."""
    logger().warning("%s is deprecated.%s", name, replacement and f" Use {replacement} instead.")
