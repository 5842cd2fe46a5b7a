"""Which rules are about a key, a function or a variable. Many others only use it to show something else."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from ..contract import api, mentions
from ..contract.cases import Case, Rule
from ..contract.keys import Key
from ..contract.rules import WrittenRule


def _says(rule: Rule, word: str) -> bool:
    return word in re.findall(r"\w+", rule.statement)


_mattering: dict[int, tuple[WrittenRule, set[str]]] = {}  # by the id of the rule, which each keeps alive


def _variables_that_matter(written: WrittenRule) -> set[str]:
    if id(written) not in _mattering:
        cases = repr(written.data["cases"])
        found = {name for name in written.variables() if _says(written.rule, name) or repr(name) in cases}
        _mattering[id(written)] = written, found
    return _mattering[id(written)][1]


class Subjects:
    """The written rules of one profile, by what their cases use."""

    def __init__(self, written: Sequence[WrittenRule], profile: str) -> None:
        self.profile = profile
        self._keys_used = mentions.keys_by_rule(written, profile)
        self.rules = [each for each in written if each.rule.id in self._keys_used]

    def _cases(self, rule: WrittenRule) -> list[Case]:
        return rule.cases(self.profile, "exact")

    def _is_about(self, written: WrittenRule, key: Key) -> bool:
        """Its cases use the key, and its statement, its id or a case names it, or they use no other."""
        used = self._keys_used[written.rule.id]
        if key.name not in used:
            return False
        word = key.path[-1]
        others = used - {each.name for each in key.lineage()} - api.functions(self.profile).keys()
        has_own_case = word in (name.replace("-", "_") for name in written.data["cases"])
        is_filed_under = f"_{word}".endswith(f"_{written.rule.id.partition('.')[0].replace('-', '_')}")
        return _says(written.rule, word) or is_filed_under or has_own_case or not others

    def about_key(self, key: Key) -> list[Rule]:
        if not key.path:
            return self.about_function(key.name)
        cited = {*key.affects.values(), key.live, key.per_thread}
        return [each.rule for each in self.rules if each.rule.id in cited or self._is_about(each, key)]

    @cached_property
    def users(self) -> dict[str, list[Rule]]:
        """By the name of a function or constant: the rules whose cases use it."""
        found: dict[str, dict[str, Rule]] = {}
        for each in self.rules:
            for step in (step for case in self._cases(each) for step in case.steps):
                if step.call and not (step.selects_target or step.expected.missing):
                    found.setdefault(step.call.function, {})[each.rule.id] = each.rule
        return {name: list(rules.values()) for name, rules in found.items()}

    def about_function(self, name: str) -> list[Rule]:
        """The rules that name it or cite it. If there are none, those that use it."""
        word, users = name.rpartition(".")[2], self.users.get(name, [])
        return [rule for rule in users if _says(rule, word) or rule.source.get("symbol") == word] or users

    def about_variable(self, name: str) -> list[Rule]:
        """The rules that name it, or in which it changes or differs from case to case."""
        return [each.rule for each in self.rules if name in _variables_that_matter(each)]
