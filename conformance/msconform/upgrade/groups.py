"""The keys that one function, variable or removal replaces. They are fixed together, or not at all."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis import mindspore_names
from ..check.findings import Fix
from ..contract import api, replacements
from ..contract.verdict import refusals
from ..text import literal
from . import rewriting, wording
from .merging import merges
from .outdated import ID, TARGET, Merge, Outdated, new_form
from .risks import Risk, risks
from .script_in_project import ScriptInProject
from .wording import Advice

_MAX_MEMBERS = 300  # each is compared with each, so more get advice and no fix


def stated_conditions(member: Outdated, around: ScriptInProject | None = None) -> Iterator[str]:
    """Those that follow from the entries of a key."""
    entry = member.entry
    if entry.targets and any(judged.target is None for judged in member.runs):
        yield f"the target is {' or '.join(entry.targets)}"
    parameter = api.keys(member.profile).get(f"{entry.name}.{entry.parameter}")
    for other in replacements.in_release(member.key.name, member.profile):
        if member.is_literal or other.is_general or not parameter:
            continue
        is_possible = not other.obsolete or (around and around.spells(other.value))
        if is_possible and (other.kind == "keep" or refusals(parameter.schema, other.value)):
            yield f"{member.source} is not {literal(other.value)}"
    if entry.condition:
        yield entry.condition


def _is_editable(member: Outdated) -> bool:
    call, place = member.call.syntax, member.place
    if not (call and place and member.syntax) or call.args or any(judged.refused for judged in member.runs):
        return False
    return (call.lineno, call.col_offset) == (place.statement.lineno, place.statement.col_offset)


class Group:
    def __init__(self, members: list[Outdated], around: ScriptInProject | None) -> None:
        is_small = len(members) <= _MAX_MEMBERS
        self.members, self.around = members, around if is_small else None
        self.merges = list(merges(members)) if is_small else [Merge([each], each) for each in members]

    def _assess(self) -> tuple[Risk | None, list[str]]:
        """The first obstacle, or else the conditions."""
        found = []
        for risk in risks(self.merges, self.around) if self.around else ():
            if risk.is_obstacle:
                return risk, []
            found.append(risk.text)
        if len(self.members) > _MAX_MEMBERS:
            found.append(
                f"you make the change by hand: --fix takes up to {_MAX_MEMBERS} uses of a key in a file"
            )
        if not self.around and any(member.parameter == ID for member in self.members):
            found.append(wording.NO_INIT)
        stated = (each for member in self.members for each in stated_conditions(member, self.around))
        return None, list(dict.fromkeys((*stated, *found)))

    def _form(self, members: list[Outdated]) -> str:
        place, kind = members[0].place, members[0].entry.kind
        if kind == "call" and self.around and place:
            return new_form(
                members, rewriting.name_for(self.around.module.tree, place, mindspore_names.PACKAGE)[0]
            )
        return "" if kind == "remove" else new_form(members, "ms" if kind == "call" else "os")

    def _ruled_out(self, obstacle: Risk) -> Iterator[tuple[Outdated, Advice]]:
        targets = [member for member in self.members if member.parameter == TARGET]
        shown = [(member, merge.members) for merge in self.merges for member in merge.members]
        if 0 < len(targets) < len(self.members):  # without an id, set_device leaves device_id to the key
            yield from Group(targets, self.around).advice()
            shown = [(each, [each.nearest(targets), each]) for each in self.members if each not in targets]
        for member, together in shown:
            if obstacle.is_lasting:
                yield member, wording.keep(obstacle.text)
            else:
                yield member, wording.ruled_out(self._form(together), obstacle.text)

    def advice(self) -> Iterator[tuple[Outdated, Advice]]:
        obstacle, conditions = self._assess()
        if obstacle:
            yield from self._ruled_out(obstacle)
            return
        edits = None
        if self.around and self.around.is_full and all(map(_is_editable, self.members)):
            edits = rewriting.edits(self.merges, self.around.module.tree)
        fix = (
            Fix(tuple(edits), tuple(conditions), keys=frozenset(each.span for each in self.members))
            if edits
            else None
        )
        for together, _ in self.merges:
            form = self._form(together)
            for member in together:
                yield (
                    member,
                    Advice(wording.with_conditions(wording.instead(form, member, together), conditions), fix),
                )
