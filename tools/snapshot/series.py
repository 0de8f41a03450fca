"""Series, the releases that they come from, and the joining of releases."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import pandas as pd

from . import catalogue

_SEAMLESS = 0.01


@dataclass(frozen=True)
class Release:
    """One edition of a publisher's table. Its key names it in lists/margins.psv."""

    key: str
    source: str
    url: str
    licence: str
    edition: str
    period: str = "P1Y"
    method: str = ""
    basis: str = ""
    derivation: str = ""
    unit: str = ""  # Only where it is not the variable's.

    def derived(self, how: str) -> "Release":
        """Label figures that are computed from the release's."""
        return replace(self, key=f"{self.key}-derived", derivation=how)


@dataclass
class Series:
    """One release's values for a variable and a place, by date."""

    variable: str
    place: str
    release: Release
    points: dict[str, float]


def from_grid(release: Release, variable: str, grid: pd.DataFrame) -> Iterator[Series]:
    """Split a grid with a row for each date and a column for each place."""
    dcid = catalogue.find(variable).dcid
    dates = [str(date) for date in grid.index]
    for place, values in zip(grid.columns, grid.to_numpy(float, na_value=math.nan).T, strict=True):
        points = {d: v for d, v in zip(dates, values.tolist(), strict=True) if math.isfinite(v)}
        if points:
            yield Series(dcid, str(place), release, points)


def grids(table: pd.DataFrame, places: pd.Series, years: pd.Series) -> dict[str, pd.DataFrame]:
    """Turn each numeric column of a table with a row for each place and year into a grid."""
    numbers = table.select_dtypes("number").astype(float)
    numbers.index = pd.MultiIndex.from_arrays([years.astype(int), places])
    # A renamed country can have two rows for a year, each with some of the values.
    merged = numbers.groupby(level=[0, 1]).first()
    return {name: merged[name].unstack() for name in merged.columns}


def percent_change(grid: pd.DataFrame, periods: int = 1) -> pd.DataFrame:
    """Compare each row with an earlier one, in points."""
    return (grid / grid.shift(periods) - 1) * 100


def newest_editions(newest_first: Iterable[Series]) -> list[Series]:
    """Keep, for each date, only the value from a source's newest edition."""
    groups: dict[tuple[str, ...], list[Series]] = defaultdict(list)
    for series in newest_first:
        release = series.release
        kind = release.source, release.period, release.method, release.unit
        _add_older(groups[series.variable, series.place, *kind], series)
    return [series for group in groups.values() for series in group]


def _add_older(kept: list[Series], older: Series) -> None:
    """Add the dates that are still missing: to the same series, if no seam would show."""
    known = {date for series in kept for date in series.points}
    missing = {date: value for date, value in older.points.items() if date not in known}
    if not missing:
        return
    if kept and _continues(kept[-1], older):
        newer = kept[-1]
        edition = f"{newer.release.edition}; other years: {older.release.edition}"
        newer.release = replace(newer.release, edition=edition)
        newer.points |= missing
    else:
        kept.append(replace(older, points=missing))


def _continues(newer: Series, older: Series) -> bool:
    shared = newer.points.keys() & older.points.keys()
    if not shared or newer.release.derivation != older.release.derivation:
        return False
    seams = min(shared), max(shared)
    return all(math.isclose(newer.points[d], older.points[d], rel_tol=_SEAMLESS) for d in seams)
