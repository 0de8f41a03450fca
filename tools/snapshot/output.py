"""Writes the snapshot's files, byte for byte the same for the same input."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import catalogue, margins
from .series import Series
from .sources.world_bank import INDICATOR_PAGES

SNAPSHOT = Path(__file__).parents[2] / "internal" / "dataset" / "snapshot"


def write_lines(name: str, lines: Iterable[str]) -> None:
    """Write a text file, compressed if its name ends in .gz."""
    data = "".join(f"{line}\n" for line in lines).encode()
    SNAPSHOT.mkdir(parents=True, exist_ok=True)
    (SNAPSHOT / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def write_records(name: str, records: Iterable[dict[str, Any]]) -> None:
    """Write one JSON object a line."""
    write_lines(name, map(_json, records))


def _json(record: dict[str, Any]) -> str:
    filled = {key: value for key, value in record.items() if value}
    return json.dumps(filled, ensure_ascii=False, separators=(",", ":"))


def write_series(all_series: list[Series]) -> None:
    """Write the series and the facets that they refer to."""
    ids: dict[str, str] = {}
    records = []
    for series in sorted(all_series, key=lambda s: (s.variable, s.place)):
        dates = sorted(series.points)
        variable = catalogue.find(series.variable)
        counted = bool(variable.total) and not variable.unit
        records.append(
            {
                "variable": series.variable,
                "place": series.place,
                "facet": ids.setdefault(_json(_facet(series)), f"{series.release.key}.{len(ids)}"),
                "dates": dates,
                "values": [_rounded(series.points[date], counted) for date in dates],
            }
        )
    write_records("series.jsonl.gz", records)
    write_lines("facets.json", ["{", ",\n".join(f'"{i}":{facet}' for facet, i in ids.items()), "}"])


def _rounded(value: float, counted: bool) -> float:
    rounded = round(value, 0) if counted else float(f"{value:.6g}")
    return int(rounded) if rounded.is_integer() else rounded


def _facet(series: Series) -> dict[str, Any]:
    release, variable = series.release, catalogue.find(series.variable)
    margin, floor = margins.margin(series)
    return {
        "source": release.source,
        "url": release.url + variable.code if release.url == INDICATOR_PAGES else release.url,
        "unit": release.unit or variable.unit,
        "measurement_method": release.method,
        "observation_period": release.period,
        "basis": release.basis,
        "licence": release.licence,
        "edition": release.edition,
        "derivation": release.derivation,
        "margin": margin,
        "margin_floor": floor,
    }
