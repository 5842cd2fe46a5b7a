"""What the import does with environment variables, in upstream's order."""

from __future__ import annotations

import os

from .. import _release as release
from .. import _state as state
from .._checks import refusal, uint32_slot
from .._environment import CORES, whole_number
from . import log_settings, native_log
from .log import logger

_PROTOBUF = "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"


def read_variables() -> None:
    _start_logging()
    _set_defaults()
    _choose_protobuf()
    _take_ranks_from_mpi()
    if release.since("2.7.1") and (os.environ.get("MS_ENABLE_TFT") or os.environ.get("MS_ENABLE_THM")):
        from .fault_tolerance import read_switches

        read_switches()
    if release.since("2.0.0rc1") and os.environ.get("MS_PROFILER_OPTIONS"):
        from .profiler import read_options

        read_options()


# Rules: logging.files-need-a-folder, logging.folder-modes
def _start_logging() -> None:
    """Whichever of the two logs starts first gets to refuse a missing folder, or to create it."""
    logs_about_protobuf = release.since("2.6.0") and os.environ.get(_PROTOBUF, "cpp") == "cpp"
    if logs_about_protobuf or release.before("2.0.0rc1"):
        log_settings.start()
        native_log.start()
    else:
        native_log.start()
        log_settings.start()


# Rules: import.sets-the-connect-timeout, import.sets-library-variables
def _set_defaults() -> None:
    if release.since("2.0.0rc1") or "Ascend" in state.devices:
        os.environ.setdefault("HCCL_CONNECT_TIMEOUT", "600")
    if "OMP_NUM_THREADS" not in os.environ:
        # Upstream sets this from native code, so child processes see it and os.environ does not.
        os.putenv("OMP_NUM_THREADS", str(max(1, min(CORES // 8, 16))))


# Rule: import.needs-a-protobuf-backend
def _choose_protobuf() -> None:
    backend = os.environ.setdefault(_PROTOBUF, "python")
    if backend not in ("python", "cpp", "upb"):
        raise refusal(ValueError, _PROTOBUF, "python, cpp or upb", backend)
    if backend == "upb" and release.before("2.10.0"):
        raise TypeError(f"This release's generated code is too old for {_PROTOBUF}=upb.")


# Rule: import.takes-ranks-from-mpi
def _take_ranks_from_mpi() -> None:
    if rank := os.environ.get("OMPI_COMM_WORLD_RANK"):
        if os.environ.get("MS_ROLE") and release.since("2.1.0"):
            logger().warning("Both Open MPI and MS_ROLE have started this process. MS_ROLE takes precedence.")
        os.environ["RANK_ID"] = rank
    if device := os.environ.get("OMPI_COMM_WORLD_LOCAL_RANK"):
        os.environ["DEVICE_ID"] = device
        if release.since("2.0.0rc1"):
            number = whole_number("OMPI_COMM_WORLD_LOCAL_RANK", device)
            state.context["device_id"] = uint32_slot("OMPI_COMM_WORLD_LOCAL_RANK", number)
    if size := os.environ.get("OMPI_COMM_WORLD_SIZE"):
        os.environ["RANK_SIZE"] = size
