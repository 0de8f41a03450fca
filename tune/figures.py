"""The places, measures and figures that examples are written about."""

import csv
import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

WORDING = Path(__file__).parent / "wording"
POPULATION = "Count_Person"
SCALES = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))


@dataclass(frozen=True)
class Place:
    name: str
    dcid: str = ""
    population: int = 0


@dataclass(frozen=True)
class Measure:
    name: str
    preposition: str = "in"
    plural: bool = False
    format: str = "{}"
    # The range of a plausible guess, for places where the snapshot has no figure.
    low: float = 2e3
    high: float = 4e6
    dcids: tuple[str, ...] = ()
    # Whether it can be narrowed to a group of people, such as women.
    by_group: bool = False


@dataclass
class Snapshot:
    """The built-in data: places by their main type, and yearly values by variable and place."""

    places: dict[str, list[Place]] = field(default_factory=dict)
    values: dict[tuple[str, str], dict[int, float]] = field(default_factory=dict)

    def guess(self, rng: random.Random, measure: Measure, place: Place, year: int | None) -> str:
        """Write the real figure nearest to the year, or else a plausible one."""
        held = (self.values.get((dcid, place.dcid)) for dcid in measure.dcids)
        if series := next(filter(None, held), None):
            value = series[min(series, key=lambda y: abs(y - year)) if year else max(series)]
        elif POPULATION in measure.dcids and place.population:
            value = place.population
        else:
            level = random.Random(measure.name + place.name).random()  # So that a place's years are alike.
            value = measure.low * (measure.high / measure.low) ** level * rng.uniform(0.9, 1)
        return measure.format.format(natural(value))


def natural(value: float) -> str:
    """Write a number as prose does: 1.45 billion, 48,200, 72.3, 4.1."""
    value = float(f"{value:.3g}")
    for size, word in SCALES:
        if abs(value) >= size:
            return f"{value / size:g} {word}"
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{round(value, 1 if abs(value) >= 1 else 2):g}"


def read_measures() -> dict[str, Measure]:
    with (WORDING / "measures.tsv").open(encoding="utf-8") as file:
        return {
            row["name"]: Measure(
                name=row["name"],
                preposition=row["preposition"],
                plural=row["plural"] == "yes",
                format=row["format"],
                low=float(row["low"]),
                high=float(row["high"]),
                dcids=tuple(row["dcids"].split()),
                by_group=row["by_group"] == "yes",
            )
            for row in csv.DictReader(file, delimiter="\t")
        }


def read_snapshot(folder: Path, dcids: set[str]) -> Snapshot:
    """Read every place, and the yearly series of the given variables."""
    snapshot = Snapshot()
    rows = list(_rows(folder / "places.jsonl.gz"))
    states = {row["dcid"]: row["name"] for row in rows if "State" in row["types"]}
    for row in rows:
        # A town is listed with and without its state, which a call must keep where the user gave it.
        names = [row["name"], *(f"{row['name']}, {states[p]}" for p in row.get("parents", []) if p in states)]
        places = [Place(name, row["dcid"], row.get("population", 0)) for name in names]
        snapshot.places.setdefault(row["types"][0], []).extend(places)
    for row in _rows(folder / "series.jsonl.gz"):
        if row["variable"] in dcids:
            points = zip(row["dates"], row["values"], strict=True)
            yearly = {int(date): value for date, value in points if date.isdigit()}
            snapshot.values.setdefault((row["variable"], row["place"]), {}).update(yearly)
    return snapshot


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)
