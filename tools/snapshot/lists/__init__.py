"""The project's own lists: tables whose columns are parted by "|"."""

import csv
from pathlib import Path


def rows(name: str) -> list[dict[str, str]]:
    """Read a list, skipping comments. Empty columns at the end of a row may be left off."""
    lines = Path(__file__).with_name(f"{name}.psv").read_text(encoding="utf-8").splitlines()
    kept = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(kept, delimiter="|", restval=""))


def items(cell: str) -> list[str]:
    """Split a cell that holds several values."""
    return cell.split(";") if cell else []
