"""Small real runs: a toy implementation with chosen faults, judged by the engine on a few rules."""

import json

from msconform.engine import Options, Run

HOSTILE = {
    "script": "</script><script>window.owned=1</script><!--",
    "markup": '"><img src=x.png onerror=window.owned=1>&amp;</code></details>]]>',
    "backticks": "`a`` ``` b",
    "pipes": "a|b\\|c",
    "markdown": "[a](b.html) ![c](d.png) **e** @f",
    "lines": "a\n```\n# b\n| c |",
    "control": "a\x00\x07\x08\r\x7f\x85\u202e\uffffb",
    "ansi": "\x1b[2J\x1b]0;title\x07\x9b31m",
    "surrogate": "a\ud800b",
    "template": "{{ 7 * 7 }} ${7 * 7}",
}
# How each reads in a report, on one line.
SHOWN = {
    **HOSTILE,
    "lines": r"a\n```\n# b\n| c |",
    "control": r"a\x00\x07\x08\r\x7f\x85\u202e\uffffb",
    "ansi": r"\x1b[2J\x1b]0;title\x07\x9b31m",
    "surrogate": r"a\ud800b",
}

_ADAPTER = """
import os, sys, time, types

NAME, VERSION, SIMULATED, FAULTS, TEXT = {settings}
DEVICES = ["CPU"]
values = {{}}

def simulate(devices):
    pass

def set_context(**changes):
    if changes.get("max_call_depth") == 0 and "lenient" not in FAULTS:
        raise (IndexError if "wrong-error" in FAULTS else ValueError)(TEXT)
    if changes.get("max_call_depth") == -1:
        raise UnicodeError(TEXT)
    if "mode" in changes and "crash" in FAULTS:
        os._exit(3)
    if "mode" in changes and "hang" in FAULTS:
        time.sleep(60)
    values.update(changes)

def get_context(key):
    return values[key] + (key == "max_call_depth" and "off-by-one" in FAULTS)

implementation = types.ModuleType("toy")
"""


def _stored(key, value):
    return [{"call": f"set_context({key}={value})"}, {"call": f'get_context("{key}")', "returns": value}]


def _rule(name, statement, cases, source=None):
    return {"id": name, "statement": statement, "source": source or {"file": "context.py"}, "cases": cases}


def _rule_files(more):
    zero = [{"call": "set_context(max_call_depth=0)", "raises": "ValueError"}]
    depth = [
        _rule(
            "toy.depth-is-kept", "The depth reads back.", {"five": {"steps": _stored("max_call_depth", 5)}}
        ),
        _rule(
            "toy.depth-is-positive",
            "Zero is refused.",
            {"zero": {"steps": zero}, "one": {"steps": [{"call": "set_context(max_call_depth=1)"}]}},
            {"url": "https://example.invalid/depth"},
        ),
    ]
    other = [
        _rule(
            "toy.mode-is-kept",
            "The mode reads back.",
            {"graph": {"level": "exact", "steps": _stored("mode", 0)}},
        ),
        _rule(
            "toy.on-a-gpu", "A GPU has an id.", {"id": {"target": "GPU", "steps": _stored("device_id", 1)}}
        ),
    ]
    other += [
        _rule(f"toy.more-{number}", "Wordy. " * 400, {"zero": {"steps": zero}}) for number in range(more)
    ]
    return {"depth": depth, "other": other}


def _telling_rules():
    """Rules with every kind of step, one on which the docs disagree, and one that the toy cannot run."""
    refused = {"call": "set_context(max_call_depth=0)"}
    negative = {"call": "set_context(max_call_depth=-1)", "raises": "ValueError"}
    options = {"thread": True, "subclasses": True, "empty": True, "watch": ["arguments", "process"]}
    state = [
        {"prepare": ["set_context(max_call_depth=7)", "set_context(device_id=1)"]},
        {"snapshot": ['get_context("max_call_depth")']},
        {"call": "set_context(device_id=2)", "setenv": {"TOY": "on"}, **options},
        {"compare": "same"},
        {"restart": True},
        {"call": "get_context"},
    ]
    lost = [*state[:2], {"call": "set_context(max_call_depth=8)"}, {"compare": "same"}]
    documented = {"zero": {"steps": [{**refused, "documented": {"raises": "ValueError"}}]}}
    source = {"tag": "v2.4.0", "file": "mindspore/python/mindspore/context.py", "symbol": "set_context"}
    return [
        _rule("toy.state", "Keys stay apart.", {"kept": {"steps": state}, "lost": {"steps": lost}}, source),
        _rule("toy.erratum", "Zero passes.", documented, {"build": "2.7.2", "file": "mindspore/context.py"})
        | {"erratum": {"kind": "docs", "documented": "Zero is refused."}},
        _rule("toy.base", "A subclass will do.", {"negative": {"steps": [negative]}}),
        _rule("toy.reset", "A reset succeeds.", {"plain": {"steps": [{"call": "reset_ps_context()"}]}}),
    ]


def run(folder, *faults, version="1", gpu=True, text="too shallow", known=None, more=0, only="", **options):
    """A report. It is complete, as if the toy's rules were the whole suite, unless ``only`` filters it."""
    (folder / "rules").mkdir(parents=True)
    telling = options.pop("telling", False)
    for topic, rules in (_rule_files(more) | ({"telling": _telling_rules()} if telling else {})).items():
        (folder / "rules" / f"{topic}.yaml").write_text(json.dumps(rules))
    settings = ("toy", version, ["GPU"] if gpu else [], faults, text)
    (folder / "toy.py").write_text(_ADAPTER.format(settings=ascii(settings)))
    if known:
        (folder / "known.yaml").write_text(json.dumps({"format": 1, "deviations": known}))
        options["known"] = folder / "known.yaml"
    options = {"level": "exact", **options}
    with Run(Options(adapter=str(folder / "toy.py"), rules=(folder / "rules",), **options)) as engine:
        kept = ("toy.", "reset_ps_context/exists") if telling else "toy."
        engine.cases = [case for case in engine.cases if case.id.startswith(kept)]
        return engine.report(list(engine.results([case for case in engine.cases if only in case.id])))
