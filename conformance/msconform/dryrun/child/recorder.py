"""Stand between the script and the reference's functions, and write down each call."""

from __future__ import annotations

import contextlib
import functools
import importlib
import logging
import operator
import sys
import threading
from collections.abc import Iterable, Iterator
from typing import Any, Callable

from ...analysis.upcoming_settings import is_setter
from ...contract import DEVICES, api, late
from ...contract.releases import Range
from ...privacy import is_secret
from ...standin import environment, loader
from ...standin.modules import NAME
from ...standin.other_modules import MANAGEMENT
from ...standin.placeholders import found_in
from ...worker import wire
from ..records import INIT, Call
from .given_values import Arguments
from .journal import Journal, describe

Function = Callable[..., Any]
Step = tuple[str, dict[str, Any]]  # a function of the reference, and its arguments

_MOST_CORES = 4096  # those of the real machine are not known
_PRIVATE = "auto_parallel_context()"
#: The keys that decide whether other keys are accepted.
_DECISIVE = frozenset({"mode", "device_target", "parallel_mode", "jit_config"})


def _function_of(ms: Any, name: str) -> Any:
    """What a recorded call has called. A method of AutoParallel is taken from a new object."""
    owner, _, last = name.rpartition(".")
    if owner == _PRIVATE:
        return getattr(ms.parallel._auto_parallel_context.auto_parallel_context(), last)
    if name.startswith(api.WRAPPER):
        make = functools.partial(operator.attrgetter(api.WRAPPER)(ms), None)
        return getattr(make(), last) if owner == api.WRAPPER else make
    return operator.attrgetter(name)(ms)


def _doubt_the_cores(call: Call, arguments: dict[str, Any]) -> None:
    if arguments.get("enable_affinity") and arguments.get("affinity_cpu_list"):
        for given in (each for each in call["given"] if each["name"].endswith(".affinity_cpu_list")):
            given["unchecked"] = "the real machine may lack these cores"


class _Thread(threading.local):
    call: Call | None = None  # the one that is running


class Recorder:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._job = journal.job
        self._thread = _Thread()
        self._ms: Any = None
        self._unknown: set[str] = set()  # the keys whose value was a placeholder
        self._names: set[str] = set()  # of all that was set
        self._accepted: list[Step] = []
        self._wrapped_networks: list[Any] = []  # the objects of AutoParallel that have not been compiled
        #: After how many accepted calls the backend may have been started, and by which placeholder.
        self._may_have_started: tuple[int, str] | None = None
        journal.read_back = self._read_back
        self._hear_warnings()

    def _hear_warnings(self) -> None:
        """Take the reference's records before any level, filter or ``logging.disable`` can drop them."""
        enabled, handle = logging.Logger.isEnabledFor, logging.Logger.handle

        def is_enabled(logger: logging.Logger, level: int) -> bool:
            return level >= logging.WARNING if logger.name == "mscontext" else enabled(logger, level)

        def take(logger: logging.Logger, record: logging.LogRecord) -> None:
            if logger.name != "mscontext":
                handle(logger, record)
            elif call := self._thread.call:
                call["warnings"].append(record.getMessage())
                call["dropped"] |= record.levelno >= logging.ERROR

        logging.Logger.isEnabledFor = is_enabled  # type: ignore[method-assign, assignment]
        logging.Logger.handle = take  # type: ignore[method-assign, assignment]

    @contextlib.contextmanager
    def running(self, call: Call) -> Iterator[None]:
        """Give this call the warnings. What the reference calls for itself meanwhile is not recorded."""
        outer, self._thread.call = self._thread.call, call
        try:
            yield
        finally:
            self._thread.call = outer

    def load(self, name: str = NAME) -> Any:
        """A reference on the simulated machine."""
        ms = loader.load(self._job.profile, [self._job.device] if self._job.device else DEVICES, name)
        ms.machine.set_cores(_MOST_CORES)
        if not self._job.device:
            with self.running(self._journal.new_call("")):
                ms.set_context(device_target="Ascend")
        return ms

    def watch(self, ms: Any) -> None:
        """Replace each function of the context API, under all its names."""
        self._ms = ms
        importlib.import_module(MANAGEMENT)
        wrappers = {}
        functions = api.functions(self._job.profile)
        of_the_class = [name for name in functions if name.startswith(api.WRAPPER)]
        for name in of_the_class:
            self._watch_method(operator.attrgetter(api.WRAPPER)(ms), name)
        for name in {*functions, "get_context", "get_algo_parameters", INIT}.difference(of_the_class):
            function = getattr(ms.context, name, None) or operator.attrgetter(name)(ms)
            wrappers[id(function)] = self._wrap(name, function)
        for module_name, module in list(sys.modules.items()):
            if module_name.partition(".")[0] == NAME:
                namespace = vars(module)
                namespace.update(
                    {key: wrappers[id(each)] for key, each in namespace.items() if id(each) in wrappers}
                )
        if self._job.device and self._job.profile in Range(since="2.3.0"):
            ms.hal.is_available = lambda device_target: device_target in ("CPU", self._job.device)
        private = ms.parallel._auto_parallel_context.auto_parallel_context()
        for name in vars(type(private)):
            if name.startswith("set_"):
                setattr(private, name, self._wrap(f"{_PRIVATE}.{name}", getattr(private, name)))

    def _watch_method(self, kind: type, name: str) -> None:
        attribute = "__init__" if name == api.WRAPPER else name.rpartition(".")[2]
        method = getattr(kind, attribute)

        def watched(instance: Any, /, *args: Any, **kwargs: Any) -> Any:
            bound = functools.partial(method, instance)
            if attribute == "__init__" and (args or "network" in kwargs):  # the network is no setting
                bound = functools.partial(bound, args[0] if args else kwargs.pop("network"))
                args = args[1:]
                self._wrapped_networks.append(instance)
            return self._wrap(name, bound)(*args, **kwargs)

        setattr(kind, attribute, watched)

    def start_compiling(self) -> None:
        """Each AutoParallel now hands its settings to the auto-parallel context, which may refuse them."""
        while self._wrapped_networks:
            self._wrap(f"{api.WRAPPER} (as it is compiled)", self._wrapped_networks.pop(0)._start_compiling)()

    def _wrap(self, name: str, function: Function) -> Function:
        handle = self._set if is_setter(name.rpartition(".")[2]) else self._get

        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            if self._thread.call:
                return function(*args, **kwargs)
            with self.running(call := self._journal.new_call(name)):
                return handle(call, function, args, kwargs)

        return wrapper

    def _get(self, call: Call, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        keys = [*args, *kwargs.values()]
        if found_in(keys) or any(isinstance(key, str) and key in self._unknown for key in keys):
            return self._ms._unchecked_setting
        try:
            return function(*args, **kwargs)
        except Exception as error:
            self._journal.failure = {**call, "error": describe(error)}
            raise

    def _set(self, call: Call, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        name, arguments = call["function"], None
        try:
            arguments = Arguments(function, api.functions(self._job.profile).get(name), args, kwargs)
            if name == INIT:
                function(**({} if "device_target" in self._unknown else arguments.known or {}))
                return
            call["given"] = list(arguments.given(name))
            if arguments.known is not None:
                function(**arguments.known)
                self._doubt_if_late(call, arguments.known)
                _doubt_the_cores(call, arguments.known)
            self._unknown = self._unknown - arguments.names | arguments.unknown.keys()
        except Exception as error:
            if arguments and (keys := self._unknown_causes(name, arguments)):
                self._unknown |= arguments.names
                for given in call["given"]:
                    given["unchecked"] = f"it depends on {' and '.join(keys)}, which a placeholder gave"
                return
            call["error"] = describe(error)
            if self._journal.guessed or self._unknown or (arguments and arguments.unknown):
                call["fails_alone"] = not arguments or self._fails_afresh([(name, arguments.known or {})])
            raise
        finally:
            self._names.update(given["name"] for given in call["given"])
            self._journal.add(call)

    def _fails_afresh(
        self, steps: list[Step], mode: Iterable[Step] = (("set_context", {"mode": 0}),)
    ) -> bool:
        """Whether some calls fail in a new process. It begins in graph mode, which allows the most."""
        alias = f"_{NAME}_afresh"
        try:
            with environment.kept(), self.running(self._journal.new_call("")):
                fresh = self.load(alias)
                for name, arguments in (*mode, *steps):
                    _function_of(fresh, name)(**arguments)
        except Exception:
            return True
        finally:
            for module in [each for each in sys.modules if each.startswith(alias)]:
                del sys.modules[module]
        return False

    def _doubt_if_late(self, call: Call, arguments: dict[str, Any]) -> None:
        """An accepted call is unchecked if it would have been refused after an operator that may have run."""
        step, keys = (call["function"], arguments), api.keys(self._job.profile)
        names = (call["function"], *(given["name"] for given in call["given"]))
        if self._may_have_started and any(late.consequences(keys[name]) for name in names if name in keys):
            count, path = self._may_have_started
            start: Step = "machine.initialize_backend", {}
            if self._fails_afresh([*self._accepted[:count], start, *self._accepted[count:], step], mode=()):
                for given in call["given"]:
                    given["unchecked"] = f"it is too late if the placeholder {path} has started the backend"
                return
        self._accepted.append(step)

    def _unknown_causes(self, name: str, arguments: Arguments) -> list[str]:
        """The keys of unknown value that may be why a call was refused: a new process accepts it."""
        keys = sorted(
            (self._unknown | arguments.unknown.keys()) & _DECISIVE | self._unknown & arguments.names
        )
        return (
            keys
            if keys and arguments.known is not None and not self._fails_afresh([(name, arguments.known)])
            else []
        )

    def add_unknown(self, path: str) -> None:
        """Note a call of a setter that the reference does not have."""
        call = self._journal.new_call(path)
        call["given"] = [{"name": path, "value": None, "unchecked": "the function is a placeholder"}]
        self._journal.add(call)

    def init(self) -> None:
        self._ms.communication.init()

    def use_backend(self, starts: bool | None, path: str) -> None:
        """The script uses a placeholder in a way that starts the backend, does not, or may."""
        if starts:
            self._ms.machine.initialize_backend()
        elif starts is None and not self._may_have_started:
            self._may_have_started = len(self._accepted), path

    def _read_back(self) -> dict[str, Any]:
        """Only now, because a read can lock a key."""
        reads, keys = {}, api.keys(self._job.profile) if self._names else {}
        shown = [keys[name] for name in self._names & keys.keys() if not is_secret(name)]
        with self.running(self._journal.new_call("")):
            for text in filter(None, (key.read_call for key in shown)):
                with contextlib.suppress(Exception):
                    reads[text] = wire.encode(eval(text, dict(vars(self._ms))))  # a text of the contract
        return reads
