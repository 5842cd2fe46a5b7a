"""A stand-in for MindSpore's context API, in plain Python: `import mscontext as ms`.

MSCONTEXT_PROFILE picks the release to mimic, and MSCONTEXT_DEVICES the devices that exist.
"""

import os

from . import _release, _state, amp, context, machine, parallel
from ._release import PROFILE
from ._startup import variables
from ._startup.log_settings import get_level, get_log_config
from .context import *  # noqa: F403
from .parallel import *  # noqa: F403
from .parallel import _utils  # noqa: F401 (upstream's import makes it an attribute of `parallel`)

__version__ = _release.VERSION
__all__ = ["PROFILE", "amp", "context", "get_level", "get_log_config", "machine", "parallel"]
__all__ += context.__all__
__all__ += parallel.__all__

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

_state.save()
