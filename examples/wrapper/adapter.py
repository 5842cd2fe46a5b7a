"""An adapter for someone else's wrapper: set_context of MindFormers 1.3.2, with the reference below it."""

import importlib.metadata
import importlib.util
import sys
from unittest.mock import MagicMock

from msconform.standin import standin

NAME, PROFILE, DEVICES = "mindformers", "2.4", ["CPU"]
VERSION = importlib.metadata.version(NAME)

_standin = standin(PROFILE, devices=DEVICES, placeholders=True)
_standin.__enter__()  # `mindspore` is the reference for as long as this process lives

# Only the wrapper's own file runs. The rest of its package needs tokenizers, OpenCV and more.
_UNUSED = ["tools", "tools.check_rules", "tools.logger", "tools.register", "tools.utils", "utils"]
for _name in (*_UNUSED, "trainer.config_args", "trainer.training_args"):
    sys.modules[f"{NAME}.{_name}"] = MagicMock()
sys.modules["psutil"] = MagicMock()
_file = importlib.metadata.distribution(NAME).locate_file("mindformers/core/context/build_context.py")
_spec = importlib.util.spec_from_file_location("build_context", _file)
_wrapper = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(_wrapper)

# build_context() would make settings of its own, and a case must start from MindSpore's defaults.
_wrapper.CONTEXT_INSTANCE = object.__new__(_wrapper._Context)
_wrapper.CONTEXT_INSTANCE.config = MagicMock()

set_context, get_context = _wrapper.set_context, _wrapper.get_context
