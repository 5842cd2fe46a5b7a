"""``msconform schema``: a plain JSON Schema of one profile."""

from __future__ import annotations

import argparse
import json

from ..contract import api, plain_schema
from ..contract.releases import DEFAULT_PROFILE
from ..errors import UsageError
from ..lookup.layout import profile_for
from ..text import near_misses

_LIMITS = (
    "This schema is only approximate; msconform check sees more. Editors read a bare ON or OFF in YAML as"
    " text and pass it, while PyYAML makes it a bool, which MindSpore refuses. The schema takes 1.0 for an"
    " int and a list for a tuple, which MindSpore does not. It refuses what MindSpore only converts, such as"
    " true for 1, and it checks the keys that MindSpore skips on another device. It knows nothing of files,"
    " of the order of a list, or of earlier calls."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _LIMITS
    parser.add_argument("--profile", metavar="P", default=DEFAULT_PROFILE, help="default: %(default)s")
    parser.add_argument(
        "name",
        nargs="?",
        metavar="KEY",
        help="a function or key, such as set_context.ascend_config (default: a config with"
        " context, parallel and parallel_context sections)",
    )


def main(arguments: argparse.Namespace) -> int:
    profile = profile_for(arguments.profile)
    keys = api.keys(profile)
    if arguments.name is None:
        schema = plain_schema.of_config(profile)
    elif arguments.name in keys:
        schema = plain_schema.of_key(keys[arguments.name], profile)
    else:
        close = [name for name in keys if name.endswith(f".{arguments.name}")]
        close = close or near_misses(arguments.name, keys)
        advice = f"; did you mean {close[0]}?" if close else ""
        raise UsageError(f"profile {profile} has no function or key {arguments.name!r}{advice}")
    print(json.dumps({**schema, "$comment": _LIMITS}, indent=2))
    return 0
