"""Run exported cases on a module, with nothing of msconform: export_runner.py DIR MODULE.

It prints the verdict of each case that needs only the CPU, plain calls and their effects.
"""

import importlib
import json
import logging
import os
import re
import sys
import tempfile
from pathlib import Path

FEATURES = {"look-up", "then", "setenv", "warnings", "env", "files"}


def decode(data):
    if not isinstance(data, dict):
        return list(map(decode, data)) if isinstance(data, list) else data
    ((tag, body),) = data.items()
    return {"int": int, "float": float, "tuple": tuple, "dict": dict}[tag](decode(body))


def fits(expected, value):
    ((tag, body),) = expected.items() if isinstance(expected, dict) else [(None, expected)]
    if tag == "between":
        return type(value) is type(decode(body[0])) and decode(body[0]) <= value <= decode(body[1])
    if tag == "pattern":
        return isinstance(value, str) and bool(re.fullmatch(body, value))
    if tag == "dict":
        return (
            isinstance(value, dict)
            and len(value) == len(body)
            and all(k in value and fits(v, value[k]) for k, v in body)
        )
    if isinstance(body, list):
        return (
            type(value) is (tuple if tag else list)
            and len(value) == len(body)
            and all(map(fits, body, value))
        )
    return repr(decode(expected)) == repr(value)


def call(module, request):
    value = module
    for name in request["function"].split("."):
        if not hasattr(value, name):
            return "missing", None
        value = getattr(value, name)
    try:
        for link in (request, *request.get("then", ())):
            if "args" in link:
                value = value(*decode(link["args"]), **dict(decode(link["kwargs"])))
            elif link is not request:
                value = value[decode(link["item"])] if "item" in link else getattr(value, link["attribute"])
    except Exception as error:
        return "raises", [kind.__name__ for kind in type(error).__mro__]
    return "returns", value if isinstance(value, (int, float, str, list, tuple, dict)) else value and "object"


def surroundings():
    paths = {
        str(p): f"{'dir' if p.is_dir() else 'file'} {p.stat().st_mode & 0o777:04o}" for p in Path().rglob("*")
    }
    return {"env": dict(os.environ), "files": paths}


def observe(module, steps, case):
    """One stretch of steps, in this process."""
    for name, content in case["files"].items():
        Path(name if content is None else Path(name).parent).mkdir(parents=True, exist_ok=True)
        if content is not None:
            Path(name).write_text(content)
    heard, reads = [], []
    logging.Logger.callHandlers = lambda _, record: heard.append(record.getMessage())
    for step in [{"request": {"setenv": case["env"]}, "kind": "start"}, *steps]:
        for name, value in step["request"].get("setenv", {}).items():
            os.environ.pop(name, None) if value is None else os.environ.update({name: value})
        before, heard[:] = surroundings(), []
        if step["kind"] == "call":
            outcome, after = call(module, step["request"]), surroundings()
            changes = {
                part: {
                    k: after[part].get(k) for k in {*old, *after[part]} if old.get(k) != after[part].get(k)
                }
                for part, old in before.items()
            }
            yield repr((outcome, heard, changes))
        elif step["kind"] != "start":
            reads = [repr(call(module, each)) for each in step["calls"]]
            yield repr((("returns", reads), [], {}))


def meets(expect, observed, snapshot, index):
    (kind, value), heard, changes = observed
    wanted = next((name for name in ("missing", "raises") if name in expect), "returns")
    checks = [kind == wanted]
    if kind == wanted and kind in expect and kind != "missing":
        checks.append(fits(expect[kind], value) if kind == "returns" else bool({*expect[kind]} & {*value}))
    if "state" in expect:
        checks.append((value == snapshot) == (expect["state"] == "same"))
    notices = [text for text in heard if re.search(index["deprecation_pattern"], text, re.IGNORECASE)]
    for part, texts in (("warns", [text for text in heard if text not in notices]), ("deprecates", notices)):
        words = {word for text in texts for word in (*re.findall(r"\w+", text), "*")}
        checks.append(words.issuperset(expect.get(part, ())))
        if part in expect and (index["level"] == "exact" if part == "warns" else not expect[part]):
            checks.append(len(texts) == len(expect[part]))
    for part in {"env", "files"} & expect.keys():
        checks.append(fits({"dict": list(expect[part].items())}, changes[part]))
    return all(checks)


def in_a_child(module, steps, case):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as out:
        folder = os.path.realpath(folder)
        if not os.fork():
            os.chdir(folder)
            steps, case = json.loads(json.dumps([steps, case]).replace("<cwd>", folder))
            print(*observe(module, steps, case), sep="\n", file=out, flush=True)
            os._exit(0)
        os.wait()
        out.seek(0)
        return [eval(line.replace(folder, "<cwd>"), {"inf": float("inf")}) for line in out]


def verdict(module, case, index):
    stretches, reads = [[]], None
    for step in case["steps"]:
        reads = step["calls"] if step["kind"] == "snapshot" else reads
        stretches.append([]) if step["kind"] == "restart" else stretches[-1].append({"calls": reads, **step})
    observed = [each for steps in stretches for each in in_a_child(module, steps, case)]
    for side in ("expect", "documented") if index["level"] == "core" else ("expect",):
        results, snapshot = [], None
        for step, each in zip((step for steps in stretches for step in steps), observed):
            results.append(meets(step.get(side, step["expect"]), each, snapshot, index))
            snapshot = each[0][1] if step["kind"] == "snapshot" else snapshot
        if all(results):
            return "pass"
    return "fail"


def main(folder, name):
    os.umask(0o022)
    module, index = importlib.import_module(name), json.loads(Path(folder, "index.json").read_text())
    for case in (case for file in index["files"] for case in json.loads(Path(folder, file).read_text())):
        plain = all(step["kind"] != "import" for step in case["steps"]) and "link" not in str(case["files"])
        if (
            plain
            and case["devices"] == ["CPU"]
            and not case["hooks"]
            and FEATURES.issuperset(case["features"])
        ):
            print(case["id"], verdict(module, case, index), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
