"""Gathers the sources and writes every file of the snapshot."""

from dataclasses import asdict

from . import catalogue, margins, output
from .places import unresolved, us, world
from .series import Series, newest_editions
from .sources import census, demography, energy, penn, us_economy, world_bank

_SOURCES = (us_economy, world_bank, census, penn, demography, energy)


def all_series() -> list[Series]:
    """Read every source, leaving out aggregates and former countries that have no entry."""
    known = {place.dcid for place in (*world.places(), *us.places())}
    read = (series for source in _SOURCES for series in source.read())
    return newest_editions(s for s in read if s.place in known and not margins.left_out(s))


def build() -> None:
    """Rebuild the snapshot."""
    output.write_series(all_series())
    output.write_records("variables.jsonl", (v.record() for v in catalogue.variables().values()))
    output.write_records("topics.jsonl", catalogue.topics())
    output.write_records("places.jsonl.gz", map(asdict, (*world.places(), *us.places())))
    names = (f"{name}\t{country}\t{people}" for name, country, people in unresolved.names())
    output.write_lines("unresolved-places.txt.gz", names)
