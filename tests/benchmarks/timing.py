"""Time an implementation's calls: inside its worker, or from outside if the worker cannot."""

import time

from msconform.contract import api, calls
from msconform.contract.cases import Case, Rule
from msconform.contract.steps import Expectation, Step, build_step
from msconform.worker.wire import decode

CALLS = {
    "set": [
        "set_context(mode=0)",
        "set_context(mode=1)",
        "set_context(jit_syntax_level=2)",
        "set_context(support_binary=False)",
        'set_context(exec_order="dfs")',
        'set_context(compile_cache_path="cache")',
        'set_context(jit_config={"jit_level": "O1"})',
    ],
    "get": [
        f'get_context("{key}")'
        for key in ("mode", "device_target", "device_id", "max_call_depth", "jit_config")
    ],
    "notices": [
        "set_context(max_call_depth=2000)",
        "set_context(check_bprop=False)",
        "set_context(op_timeout=60)",
    ],
}
_ROUND_SECONDS = 0.1
_MOST_STEPS = 1000  # so that their observations fit one message of the protocol


def in_release(group, profile):
    """The calls of a group whose keys a release has. Those of "notices" count only where they log one."""
    found = []
    for text in CALLS[group]:
        call = calls.parse(text)
        key = api.keys(profile).get(f"{api.SET_CONTEXT}.{next(iter(call.args or call.kwargs))}")
        if key and (
            group == "get" or bool(key.deprecation and key.deprecation.notice) == (group == "notices")
        ):
            found.append(text)
    return found


def _observe(run, steps):
    none = frozenset()
    rule = Rule("benchmark", "", "", {})
    return run.observe(Case("benchmark/calls", rule, "core", tuple(steps), {}, {}, none, none, none))


def _succeeded(reply):
    return "end" not in reply and all("returned" in observed for observed in reply["steps"])


def accepts(run, text):
    """Whether a call succeeds, and does so again."""
    return _succeeded(_observe(run, [build_step({"call": text})] * 2))


def in_worker(run, texts, repeat):
    """The seconds of one call, averaged over a batch."""
    message = {"batch": [calls.parse(text).message for text in texts], "repeat": repeat}
    reply = _observe(run, [Step("call", message, Expectation())])
    assert _succeeded(reply), reply
    return decode(reply["steps"][0]["returned"]) / (len(texts) * repeat)


def _case_seconds(run, steps):
    start = time.perf_counter()
    reply = _observe(run, steps)
    assert _succeeded(reply), reply
    return time.perf_counter() - start


def from_outside(run, texts, repeat):
    """The seconds that a further step adds to a case, or None if they are lost in the noise of its start."""
    steps = [build_step({"call": text}) for text in texts] * repeat
    for _ in range(5):
        added = _case_seconds(run, [steps[0], *steps]) - _case_seconds(run, steps[:1])
        if added > 0:
            return added / len(steps)
    return None


def repeats(run, texts, inside):
    """How often a round makes the calls: enough to be measured, and few for a slow implementation."""
    if inside:
        seconds = in_worker(run, texts, 3)
        return max(1, min(int(_ROUND_SECONDS / len(texts) / max(seconds, 1e-9)), 2000))
    seconds = from_outside(run, texts, 10) or 1e-9
    return max(10, min(int(2 * _ROUND_SECONDS / seconds), _MOST_STEPS) // len(texts))
