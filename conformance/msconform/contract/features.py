"""What a case needs of a worker. docs/protocol.md describes each feature and hook."""

from __future__ import annotations

from collections.abc import Iterator

from .steps import Step

NATIVE_DEVICE = "native-device"
#: These hooks say how far a simulated device reaches. A real device needs neither.
DEVICE_HOOKS = frozenset({NATIVE_DEVICE, "device-functions"})
#: A worker that says nothing is taken to support these.
ASSUMED = frozenset({"look-up", "then", "setenv", "thread", "import", "warnings", "env", "files"})


def features_of(step: Step) -> Iterator[str]:
    message = step.message
    yield from (
        name for name in ("then", "setenv", "replace", "cd", "thread", "subclasses") if name in message
    )
    yield from message.get("watch", ())
    needs = {
        "arguments": "empty" in message,
        "look-up": step.call and step.call.args is None,
        "import": step.kind == "import"
        and (step.expected.env or step.expected.files or step.expected.warns or step.expected.raises),
        "warnings": step.expected.warns or step.expected.deprecates,
        "env": step.expected.env,
        "files": step.expected.files,
    }
    yield from (name for name, needed in needs.items() if needed)
