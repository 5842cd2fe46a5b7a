"""The counterpart of mindspore.parallel.mpi."""

from ... import _release as release

release.require(__name__, until="2.6")
