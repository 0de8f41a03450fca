"""The variables and topics, from the lists that describe them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from . import lists
from .ages import BANDS

_FIELDS = ("statType", "measurementQualifier", "measurementDenominator")


@dataclass(frozen=True)
class Variable:
    """One row of lists/variables.psv, which explains the columns."""

    name: str
    dcid: str = ""
    code: str = ""
    unit: str = ""
    total: str = ""
    structure: str = ""
    sentences: str = ""

    def record(self) -> dict[str, Any]:
        """Return the fields of a stat.Variable."""
        return {
            "dcid": self.dcid,
            "name": self.name,
            "sentences": lists.items(self.sentences),
            **_structure(self.structure),
            "unit": self.unit,
            "noPerCapita": not self.total,
        }


def _structure(text: str) -> dict[str, Any]:
    if not text:
        return {}
    population, measured, *rest = text.split()
    constraints = dict(pair.split("=") for pair in rest)
    fields = {field: constraints.pop(field) for field in _FIELDS if field in constraints}
    basics = {"populationType": population, "measuredProperty": measured}
    return basics | {"statType": "measuredValue"} | fields | {"constraints": constraints}


@cache
def variables() -> dict[str, Variable]:
    """Return every variable by its DCID."""
    rows = lists.rows("variables") + [row for band in BANDS for row in band.catalogue_rows()]
    for row in rows:
        row["dcid"] = row.get("dcid") or "worldBank/" + row["code"].replace(".", "_")
    return {row["dcid"]: Variable(**row) for row in rows}


@cache
def _by_key() -> dict[str, Variable]:
    return variables() | {v.code: v for v in variables().values() if v.code}


def find(key: str) -> Variable:
    """Look a variable up by its DCID or its World Bank code."""
    return _by_key()[key]


def topics() -> list[dict[str, Any]]:
    """Return the fields of each stat.Topic."""
    return [
        {
            "dcid": row["dcid"],
            "name": row["name"],
            "sentences": lists.items(row["sentences"]),
            "members": [find(key).dcid for key in lists.items(row["members"])],
            "peers": bool(row["peers"]),
        }
        for row in lists.rows("topics")
    ]
