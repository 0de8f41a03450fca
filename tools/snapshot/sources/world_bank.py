"""The World Bank's indicators, from packages that each froze another edition."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from .. import catalogue, lists
from ..packages import COLLAPSE, GT, RDATASETS, SUPERSET, TIDYR, TSIBBLEDATA, Package
from ..places import world
from ..rtables import lazy_table
from ..series import Release, Series, from_grid, grids, percent_change

INDICATOR_PAGES = "https://data.worldbank.org/indicator/"


def _release(key: str, last_year: int, package: Package) -> Release:
    source = "World Bank, World Development Indicators"
    edition = f"edition with data to {last_year}, through {package}"
    return Release(key, source, INDICATOR_PAGES, "CC BY 4.0", edition)


def _by_code(table: pd.DataFrame, code: str, year: str = "year") -> dict[str, pd.DataFrame]:
    return grids(table, table[code].astype(object).map(world.dcid, na_action="ignore"), table[year])


@cache
def population() -> pd.DataFrame:
    """Return the newest population figures, with a sum for each region."""
    countries = _by_code(lazy_table(GT, "countrypops"), "country_code_3")["population"]
    regions = {
        region: countries.filter([p.dcid for p in world.places() if region in p.parents]) for region in _regions()
    }
    return countries.assign(**{name: part.sum(axis=1, min_count=1) for name, part in regions.items()})


def _regions() -> list[str]:
    return [world.EARTH, world.EU, *world.CONTINENTS.values()]


def _population() -> Iterator[Series]:
    release = _release("wb-2024", 2024, GT)
    summed = release.derived("Sum over today's member countries for which the World Bank has a figure (not Taiwan)")
    yield from from_grid(release, "SP.POP.TOTL", population().drop(columns=_regions()))
    yield from from_grid(summed, "SP.POP.TOTL", population()[_regions()])
    growth = release.derived("Exponential rate of growth from the year before's population")
    yield from from_grid(growth, "SP.POP.GROW", population().apply(np.log).diff() * 100)


def _urban_population() -> Iterator[Series]:
    table = lazy_table(TIDYR, "world_bank_pop")
    for code in ("SP.URB.TOTL", "SP.URB.GROW"):
        rows = table[table["indicator"] == code].drop(columns="indicator").set_index("country")
        yield from from_grid(_release("wb-urban", 2017, TIDYR), code, rows.rename(world.dcid).T)


def _development() -> Iterator[Series]:
    table = pd.read_pickle(RDATASETS.file("stevedata/wbd_example*"), compression="xz")
    newer = {"lifeexp": "SP.DYN.LE00.IN", "rgdppc": "NY.GDP.PCAP.KD", "hci": "HD.HCI.OVRL"}
    yield from _columns(_release("wb-2020", 2020, RDATASETS), _by_code(table, "iso3c"), newer)

    release = _release("wb-2019", 2019, COLLAPSE)
    columns = _by_code(lazy_table(COLLAPSE, "wlddev"), "iso3c")
    older = {"LIFEEX": "SP.DYN.LE00.IN", "GINI": "SI.POV.GINI", "ODA": "DT.ODA.ALLD.KD"}
    yield from _columns(release, columns, older)
    at_2010_prices = replace(release, unit="constant 2010 US$")
    yield from _columns(at_2010_prices, columns, {"PCGDP": "NY.GDP.PCAP.KD"})


def _gdp_in_2020() -> Iterator[Series]:
    """Read one year only: the table's other decades would cut the yearly series into pieces."""
    table = pd.read_pickle(RDATASETS.file("openintro/gdp_countries*"), compression="xz")
    table["place"] = table["country"].map(world.by_name())
    wide = table.dropna(subset="place").pivot(index="place", columns="description")["year_2020"]
    codes = {
        "GDP": "NY.GDP.MKTP.CD",
        "GDP per capita": "NY.GDP.PCAP.CD",
        "GDP growth": "NY.GDP.MKTP.KD.ZG",
    }
    for column, code in codes.items():
        grid = wide[column].to_frame("2020").T
        yield from from_grid(_release("wb-2020", 2020, RDATASETS), code, grid)


def _economy() -> Iterator[Series]:
    release = _release("wb-2017", 2017, TSIBBLEDATA)
    columns = _by_code(lazy_table(TSIBBLEDATA, "global_economy"), "Code", "Year")
    codes = {
        "GDP": "NY.GDP.MKTP.CD",
        "Growth": "NY.GDP.MKTP.KD.ZG",
        "CPI": "FP.CPI.TOTL",
        "Imports": "NE.IMP.GNFS.ZS",
        "Exports": "NE.EXP.GNFS.ZS",
    }
    yield from _columns(release, columns, codes)
    inflation = release.derived("Change in the consumer price index from the year before")
    yield from from_grid(inflation, "FP.CPI.TOTL.ZG", percent_change(columns["CPI"]))
    per_person = release.derived("GDP divided by the World Bank's newest population figure")
    yield from from_grid(per_person, "NY.GDP.PCAP.CD", columns["GDP"] / population())


def _health() -> Iterator[Series]:
    table = pd.read_parquet(SUPERSET.file("world_health/data.parquet"))
    for row in lists.rows("placeholders"):
        name = row["code"].replace(".", "_")
        table[name] = table[name].where(table[name] > float(row["up_to"]))
    columns = _by_code(table.assign(year=table["year"].dt.year), "country_code")
    wanted = {variable.code for variable in catalogue.variables().values()}
    codes = {name: code for name in table.columns if (code := name.replace("_", ".")) in wanted}
    yield from _columns(_release("wb-2014", 2014, SUPERSET), columns, codes)


def _columns(release: Release, columns: dict[str, pd.DataFrame], codes: dict[str, str]) -> Iterator[Series]:
    for column, code in codes.items():
        yield from from_grid(release, code, columns[column])


def read() -> Iterator[Series]:
    """Yield the newest editions first."""
    for reader in (_population, _urban_population, _development, _gdp_in_2020, _economy, _health):
        yield from reader()
