"""Tables that other libraries read as Arrow streams."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    import pandas


class Table(ABC):
    """An Arrow stream, so pyarrow, Polars and DuckDB take it as it is."""

    @abstractmethod
    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Each call starts a new stream."""

    def to_pandas(self) -> "pandas.DataFrame":
        """It needs pandas and pyarrow."""
        import pandas
        import pyarrow

        # Whole numbers would become floats if one were unknown.
        frame: pandas.DataFrame = pyarrow.table(self).to_pandas(
            types_mapper={pyarrow.int32(): pandas.Int32Dtype()}.get
        )
        return frame


class MoveTable(Table):
    """A row for each half-move of some games, with its clock, marks and comment."""

    def __init__(self, native: _core.Results) -> None:
        self._native = native

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._native.moves_arrow_stream()
