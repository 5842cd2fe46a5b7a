"""Whether the ranks of a job get a card each, and can form a group."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract.catalogue import VISIBLE_DEVICES
from ..text import counted
from .plan import Plan, cards_in
from .set_up import SetUp
from .words import Problem

_WITHOUT_A_GROUP = (None, "stand_alone")


def _too_few_cards(plan: Plan, set_up: SetUp, target: str | None) -> Iterator[Problem]:
    for name, device in VISIBLE_DEVICES.items():
        cards = cards_in(plan.value(name))
        if cards and plan.local and plan.local.number > len(cards) and target in (None, device):
            visible = counted(len(cards), "card")
            cause = f"this server runs {plan.local} ranks, and {name} leaves {visible} visible"
            advice = "show more cards, or start fewer ranks"
            problem = Problem(plan.local.span, cause, advice, related=(plan.variables[name].span,))
            shares = set_up.starts is False or (plan.method == "loop" and "DEVICE_ID" not in plan.changing)
            yield problem.unless("an error unless they are meant to share cards" * shares)


def _serial(plan: Plan, set_up: SetUp) -> Iterator[Problem]:
    if plan.is_serial and set_up.starts is not False:
        cause = "the loop waits for each rank to end, and the first waits in init() for the others"
        problem = Problem(plan.span, cause, "end the command with &")
        yield problem.unless("" if set_up.starts and plan.ranks else "an error if the ranks form a group")


def _no_group(plan: Plan, set_up: SetUp) -> Iterator[Problem]:
    if set_up.starts is False and plan.script_path and plan.method != "command":
        cause = f"{plan.script_path.name} never calls init(), so its workers form no group"
        modes = (sizes.get("parallel_mode") for sizes in set_up.sizes)
        needs = [mode for mode in modes if mode and mode.is_certain and mode.value not in _WITHOUT_A_GROUP]
        cause += (
            f", which {needs[0].value} mode ({needs[0].place}) needs" if needs else " and each works alone"
        )
        yield Problem(plan.span, cause, "call mindspore.communication.init() first", bool(needs))


def _one_card(plan: Plan, set_up: SetUp, target: str | None) -> Iterator[Problem]:
    if target == "CPU" or plan.changing & VISIBLE_DEVICES.keys() or (plan.local and plan.local.number < 2):
        return
    is_replaced = not (plan.table or set_up.keeps_card or set_up.starts is False)
    is_certain = bool(set_up.starts and plan.local and (target or plan.table)) and not is_replaced
    doubt = "" if is_certain else "an error if they form a group on one server's cards"
    if card := set_up.card:
        cause = f"every rank chooses device {card.value} ({card.place})"
        problem = Problem(plan.span, cause, "leave the id out", related=(card.span,))
        if is_replaced:
            yield problem._replace(cause=f"{cause}, which counts only without init()", is_certain=False)
        else:
            yield problem.unless(doubt or "an error if that code runs" * (not card.is_certain))
    elif plan.method == "loop" and "DEVICE_ID" not in plan.changing:
        fixed = plan.variables.get("DEVICE_ID")
        if (fixed or plan.table) and not any(
            not word.is_known and "id" in flag for flag, word in plan.given.items()
        ):
            cause = "the loop gives every rank the same DEVICE_ID"
            problem = Problem(fixed.span if fixed else plan.span, cause, "export it in each round")
            yield problem.unless(
                "an error unless the script chooses a card" * set_up.may_choose_card or doubt
            )


def problems(plan: Plan, set_up: SetUp, device: str | None) -> Iterator[Problem]:
    """`device` is the target where neither the command nor the script names one."""
    if plan.is_group and not plan.is_simulated:
        target = plan.target or set_up.target or device
        yield from _too_few_cards(plan, set_up, target)
        yield from _serial(plan, set_up)
        yield from _no_group(plan, set_up)
        if plan.method != "command":
            yield from _one_card(plan, set_up, target)
