"""The private MPI switch."""

from typing import Any

from ..._checks import text, truth
from ..._table import Key, Table

_MPI = Table("The MPI config", {}, Key("enable_mpi", bool, False, truth))


def _set_mpi_config(**kwargs: Any) -> None:
    _MPI.update(kwargs)


def _get_mpi_config(attr_key: str) -> Any:
    return _MPI.read(text("attr_key", attr_key))
