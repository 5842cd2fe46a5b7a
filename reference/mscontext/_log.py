"""The one logger that every warning goes to."""

import logging

logger = logging.getLogger("mscontext")


def deprecated(name: str, replacement: str = "") -> None:
    """Log a deprecation notice. No other record of this package uses the word."""
    logger.warning("%s is deprecated.%s", name, replacement and f" Use {replacement} instead.")
