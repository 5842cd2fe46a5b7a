"""A stand-in for MindSpore's context API, in plain Python: `import mscontext as ms`.

MSCONTEXT_PROFILE picks the release to mimic, and MSCONTEXT_DEVICES the devices that exist.
"""

import os
from typing import TYPE_CHECKING

from . import _release, _state, amp, context, machine, parallel
from ._release import PROFILE
from ._startup import variables
from ._startup.log_settings import get_level, get_log_config
from .parallel import *  # noqa: F403
from .parallel import _utils  # noqa: F401 (upstream's import makes it an attribute of `parallel`)

if TYPE_CHECKING:
    from .context import *  # noqa: F403

__version__ = _release.VERSION
__all__ = ["PROFILE", "amp", "context", "get_level", "get_log_config", "machine", "parallel"]
__all__ += parallel.__all__

# `context` exports what upstream's does, and the top level has the rest of it too.
_others = ("DEBUG", "RELEASE", "get_jit_config", "reset_ps_context")
_names = [name for name in dict.fromkeys((*context.__all__, *_others)) if hasattr(context, name)]
globals().update({name: getattr(context, name) for name in _names})
__all__ += _names

_devices = os.environ.get("MSCONTEXT_DEVICES") or "CPU,GPU,Ascend"
try:
    machine.set_devices(name.strip() for name in _devices.split(","))
except ValueError as error:
    raise ValueError(f"MSCONTEXT_DEVICES={_devices!r}: {error}") from None
variables.read_variables()

if _release.before("2.7.1"):
    from .parallel import _recovery_context  # noqa: F401 (it reads its variables as the package loads)

if _release.since("2.5.0"):
    from . import device_context, device_manager, runtime
    from .device_manager import *  # noqa: F403
    from .runtime import *  # noqa: F403

    __all__ += ["device_context", "runtime"]
    __all__ += device_manager.__all__
    __all__ += runtime.__all__

if _release.since("2.6.0"):
    from .parallel import auto_parallel  # noqa: F401 (upstream's import makes it an attribute of `parallel`)

_state.save()
