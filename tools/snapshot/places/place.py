"""One gazetteer entry."""

from dataclasses import dataclass, field
from functools import cache

from .. import lists


@dataclass
class Place:
    """The fields of a stat.Place. The project's own names for it are added on creation."""

    dcid: str
    name: str = ""
    types: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    population: int = 0
    aliases: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    demonyms: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        own = _own_names().get(self.dcid, {})
        self.name = own.get("name") or self.name
        for kind in ("aliases", "abbreviations", "demonyms"):
            names = {*getattr(self, kind), *lists.items(own.get(kind, ""))}
            setattr(self, kind, sorted(names - {self.name}))

    def lineage(self) -> list[str]:
        """Return the parents of a place that lies in this one."""
        return [self.dcid, *self.parents]


@cache
def _own_names() -> dict[str, dict[str, str]]:
    return {row["dcid"]: row for row in lists.rows("place_names")}
