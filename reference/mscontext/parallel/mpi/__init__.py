"""The counterpart of mindspore.parallel.mpi."""

from ... import _release as release

release.require(__name__, before="2.7.1")
