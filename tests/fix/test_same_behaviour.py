"""Generated programs do the same on the reference before and after --fix."""

import contextlib
import os
import random
import textwrap
from types import SimpleNamespace

import pytest

from msconform.standin import standin

PROGRAMS = int(os.environ.get("MSCONFORM_FIX_PROGRAMS", 60))  # for each profile
VALUES = {
    "mode": ["0", "1", "noted(0)"],
    "device_target": ['"CPU"', '"GPU"', '"Ascend"', '"Ascend"', '"Davinci"', "target", "noted(target)"],
    "device_id": ["0", "1", "number", "noted(2)"],
    "deterministic": ['"ON"', '"OFF"'],
    "max_call_depth": ["50", "number + 1"],
    "max_device_memory": ['"30GB"'],
    "pynative_synchronize": ["True", "False", "flag"],
    "save_graphs": ["False", "flag"],
    "inter_op_parallel_num": ["0", "4", "number"],
    "runtime_num_threads": ["0", "4"],
    "enable_sparse": ["True", "noted(True)"],
    "ascend_config": ['{"precision_mode": "force_fp16"}', '{"precision_mode": "force_fp32"}'],
}
KEYS = [*VALUES, "device_target", "device_target", "device_id"]
READ = [key for key in VALUES if key != "enable_sparse"]
# The setters whose values the reference checks and does not keep, and the keys that they outrank.
OUTRANKING = {
    "set_recursion_limit": "max_call_depth",
    "runtime.launch_blocking": "pynative_synchronize",
    "runtime.dispatch_threads_num": "inter_op_parallel_num",
    "device_context.cpu.op_tuning.threads_num": "runtime_num_threads",
    "device_context.ascend.op_precision.precision_mode": "precision_mode",
}
OTHERS = [
    "number = number + 1",
    'target = "GPU"',
    "machine.initialize_backend()",
    "communication.init()",
    'context.set_context(**{"device_target": target} if flag else {})',
    "ms = noted(5)",
]
HEAD = """\
from mindspore import communication, context, machine
def noted(value):
    seen.append((value, context.get_context("device_target")))
    return value
"""


def statement(draw, depth):
    kind = draw.random()
    if kind < 0.55 or depth == 2:
        keys = dict.fromkeys(draw.choices(KEYS, k=draw.randint(1, 3)))
        gap = draw.choice([", ", ", ", ",\n    ", ",  # why\n  "])
        arguments = gap.join(f"{key}={draw.choice(VALUES[key])}" for key in keys)
        return f"context.set_context({arguments}{draw.choice(['', '', ','])})"
    if kind < 0.63:
        return f"seen.append(repr(context.get_context({draw.choice(READ)!r})))"
    if kind < 0.78:
        return draw.choice(OTHERS)
    body, other = (textwrap.indent(block(draw, depth + 1), "    ") for _ in range(2))
    name = f"step{draw.randrange(10**6)}"
    return draw.choice(
        [
            f"if flag:\n{body}",
            f"if flag:\n{body}\nelse:\n{other}",
            f"if flag: {statement(draw, 2)}; {statement(draw, 2)}",
            f'for target in ("CPU", "GPU"):\n{body}',
            f"try:\n{body}\nexcept Exception:\n{other}",
            f"def {name}(number, target):\n{body}\n" + f"{name}(number, target)\n" * draw.randint(1, 2),
        ]
    )


def block(draw, depth):
    return "\n".join(statement(draw, depth) for _ in range(draw.randint(1, 2 if depth else 4)))


def behaviour(program, profile, flag):
    """What the program saw, its settings at the end, and the new variables. None if it raises."""
    with standin(profile) as ms:
        ms.communication = SimpleNamespace(init=ms.machine.initialize_communication)
        in_force, variables = {}, set(os.environ.items())
        for function, key in OUTRANKING.items():
            *modules, name = function.split(".")
            module = ms
            for each in modules:
                module = getattr(module, each)

            real = getattr(module, name)

            def spy(*value, real=real, key=key):
                real(*value)
                if key != "precision_mode" or ms.get_context("device_target") == "Ascend":
                    in_force[key] = value[0] if value else True

            setattr(module, name, spy)
        names = {"seen": [], "flag": flag, "number": int(flag), "target": "Ascend" if flag else "CPU"}
        with contextlib.suppress(Exception):
            exec(program, names)
            keys = {*READ, "precision_mode"} - {"ascend_config"}
            settings = {**{key: ms.get_context(key) for key in keys}, **in_force}
            return names["seen"], settings, variables ^ set(os.environ.items())
        return None


@pytest.mark.parametrize("profile", ["2.5", "2.7", "2.10"])
def test_a_safe_fix_changes_no_behaviour(project, profile):
    draw, compared = random.Random(profile), 0
    for _ in range(PROGRAMS):
        old = HEAD + block(draw, 0) + "\n"
        new = project.fixed(old, "--profile", profile)
        assert old.count("# why") == new.count("# why")
        for flag in (False, True) if new != old else ():
            if before := behaviour(old, profile, flag):
                assert behaviour(new, profile, flag) == before, f"flag = {flag}\n{old}\n{new}"
                compared += 1
    assert compared > PROGRAMS / 2


def test_the_comparison_notices_a_wrong_fix():
    head = "import mindspore as ms\nfrom mindspore import communication\n"
    pairs = [
        (
            "ms.set_context(device_id=1); communication.init()",
            "ms.set_device('CPU', 1); communication.init()",
        ),
        ("ms.set_context(max_call_depth=5)", "ms.set_recursion_limit(6)"),
    ]
    for old, new in pairs:
        target = "ms.set_context(device_target='CPU')\n"
        assert None is not behaviour(head + target + old, "2.7", True) != behaviour(head + new, "2.7", True)
