"""The contract as typed values: releases, keys, rules and cases. No other package reads the x- keywords."""

DEVICES = ("CPU", "GPU", "Ascend")
LEVELS = ("core", "exact")
