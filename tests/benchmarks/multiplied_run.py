"""Run the reference on N copies of the default cases, each under new ids. Prints the peak MiB."""

import dataclasses
import pickle
import resource
import sys
from unittest import mock

from msconform.contract import suite
from msconform.contract.releases import DEFAULT_PROFILE
from msconform.engine import Options, Run
from msconform.engine.reports import exit_code
from msconform.reporting import store, terminal


def multiplied(usual, times):
    cases, keys_passed = list(usual.cases), dict(usual.keys_passed)
    for number in range(1, times):
        for case in pickle.loads(pickle.dumps(usual.cases)):  # so that the copies share nothing
            cases.append(dataclasses.replace(case, id=f"{case.id}-{number}"))
            keys_passed[cases[-1].id] = keys_passed[case.id]
    return dataclasses.replace(usual, cases=cases, keys_passed=keys_passed)


def main(times, pattern):
    options = Options()
    large = multiplied(suite.load(DEFAULT_PROFILE, options.level), int(times))
    with mock.patch.object(suite, "load", return_value=large), Run(options) as run:
        assert len(run.cases) == len(large.cases)
        report = run.report(list(run.results(suite.select(run.cases, [pattern]))))
    assert exit_code(report) == 0, terminal.render(report)
    assert store.dumps(report)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


if __name__ == "__main__":
    main(*sys.argv[1:])
