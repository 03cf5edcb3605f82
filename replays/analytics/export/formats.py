"""The file formats. Postgres encodes the rows, and Python only passes them on."""

from collections.abc import Sequence
from typing import BinaryIO

from ..schema.catalogue import Field
from ..spreadsheets import defused_in_sql
from ..time_format import time_in_sql
from .reader import read_blocks, read_csv


class ExportError(Exception):
    """Says what went wrong and what to do about it."""


class Format:
    read = staticmethod(read_csv)

    def __init__(self, file: BinaryIO, fields: Sequence[Field]) -> None:
        self.file, self.fields = file, fields

    def encoding(self, query: str) -> str:
        """Wraps the query for one game's rows in what this format needs."""
        return query

    def write(self, rows: bytes | bytearray) -> None:
        self.file.write(rows)

    def close(self) -> None:
        """Writes whatever follows the last row."""


class JsonLines(Format):
    """A game's lines come as one value. `row_to_json` would escape each key anew for each row."""

    read = staticmethod(read_blocks)

    def encoding(self, query: str) -> str:
        starts = ["{", *"," * (len(self.fields) - 1)]
        line = _joined([*map(self._member, starts, self.fields), r"e'}\n'"])
        return f"SELECT textsend(string_agg({line}, '')), count(*) FROM ({query}) source"

    @staticmethod
    def _member(start: str, field: Field) -> str:
        key, value = f'{start}"{field.name}":', f'source."{field.name}"'
        if field.type == "timestamptz":
            value = time_in_sql(value, "T")
        if field.type not in ("smallint", "integer", "boolean", "jsonb"):
            value = f"to_json({value})"
        return f"coalesce('{key}' || {value}::text, '{key}null')"


def _joined(texts: Sequence[str]) -> str:
    """By halves, because each `||` copies both of its sides."""
    half = len(texts) // 2
    return f"({_joined(texts[:half])} || {_joined(texts[half:])})" if half else texts[0]


class Csv(Format):
    def __init__(self, file: BinaryIO, fields: Sequence[Field]) -> None:
        super().__init__(file, fields)
        file.write(",".join(field.name for field in fields).encode() + b"\n")

    def encoding(self, query: str) -> str:
        return f"SELECT {', '.join(map(self._cell, self.fields))} FROM ({query}) source"

    @staticmethod
    def _cell(field: Field) -> str:
        column = f'source."{field.name}"'
        if field.type == "boolean":
            return f"{column}::text"  # pandas reads "true" as a boolean, but not COPY's "t".
        if field.type == "timestamptz":
            return time_in_sql(column)
        return defused_in_sql(column) if field.type == "text" else column


class Parquet(Format):
    def __init__(self, file: BinaryIO, fields: Sequence[Field]) -> None:
        super().__init__(file, fields)
        try:
            import pyarrow as pa
            from pyarrow import csv, parquet
        except ImportError:
            raise ExportError(
                "Parquet needs pyarrow. Run `pip install pyarrow` in the environment that Piles "
                "runs in, or use --format csv or jsonl."
            ) from None
        types = {
            "smallint": pa.int16(),
            "integer": pa.int32(),
            "boolean": pa.bool_(),
            "timestamptz": pa.timestamp("us", "UTC"),
        }
        schema = pa.schema([(f.name, types.get(f.type, pa.string())) for f in fields])
        names = csv.ReadOptions(column_names=schema.names, use_threads=False)
        values = csv.ConvertOptions(
            column_types=schema,
            true_values=["t"],
            false_values=["f"],
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        )
        self._read = lambda rows: csv.read_csv(pa.py_buffer(rows), names, convert_options=values)
        self._writer = parquet.ParquetWriter(file, schema, compression="zstd")

    def write(self, rows: bytes | bytearray) -> None:
        self._writer.write_table(self._read(rows))

    def close(self) -> None:
        self._writer.close()


FORMATS: dict[str, type[Format]] = {"jsonl": JsonLines, "csv": Csv, "parquet": Parquet}
