"""Put an HTML page together from the parts in ``page/``. It needs no other file and can make no request."""

from __future__ import annotations

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Union

from ..text import counted, one_line, printable
from ..worker.wire import shortened

Tree = Union[str, Sequence["Tree"]]

_PAGE = Path(__file__).with_name("page")
_STYLES = ("outcomes", "page", "tables", "detail")


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _script(modules: Sequence[str]) -> str:
    """The modules as one, since an inline script cannot import another."""
    joined = "\n".join(_read(f"{name}.js") for name in ("pool", "parts", *modules))
    return re.sub(r"^import .*;\n|^export ", "", joined, flags=re.MULTILINE)


def _allow(text: str) -> str:
    """What a Content Security Policy must list to allow an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def pack(whole: Tree) -> str:
    """The data as compressed JSON in base64, in which nothing can end the script element that holds it.

    Most of it repeats, so it is a pool in which each text and each list stands once. A list holds the
    positions of its members, which come before it, and the last entry is the whole.
    """
    positions: dict[str | tuple[int, ...], int] = {}

    def add(tree: Tree) -> int:
        entry = tree if isinstance(tree, str) else tuple(map(add, tree))
        return positions.setdefault(entry, len(positions))

    add(whole)
    pool = [printable(entry) if isinstance(entry, str) else entry for entry in positions]
    return base64.b64encode(zlib.compress(json.dumps(pool, separators=(",", ":")).encode())).decode()


def render(template: str, modules: Sequence[str], data: Tree, own_style: str = "", **values: Any) -> str:
    """Each of ``modules`` comes after those that it imports."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(text=one_line, number="{:,}".format, counted=counted, shortened=shortened)
    style = "\n".join(_read(f"{name}.css") for name in (*_STYLES, own_style) if name)
    script = _script(modules)
    policy = f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}; img-src data:;"
    return environment.get_template(template).render(
        policy=f"{policy} base-uri 'none'; form-action 'none'",
        style=style,
        script=script,
        data=pack(data),
        **values,
    )
