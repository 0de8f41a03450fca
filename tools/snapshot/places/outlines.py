"""Finds the county at a point."""

from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np
import shapely  # type: ignore[import-untyped]

from ..packages import US_ATLAS


@cache
def _outlines() -> dict[str, tuple[list[str], shapely.STRtree]]:
    topology = US_ATLAS.json("package/counties-10m.json")
    scale, origin = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [shapely.LineString(np.cumsum(arc, 0) * scale + origin) for arc in topology["arcs"]]
    by_state: dict[str, dict[str, shapely.Geometry]] = defaultdict(dict)
    for county in topology["objects"]["counties"]["geometries"]:
        border = shapely.MultiLineString([arcs[i] for i in _arc_numbers(county["arcs"])])
        by_state[county["id"][:2]][county["id"]] = shapely.build_area(border)
    return {state: (list(shapes), shapely.STRtree(list(shapes.values()))) for state, shapes in by_state.items()}


def _arc_numbers(nested: Any) -> list[int]:
    """Flatten TopoJSON's rings, in which the complement of a number is that arc reversed."""
    if isinstance(nested, int):
        return [max(nested, ~nested)]
    return [number for part in nested for number in _arc_numbers(part)]


def county_at(state: str, latitude: float, longitude: float) -> str:
    """Return the FIPS code of the state's nearest county: the point may lie offshore."""
    codes, tree = _outlines()[state]
    return codes[int(tree.nearest(shapely.Point(longitude, latitude)))]
