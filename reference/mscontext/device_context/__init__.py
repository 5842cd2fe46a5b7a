"""The counterpart of mindspore.device_context: the setters that succeed each device's keys."""

from .. import _release as release

release.require(__name__, since="2.5.0")

from . import ascend, cpu, gpu  # noqa: E402

__all__ = ["ascend", "cpu", "gpu"]
