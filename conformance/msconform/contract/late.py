"""What a setting does when it comes after the backend has started."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .keys import Key


class Late(NamedTuple):
    """One consequence. A TypeError is for another value than the one in force, and the rest for any call."""

    devices: tuple[str, ...]  # one of these has started
    outcome: Literal["TypeError", "RuntimeError", "warning"]
    same_device: bool  # only if the call is for the device that has started
    after_init: bool  # whether communication.init() is enough; a first operator always is
    unless: tuple[str, ...]  # it is not certain if one of these functions or keys came before the start


def consequences(key: Key) -> tuple[Late, ...]:
    """What a function or key does when it comes late. Empty if it is taken in silence."""
    return tuple(
        Late(
            tuple(entry["devices"]),
            entry["outcome"],
            entry.get("same-device", False),
            entry.get("after-init", True),
            tuple(entry.get("unless", ())),
        )
        for entry in key.schema.get("x-late", ())
    )


def missed_on(key: Key) -> tuple[str, ...]:
    """The devices on which it is taken in silence once they have started, and does not act."""
    return () if consequences(key) else tuple(key.schema.get("x-read-at-start", ()))
