"""Judge the literal key of a getter that has no schema of its own.

Such getters also answer for undocumented names that no schema lists. So a name is refused only where the
schemas show the mistake: it is another getter's, another release's, or a slip of the pen away from a key.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..contract import api
from ..contract.releases import PROFILES
from . import advice, catalogue
from .model import ERROR, CallSite, Finding


def findings(call: CallSite, profile: str) -> Iterator[Finding]:
    node = next(iter((*call.positional, *call.keywords.children())), None)
    if not node or not isinstance(name := node.value, str):
        return
    setter = catalogue.getters()[call.name]
    readable = catalogue.readable(profile)
    own = readable.get(call.name, frozenset())
    keys = [
        key for key in catalogue.every_key().values() if key.function == setter and key.path[-1:] == (name,)
    ]
    if name in own or any(key.name in api.keys(profile) for key in keys):
        return
    cause = f"{call.name} has no key {advice.shown(name)}"
    others = [getter for getter, names in readable.items() if name in names]
    if keys:
        if any(name in catalogue.readable(other).get(call.name, ()) for other in PROFILES):
            yield Finding(node.place, ERROR, "other-release", cause, advice.releases(keys[0].name, profile))
    elif others:
        yield Finding(node.place, ERROR, "unknown-key", cause, f"read it with {others[0]}")
    elif (close := catalogue.nearest(name, own, 0.88)) and not name.endswith(f"_{close}"):  # as in _mode
        yield Finding(node.place, ERROR, "unknown-key", cause, f"did you mean {close}?")
