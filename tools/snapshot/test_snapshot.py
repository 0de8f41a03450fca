"""Tests that need no data package: python -m unittest tools.snapshot.test_snapshot"""

import json
import unittest

import pandas as pd

from . import catalogue, margins
from .measure import contradicted
from .output import SNAPSHOT
from .places.us import common_name
from .series import Release, Series, newest_editions


def _series(edition: str, points: dict[str, float], source: str = "Bureau") -> Series:
    return Series("Count_Person", "Earth", Release(edition, source, "", "", edition), points)


class Editions(unittest.TestCase):
    def test_editions_that_agree_become_one_series(self) -> None:
        newer, older = {"2001": 100.0, "2002": 104.0}, {"2000": 97.0, "2001": 100.5}
        (joined,) = newest_editions([_series("new", newer), _series("old", older)])
        self.assertEqual(joined.points, {"2000": 97, "2001": 100, "2002": 104})
        self.assertEqual(joined.release.edition, "new; other years: old")

    def test_a_revised_edition_stays_apart(self) -> None:
        newer, older = _series("new", {"2001": 100}), _series("old", {"2000": 70, "2001": 72})
        kept = [series.points for series in newest_editions([newer, older])]
        self.assertEqual(kept, [{"2001": 100}, {"2000": 70}])

    def test_another_source_is_kept_whole(self) -> None:
        both = [_series("new", {"2001": 100}), _series("old", {"2001": 90}, source="Institute")]
        self.assertEqual(len(newest_editions(both)), 2)


class Names(unittest.TestCase):
    def test_only_the_legal_form_is_cut(self) -> None:
        cases = {
            "Kansas City city": "Kansas City",
            "Carson City": "Carson City",
            "Franklin Town city": "Franklin",
            "Old Town CDP": "Old Town",
            "Old Town city": "Old Town",
            "Juneau city and borough": "Juneau",
            "Indianapolis city (balance)": "Indianapolis",
            "San Juan zona urbana": "San Juan",
        }
        for legal, common in cases.items():
            state = "MA" if legal.startswith("Franklin") else "XX"
            self.assertEqual(common_name(legal, state), common)


class Margins(unittest.TestCase):
    def test_no_margin_excuses_a_tenfold_error_in_a_level(self) -> None:
        row = {"file": "f", "variable": "v", "claim": 0, "truth": 150.0, "official": 100.0}
        table = pd.DataFrame([row | {"change": False, "margin": 1.0, "margin_floor": 0}])
        verdicts = contradicted(table).iloc[0]
        self.assertEqual(verdicts[["true", "x10", "/10"]].tolist(), [False, True, True])

    def test_national_population_is_held_tight(self) -> None:
        rule = margins.rule_for("wb-2024", "Count_Person")
        self.assertLessEqual(max(float(rule[size]) for size in margins.PLACE_CLASSES), 5)


class Catalogue(unittest.TestCase):
    def test_the_snapshot_was_rebuilt_from_the_lists(self) -> None:
        lines = (SNAPSHOT / "variables.jsonl").read_text(encoding="utf-8").splitlines()
        built = {entry["dcid"]: entry["name"] for entry in map(json.loads, lines)}
        self.assertEqual(built, {v.dcid: v.name for v in catalogue.variables().values()})
