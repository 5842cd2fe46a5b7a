"""The one answer of the native module that scripts and upstream's tests branch on."""

from types import SimpleNamespace

#: No released build is one of the restricted kind, which refuses to save graphs.
security = SimpleNamespace(enable_security=lambda: False)
