"""Reads the tables of an R package without R."""

import bz2
import lzma
import warnings
import zlib

import pandas as pd
import rdata

from .packages import Package

_RAW_LZMA = [{"id": lzma.FILTER_LZMA2, "preset": 6}]


def lazy_table(package: Package, name: str) -> pd.DataFrame:
    """Read one table from the package's lazy-load database."""
    with warnings.catch_warnings(action="ignore"):  # About R classes that have no Python twin.
        index = rdata.read_rds(package.file("data/Rdata.rdx"))
        start, length = map(int, index["variables"][name])
        record = package.file("data/Rdata.rdb").read_bytes()[start : start + length]
        parsed = rdata.parser.parse_data(_expand(record), extension=".rds")
        return pd.DataFrame(rdata.conversion.convert(parsed, default_encoding="utf8"))


def _expand(record: bytes) -> bytes:
    """Undo R's compression: four bytes of length, then a tag unless the method is zlib."""
    match record[4:5]:
        case b"Z":
            return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=_RAW_LZMA).decompress(record[5:])
        case b"2":
            return bz2.decompress(record[5:])
        case _:
            return zlib.decompress(record[4:])
