"""Measures the margins: python -m tools.snapshot.measure FOLDER

The folder holds newer official figures, as *.csv.gz in the variable-per-row layout. Each is
taken as a true claim, written to three significant digits, and judged on the snapshot alone.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from .output import SNAPSHOT

_AGREEMENT = 0.005
_NEAR = 0.03
_BEYOND_REVISION = 5
_DIGITS = 3
_ERRORS = {"true": 1, "x1.15": 1.15, "x10": 10, "/10": 0.1}
_KEY = ["variable", "place", "date"]


def pairs(folder: Path) -> pd.DataFrame:
    """Set each reference figure beside every snapshot figure for its variable, place and date."""
    files = sorted(folder.glob("*.csv.gz"))
    if not files:
        raise SystemExit(f"no *.csv.gz in {folder}")
    columns = ["entity", "variable", "date", "value", "unit"]
    claims = pd.concat(
        pd.read_csv(path, usecols=columns, dtype={"date": str, "unit": str}).assign(file=path.name) for path in files
    ).rename(columns={"entity": "place", "value": "truth"})
    claims["claim"] = range(len(claims))

    facets = pd.read_json(SNAPSHOT / "facets.json", orient="index")
    facets = facets[["margin", "margin_floor"]].fillna(0).assign(official_unit=facets["unit"])
    series = pd.read_json(SNAPSHOT / "series.jsonl.gz", lines=True, dtype=False)
    series["change"] = series["variable"].str.contains("^GrowthRate_|_ZG$|_GROW$")
    rows = series[series["variable"].isin(claims["variable"])].explode(["dates", "values"])
    rows = rows.rename(columns={"dates": "date", "values": "official"}).astype({"official": float})
    table = claims.merge(rows.join(facets, on="facet"), on=_KEY)
    units = table[["unit", "official_unit"]]
    return table[units.isna().any(axis=1) | (units["unit"] == units["official_unit"])]


def margin_needed(table: pd.DataFrame, factor: float) -> np.ndarray:
    """Return the margin that lets so many times the truth pass. This follows internal/verdict."""
    stated, official = table["truth"] * factor, table["official"]
    last_digit = 10 ** (np.floor(np.log10(stated.abs().where(stated != 0, 1))) - _DIGITS + 1)
    stated = (stated / last_digit).round() * last_digit
    excess = (stated - official).abs() - last_digit / 2 - _AGREEMENT * stated.abs()
    ratio = (stated / official).abs()
    revisable = ratio.between(1 / _BEYOND_REVISION, _BEYOND_REVISION) | table["change"]
    return np.select([excess <= _NEAR * stated.abs(), revisable], [0, excess], np.inf)


def contradicted(table: pd.DataFrame) -> pd.DataFrame:
    """Tell for each claim, and for each wrong version of it, whether no facet lets it pass."""
    allowed = np.maximum(table["margin"] * table["official"].abs(), table["margin_floor"])
    outside = pd.DataFrame({name: margin_needed(table, f) > allowed for name, f in _ERRORS.items()})
    return outside.groupby([table["file"], table["variable"], table["claim"]]).all()


def main() -> None:
    """Print the percentage of claims that are contradicted."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    verdicts = contradicted(pairs(parser.parse_args().folder)) * 100.0
    by_variable = verdicts.groupby("variable").mean()
    overall = pd.DataFrame({"by row": verdicts.mean(), "by variable": by_variable.mean()}).T
    print(f"{len(verdicts):,} claims about {len(by_variable)} variables; % contradicted")
    sections = (
        overall,
        verdicts.groupby("file").mean(),
        by_variable.filter(["Count_Person"], axis=0),
        by_variable.nlargest(15, "true"),
    )
    for section in sections:
        print(section.round(2).to_string(), end="\n\n")


if __name__ == "__main__":
    main()
