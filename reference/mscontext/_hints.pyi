from typing import Any as Any
from typing import ClassVar as ClassVar
from typing import TypeVar

T = TypeVar("T")
