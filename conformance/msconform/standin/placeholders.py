"""Objects that take the place of whatever is not there, and accept almost any use."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from types import FunctionType
from typing import Any, Callable, TypeVar

from .callers import is_decorating, starred_names, wanted_items

T = TypeVar("T")

_MARK = re.compile(r"<placeholder ([^<>]*)>", re.IGNORECASE)
_MAX_PATH = 200
_EXCEPTIONS = ("Error", "Exception", "Warning")
_VERSION = "999.0.0"  # passes a script's check for a recent one
_COMPILERS = ("jit", "ms_function")  # decorators that are often called as functions too
_BINARY = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor"
_OTHER = "lt le gt ge neg pos abs invert round floor ceil trunc getitem enter next array_ufunc array_function"


class Listener:
    """Hears how placeholders are used, and answers where Python needs a real value. The dry run has one."""

    def guess(self, path: str, usual: T) -> T:
        """Python needs a real answer from a placeholder."""
        return usual

    def looked_up(self, path: str, name: str) -> None:
        """A placeholder has every attribute, which is a guess if the script is asking whether it has."""

    def converted(self, path: str) -> None:
        """Its text, hash or class is asked for, in which nothing shows that they are not real."""

    def computed(self, path: str) -> None:
        """It is an operand of arithmetic or of a comparison, or it is indexed."""

    def called(self, path: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        pass

    def iterated(self, path: str) -> None:
        pass

    def built(self, kind: type) -> None:
        """An object is made of a class that derives from a placeholder."""

    def lacked(self, name: str, cause: str) -> None:
        """A name was asked for that this release does not have."""

    #: Why the release lacks an attribute of a placeholder, if it certainly does.
    why_absent: Callable[[str], str | None] = staticmethod(lambda path: None)


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class Placeholder:
    """Its attributes, items and results are placeholders too. Its path says how it was reached."""

    __slots__ = ("__children", "__dict__", "__listener", "__path", "__weakref__")
    __path: str
    __listener: Listener
    __children: dict[str, Any]

    def __new__(cls, path: str, listener: Listener) -> Placeholder:
        self = super().__new__(cls)
        self.__path = path if len(path) <= _MAX_PATH else f"{path[:100]}...{path[-50:]}"
        self.__listener, self.__children = listener, {}
        return self

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Does nothing, because ``nn.Cell.__init__(self)`` comes here too."""

    def __child(self, step: str) -> Any:
        if step not in self.__children:
            self.__children[step] = (
                type(step[1:], (Warning if step.endswith("Warning") else Exception,), {})
                if step.endswith(_EXCEPTIONS)
                else Placeholder(self.__path + step, self.__listener)
            )
        return self.__children[step]

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            names = starred_names(sys._getframe(1))
            return [each for each in names if not self.__listener.why_absent(f"{self.__path}.{each}")]
        if name in ("__name__", "__qualname__"):
            return self.__path.rpartition(".")[2]
        if name in ("__file__", "__version__"):
            return repr(self) if name == "__file__" else self.__listener.guess(self.__path, _VERSION)
        if _is_special(name):
            raise AttributeError(f"{self!r} has no attribute {name!r}")
        if cause := self.__listener.why_absent(f"{self.__path}.{name}"):
            self.__listener.lacked(f"{self.__path}.{name}", cause)
            raise AttributeError(cause)
        self.__listener.looked_up(self.__path, name)
        return self.__child(f".{name}")

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self.__listener.called(self.__path, args, kwargs)
        wraps = len(args) == 1 and not kwargs and isinstance(args[0], (FunctionType, type))
        if wraps and (self.__name__ in _COMPILERS or is_decorating(sys._getframe(1), args[0])):
            return args[0]
        return Placeholder(f"{self.__path}()", self.__listener)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        instance = Placeholder(f"{self.__path}()", self.__listener)
        return (type(self.__name__, (_Base,), {"_placeholder": instance}),)

    def __instancecheck__(self, value: object) -> bool:
        if isinstance(value, Placeholder):
            return self.__listener.guess(self.__path, True)
        return self.__subclasscheck__(type(value))

    def __subclasscheck__(self, kind: type) -> bool:
        if not (isinstance(kind, type) and issubclass(kind, _Base)):
            return False
        same = any(base.__name__ == self.__name__ for base in kind.__mro__)
        return same or self.__listener.guess(self.__path, False)

    def __iter__(self) -> Iterator[Any]:
        if (count := wanted_items(sys._getframe(1))) is None:
            self.__listener.iterated(self.__path)
            count = 0 if self.__path.endswith(".keys()") else 1  # ``**placeholder`` must not bring a key
            count = self.__listener.guess(self.__path, count)
        return iter([repr(self) if self.__path.endswith(".keys()") else self.__child("[]")] * count)

    def __bool__(self) -> bool:
        return self.__listener.guess(self.__path, True)

    def __contains__(self, item: object) -> bool:
        return self.__listener.guess(self.__path, False)

    def __eq__(self, other: object) -> bool:
        self.__listener.computed(self.__path)
        return self is other or self.__listener.guess(self.__path, False)

    def __ne__(self, other: object) -> bool:
        return self is not other and self.__listener.guess(self.__path, True)

    def __hash__(self) -> int:
        self.__listener.converted(self.__path)
        return object.__hash__(self)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks for this before it says no."""
        self.__listener.converted(self.__path)
        return Placeholder

    def __index__(self) -> int:
        return self.__listener.guess(self.__path, 1)

    __len__ = __index__

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        return sys.modules["numpy"].array([float(self)])

    def __repr__(self) -> str:
        self.__listener.converted(self.__path)
        return f"<placeholder {self.__path}>"

    __fspath__ = __repr__

    def __format__(self, spec: str) -> str:
        """As a number it is kept short, since several may go into one file name."""
        self.__listener.converted(self.__path)
        return f"<placeholder {self.__name__ if spec else self.__path}>"

    def __deepcopy__(self, memo: object = None) -> Placeholder:
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (repr(self),)

    def __exit__(self, *args: object) -> None:
        pass

    __setitem__ = __delitem__ = __exit__


def _derived(self: Placeholder, /, *args: object, **kwargs: object) -> Any:
    """A new placeholder, which is not known to equal this one."""
    self._Placeholder__listener.computed(self._Placeholder__path)
    return Placeholder(self._Placeholder__path, self._Placeholder__listener)


for _name in (*_BINARY.split(), *(f"r{name}" for name in _BINARY.split()), *_OTHER.split()):
    setattr(Placeholder, f"__{_name}__", _derived)


class _Base:
    """What a class derives from when its base is a placeholder. Its instances fall back on `_placeholder`."""

    _placeholder: Any

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        cls._placeholder._Placeholder__listener.built(cls)
        following = super().__new__
        return following(cls) if following is object.__new__ else following(cls, *args, **kwargs)

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        pass

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        """``super().method()`` does not consult `__getattr__`, so give the base each overridden method."""
        base = next(each for each in cls.__mro__ if "_placeholder" in vars(each))
        for name, method in list(vars(cls).items()) if base is not cls else ():
            overrides = isinstance(method, FunctionType) and {"super", name} <= {*method.__code__.co_names}
            if overrides and not any(name in vars(each) for each in cls.__mro__[1:]):
                setattr(base, name, getattr(base._placeholder, name.strip("_")))  # type: ignore[attr-defined]

    def __getattr__(self, name: str) -> Any:
        if _is_special(name):
            raise AttributeError(name)
        return getattr(self._placeholder, name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._placeholder(*args, **kwargs)

    def __getitem__(self, key: object) -> Any:
        return self._placeholder[key]

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __iter__(self) -> Any:
        return iter(self._placeholder)


def is_placeholder(value: object) -> bool:
    """Unlike `isinstance`, this does not wake an object that loads lazily."""
    return type(value) is Placeholder


def found_in(value: object, depth: int = 10) -> str | None:
    """The path of a placeholder that is this value, is inside it, or was formatted into its text."""
    if issubclass(type(value), _Base):
        value = value._placeholder  # type: ignore[attr-defined]
    if is_placeholder(value):
        value = repr(value)
    if isinstance(value, str):
        return match[1] if (match := _MARK.search(value)) else None
    if depth and isinstance(value, (list, tuple, set, dict)):
        parts = dict.items(value) if isinstance(value, dict) else value
        return next(filter(None, (found_in(part, depth - 1) for part in parts)), None)
    return None
