"""Run the reference on a suite that is built anew N times, each under new ids. Prints the peak MiB."""

import dataclasses
import resource
import sys

from msconform.contract import derive, rules, suite
from msconform.contract.cases import build_case
from msconform.engine import Options, Run
from msconform.engine.reports import exit_code
from msconform.reporting import store, terminal


def copy(profile, number):
    """Cases that share nothing with the suite's cached ones."""
    cases = [build_case(*each, profile, "exact") for each in derive.derive(profile)]
    cases += [rule.case(name, profile, "exact") for rule in rules.load() for name in rule.data["cases"]]
    return [dataclasses.replace(case, id=f"{case.id}-{number}") for case in cases if case]


def main(profile, times, pattern):
    with Run(Options(profile=profile, level="exact")) as run:
        existence = [case for case in run.cases if case.id.endswith("/exists")]
        for number in range(1, int(times)):
            run.cases += copy(profile, number)
            run.cases += [dataclasses.replace(case, id=f"{case.id}-{number}") for case in existence]
        report = run.report(list(run.results(suite.select(run.cases, [pattern]))))
    assert exit_code(report) == 0, terminal.render(report)
    assert store.dumps(report)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


if __name__ == "__main__":
    main(*sys.argv[1:])
