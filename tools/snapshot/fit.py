"""Proposes the fitted rows of lists/margins.psv: python -m tools.snapshot.fit FOLDER

FOLDER is as for measure.py. Each cell gets the margin with the least cost, where a true claim
that is contradicted costs far more than a wrong one that is only called close.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from . import catalogue, lists, margins
from .measure import margin_needed, pairs

_PERCENTS = (3, 5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 100, 150)
_FLOORS = (0, 0.1, 0.2, 0.3, 0.5, 1, 1.5, 2, 3, 4, 5, 8, 10)
_COST_OF_TRUE = 18  # Against 1 for a wrong claim that passes.
_WRONG_BY = (0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2, 1.3, 1.5, 2, 3, 10)


def _best_cell(rows: pd.DataFrame, floors: tuple[float, ...]) -> str:
    size = rows["official"].abs().to_numpy()
    off = {f: margin_needed(rows, f) for f in (1, *_WRONG_BY)}

    def cost(choice: tuple[int, float]) -> float:
        allowed = np.maximum(size * choice[0] / 100, choice[1])
        passed = np.mean([off[factor] <= allowed for factor in _WRONG_BY])
        return float(_COST_OF_TRUE * (off[1] > allowed).mean() + passed)

    percent, floor = min(product(_PERCENTS, floors), key=cost)
    return f"{percent}/{floor}" if floor else str(percent)


def _label(rule: dict[str, str]) -> str:
    return f"{rule['release']}|{rule['variables']}"


def proposals(table: pd.DataFrame) -> dict[str, list[str]]:
    """Return the cells of each fitted row, by its first two columns."""
    releases = table["facet"].str.rpartition(".")[0]
    rules = map(margins.rule_for, releases, table["variable"])
    table = table.assign(rule=list(map(_label, rules)), size=table["place"].map(margins.place_classes()))
    # Where the World Bank has a figure too, another source's margin decides nothing.
    table = table[releases.str.startswith("wb") | ~table["claim"].duplicated(keep=False)]
    cells = {}
    for rule in lists.rows("margins"):
        if rule["fitted"]:
            rows = table[table["rule"] == _label(rule)]
            # A floor is in one unit, so it suits only a row whose series are all percentages.
            units = {catalogue.find(variable).unit for variable in rows["variable"].unique()}
            floors = _FLOORS if units == {"Percent"} else (0,)
            parts = (rows[rows["size"] == size] for size in margins.PLACE_CLASSES)
            cells[_label(rule)] = [_best_cell(part, floors) for part in parts]
    return cells


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for label, row in proposals(pairs(parser.parse_args().folder)).items():
        print(label, *row, "y", sep="|")
