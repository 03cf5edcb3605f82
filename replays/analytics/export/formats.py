"""The file formats. Postgres encodes the rows, and Python only passes them on."""

from collections.abc import Sequence
from typing import BinaryIO

from ..schema.catalogue import Field
from ..spreadsheets import defused_in_sql


class ExportError(Exception):
    """Says what went wrong and what to do about it."""


class Format:
    options = "FORMAT csv"

    def __init__(self, file: BinaryIO, fields: Sequence[Field]) -> None:
        self.file, self.fields = file, fields

    def encoding(self, query: str) -> str:
        """Wraps a query in what this format needs."""
        return query

    def write(self, rows: bytearray) -> None:
        self.file.write(rows)

    def close(self) -> None:
        """Writes whatever follows the last row."""


class JsonLines(Format):
    # JSON escapes control characters, so with these two CSV never quotes, and leaves it as it is.
    options = r"FORMAT csv, QUOTE e'\x01', DELIMITER e'\x02'"

    def encoding(self, query: str) -> str:
        return f"SELECT row_to_json(line) FROM ({query}) line"


class Csv(Format):
    def __init__(self, file: BinaryIO, fields: Sequence[Field]) -> None:
        super().__init__(file, fields)
        file.write(",".join(field.name for field in fields).encode() + b"\n")

    def encoding(self, query: str) -> str:
        return f"SELECT {', '.join(map(self._cell, self.fields))} FROM ({query}) line"

    @staticmethod
    def _cell(field: Field) -> str:
        column = f'line."{field.name}"'
        if field.type == "boolean":
            return f"{column}::text"  # pandas reads "true" as a boolean, but not COPY's "t".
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

    def write(self, rows: bytearray) -> None:
        self._writer.write_table(self._read(rows))

    def close(self) -> None:
        self._writer.close()


FORMATS: dict[str, type[Format]] = {"jsonl": JsonLines, "csv": Csv, "parquet": Parquet}
