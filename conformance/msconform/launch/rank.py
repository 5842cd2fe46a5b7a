"""Where one process stands in its job."""

from __future__ import annotations

from typing import NamedTuple

CARDS_PER_SERVER = 8  # where nothing says how many


class Rank(NamedTuple):
    number: int = 0
    local: int = 0  # its number on its server
    local_size: int = 1
    size: int = 1

    @classmethod
    def of(cls, number: int, size: int, per_server: int = CARDS_PER_SERVER) -> Rank:
        local = number % per_server
        return cls(number, local, min(per_server, size - (number - local)), size)
