"""Where the schemas and rules are: inside the wheel, or in the checkout of an editable install."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

SCHEMAS = _ROOT / "schemas"
RULES = _ROOT / "conformance" / "rules"
WORKER = _PACKAGE / "worker"
