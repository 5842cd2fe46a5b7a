"""The modules of one release and their names, as far as its text shows them."""

from __future__ import annotations

import importlib.util
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from . import sources
from .sources import Source

_NOT_READ = Source(is_open=True)


@dataclass
class Names:
    sure: dict[str, tuple[str, str]] = field(
        default_factory=dict
    )  # with the module and name that it came from
    maybe: set[str] = field(default_factory=set)
    is_open: bool = False  # it may have any other name too


class Release:
    """`texts` are by module, and that of a package has the name ``PACKAGE.__init__``.

    `built` are the modules that only a build makes, and that the release may therefore have without a text.
    """

    def __init__(self, texts: Mapping[str, str], built: Collection[str]) -> None:
        self.built = built
        self.packages = {name.rsplit(".", up)[0] for name in texts for up in range(1, name.count(".") + 1)}
        self.sources = dict.fromkeys(self.packages, Source())
        self.sources.update(
            {name.removesuffix(".__init__"): sources.read(text) for name, text in texts.items()}
        )
        self._below: dict[str, set[str]] = defaultdict(set)
        for name in self.sources:
            self._below[name.rpartition(".")[0]].add(name.rpartition(".")[2])
        #: By module, the names that the release itself imports from it. Of a native one, no more is known.
        self.imported: dict[str, set[str]] = defaultdict(set)
        for module, source in self.sources.items():
            for home, name in filter(None, source.bound.values()):
                self.imported[self._absolute(home, module)].add(name)
        self._names: dict[str, Names] = {}

    def _absolute(self, home: str, importer: str) -> str:
        package = importer if importer in self.packages else importer.rpartition(".")[0]
        try:
            return importlib.util.resolve_name(home, package)
        except ImportError:
            return home

    def exported(self, module: str, seen: tuple[str, ...] = ()) -> list[str] | None:
        """Its ``__all__``, with ``?`` for what cannot be read."""
        source, found = self.sources.get(module, _NOT_READ), []
        for name in source.exported or ():
            if name.endswith(".__all__") and module not in seen:
                other = name.removesuffix(".__all__")
                home, own = source.bound.get(other) or (module, other)
                found += self.exported(f"{self._absolute(home, module)}.{own}", (*seen, module)) or ["?"]
            else:
                found.append(name)
        return None if source.exported is None else found

    def _take_all_of(self, home: str, names: Names) -> None:
        theirs, listed = self.names(home), self.exported(home)
        if listed is None:
            names.sure.update({name: (home, name) for name in theirs.sure if name[0] != "_"})
        else:
            names.sure.update({name: (home, name) for name in listed if name != "?"})
        if listed is None or "?" in listed:
            names.maybe.update(theirs.sure, theirs.maybe)
            names.is_open |= theirs.is_open

    def names(self, module: str) -> Names:
        """A submodule counts as a name of its package."""
        if module not in self._names:
            source = self.sources.get(module, _NOT_READ)
            names = self._names[module] = Names(is_open=source.is_open)
            names.sure.update({name: (module, name) for name in (*self._below[module], *source.bound)})
            for home in source.stars:
                self._take_all_of(self._absolute(home, module), names)
            for name, origin in source.bound.items():
                names.sure[name] = (
                    (self._absolute(origin[0], module), origin[1]) if origin else (module, name)
                )
            if names.is_open:
                names.sure.update(
                    {name: (module, name) for name in self.imported[module] - names.sure.keys()}
                )
        return self._names[module]

    def has_module(self, module: str) -> bool | None:
        if module in self.sources or (module in self.built and self.imported.get(module)):
            return True
        return None if module in self.built or self.imported.get(module) else False

    def has(self, module: str, name: str) -> bool | None:
        names, as_a_module = self.names(module), self.has_module(f"{module}.{name}")
        if name in names.sure or as_a_module:
            return True
        return None if names.is_open or name in names.maybe or as_a_module is None else False

    def advice(self, module: str, name: str) -> list[str]:
        """What the definition of a name says to use instead."""
        visited = set()
        while (module, name) not in visited:
            visited.add((module, name))
            module, name = self.names(module).sure.get(name, (module, name))
        return self.sources.get(module, _NOT_READ).advice.get(name, [])
