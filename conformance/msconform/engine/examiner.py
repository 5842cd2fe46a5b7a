"""Take one case from its observations to its result in the report."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Callable

from ..contract.cases import Case
from ..contract.contents import Suite
from ..errors import AdapterError
from ..privacy import Redactor
from . import culprit, exchange, observation, results, wording
from .capabilities import Capabilities
from .driver import Driver, ResetFault
from .known import Known
from .missing import Lack, MissingParts
from .records import Observation, Reply, Result
from .sharing import Sharing
from .workers import Workers


class Examiner:
    """Safe for several threads at once."""

    def __init__(
        self,
        suite: Suite,
        workers: Workers,
        capabilities: Capabilities,
        known: Known,
        env: Mapping[str, str],
        sharing: Sharing,
    ) -> None:
        self.selected: frozenset[str] = frozenset()  # the ids of the cases that the run judges
        self.claims: Callable[[str], bool] = lambda name: True  # whether a function or key must be there
        self._suite = suite
        self._workers = workers
        self._capabilities = capabilities
        self._known = known
        self._env = env
        self._sharing = sharing
        self._redactor = Redactor(env.items())
        self._missing = MissingParts(
            suite, lambda case: None if capabilities.obstacle(case) else self._result(case)
        )
        # A case that shows whether a key is there is run once, whoever asks first.
        self._locks = {case.id: threading.Lock() for cases in suite.acceptance.values() for case in cases}
        self._trials: dict[str, Result] = {}
        self._first_use = threading.Lock()
        self._has_tried_reset = False
        self._ahead: dict[str, Result | None] = {}  # from the shared process; None if that was lost

    def _observe_on(self, driver: Driver, case: Case) -> Reply:
        return exchange.observe(driver, case, self._capabilities.to_simulate(case))

    def observe(self, case: Case, last_reads: list[Observation] | None = None) -> Reply:
        with self._workers.borrow(case.id) as driver:
            reply = self._observe_on(driver, case)
        if last_reads is not None and reply["steps"]:
            last_reads += reply["steps"][-1].get("each", ())
        observation.normalise(case, reply["steps"], self._suite.vocabulary)
        return reply

    def observe_shared(self, cases: Sequence[Case]) -> list[Reply]:
        """The replies of cases that run in one process. If that is lost, only those of the first ones."""
        try:
            with self._workers.borrow() as driver:
                replies = list(exchange.observe_shared(driver, cases, self._capabilities.to_simulate))
        except ResetFault as fault:
            self._sharing.stop(self._redactor.redact(str(fault)))
            return []
        for case, reply in zip(cases, replies):
            observation.normalise(case, reply["steps"], self._suite.vocabulary)
        return replies

    def _conclude(self, case: Case, reply: Reply, redactor: Redactor | None = None) -> Result:
        simulated = self._capabilities.to_simulate(case)
        return results.conclude(
            case, reply, self._suite.level, simulated, redactor.redact if redactor else None
        )

    def _try_reset(self) -> None:
        """Make sure that ``reset()`` undoes a change to every key. No case may have run before."""
        devices = self._capabilities.present | self._capabilities.simulated
        trial = replace(self._suite.reset_trial, devices=devices)
        replies = self.observe_shared([trial])
        if not replies:
            self._sharing.stop("a trial of it did not finish")
            return
        for problem in self._conclude(trial, replies[0], self._redactor).get("problems", ()):
            if problem["aspect"] == "state":
                self._sharing.stop(f"after it, {problem['observed']}")

    def run_ahead(self, cases: Sequence[Case]) -> None:
        """Run in the shared process, with one request, those of these cases that can run there."""
        with self._first_use:
            if self._sharing.is_on and not self._has_tried_reset:
                self._has_tried_reset = True
                self._try_reset()
        if not self._sharing.is_on:
            return
        cases = [case for case in cases if not (case.watches_import or self._capabilities.obstacle(case))]
        cases = [case for case in cases if case.id not in self._trials]
        shared = [self._conclude(*each) for each in zip(cases, self.observe_shared(cases))]
        self._ahead.update(zip_longest((case.id for case in cases), shared))

    def _run(self, case: Case) -> Result:
        """Only a pass counts in the shared process. Any other case is run again on its own."""
        if case.id not in self._ahead:
            self.run_ahead([case])
        shared = self._ahead.pop(case.id, None)
        if shared and shared["outcome"] == "pass" and self._sharing.accept_pass(case):
            return shared
        alone = self._conclude(case, self.observe(case))
        if shared and shared["outcome"] != "pass" and alone["outcome"] == "pass":
            seen = self._redactor.redact(shared["instead"][0])
            self._sharing.stop(f"{case.id} passes on its own, but after other cases {seen}")
        return alone

    def _result(self, case: Case) -> Result:
        """The result of a case, not yet redacted."""
        if case.id not in self._locks:
            return self._run(case)
        with self._locks[case.id]:
            if case.id not in self._trials:
                self._trials[case.id] = self._run(case)
            return self._trials[case.id].copy()

    def forget(self, case: Case) -> None:
        """Let the next check of a case run it again."""
        with self._locks.get(case.id, contextlib.nullcontext()):
            self._trials.pop(case.id, None)

    def _sparing(self, case: Case, *values: str) -> Redactor:
        return self._redactor.sparing(lambda: (*values, *wording.spelt_out(case)))

    def _redactor_for(self, case: Case, result: Result) -> Redactor:
        """A value that only happens to equal a variable's stays: a known deviation must not depend on it."""
        redactor = self._sparing(case)
        if result["outcome"] == "fail" and (names := redactor.variables_in("\n".join(result["instead"]))):
            with contextlib.suppress(AdapterError), self._workers.borrow_without(names) as driver:
                reply = self._observe_on(driver, case)
                observation.normalise(case, reply["steps"], self._suite.vocabulary)
                if self._conclude(case, reply).get("instead") == result["instead"]:
                    return self._sparing(case, *(self._env[name] for name in names))
        return redactor

    def _for_the_report(self, case: Case, raw: Result) -> Result:
        if raw["outcome"] == "pass":
            observed = list(map(observation.without_texts, raw["observed"]))
            if self._redactor.may_change(observed):
                observed = self._sparing(case).redact(observed)
            return {**raw, "observed": observed}
        reply: Reply = {"steps": raw["observed"]}
        if "end" in raw:
            reply["end"] = raw["end"]
        return self._conclude(case, reply, self._redactor_for(case, raw))

    def _blocks(self, lack: Lack | None, case: Case) -> bool:
        """Whether another case of this run answers for what a case lacks."""
        return bool(
            lack and lack.case != case.id and (lack.case in self.selected or lack.case in self._known.entries)
        )

    def check(self, case: Case) -> Result:
        if obstacle := self._capabilities.obstacle(case):
            return results.not_applicable(case, obstacle)
        listed = case.id in self._known.entries  # a listed failure stays known, even if it is blocked now
        lack = self._missing.missing_key(case)
        if lack and not self.claims(lack.name):
            return results.not_applicable(case, lack.unclaimed)
        if lack and not listed and self._blocks(lack, case):
            return results.blocked(case, lack.reason, lack.case)
        raw = self._result(case)
        lack = self._missing.lack(case, raw)
        if lack and not self.claims(lack.name):
            return results.not_applicable(case, lack.unclaimed)
        is_blocked = lack and (self._blocks(lack, case) or raw["outcome"] == "pass")
        if lack and is_blocked and (lack.is_function or not listed):
            return results.blocked(case, lack.reason, lack.case)
        result = self._for_the_report(case, raw)
        failure = raw.get("instead", []) if listed else []
        self._known.apply(result, self._sparing(case).redact(failure), self._sparing(case).redact)
        if lack and is_blocked and result["outcome"] != "known":
            return results.blocked(case, lack.reason, lack.case)
        if lack and "instead" in result:
            result["lacks"] = {"kind": "function" if lack.is_function else "key", "name": lack.name}
        if result["outcome"] == "fail" and (found := culprit.find(case, result, self.observe)):
            result["culprit"] = self._sparing(case).redact(found)
        if result["outcome"] == "known":
            result["observed"] = list(map(observation.without_texts, result["observed"]))
        return result
