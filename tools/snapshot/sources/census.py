"""The US Census Bureau's counts, estimates and survey results for states and counties."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ..packages import DELPHI, GET_POP, SPDATA, TIDYR, Package
from ..places import us
from ..rtables import lazy_table
from ..series import Release, Series, from_grid

_ESTIMATES = Release(
    "estimates-2019",
    "US Census Bureau, Population Estimates",
    "https://www.census.gov/programs-surveys/popest.html",
    "Public domain",
    f"vintage 2019, for 1 July or the twelve months before it, through {GET_POP}",
    method="CensusPEPSurvey",
)
_ESTIMATES_2020 = replace(
    _ESTIMATES,
    key="estimates-2020",
    edition=f"vintage 2020, made before that year's census was counted, through {DELPHI}",
)
_CENSUS = Release(
    "census",
    "US Census Bureau, Decennial Census",
    "https://www.census.gov/programs-surveys/decennial-census.html",
    "Public domain",
    f"count of 1 April 2010, through {GET_POP}",
    method="USDecennialCensus",
)
_FLOWS = {"BIRTHS": "Count_BirthEvent_LiveBirth", "DEATHS": "Count_Death"}
_RATES = {"RBIRTH": "SP.DYN.CBRT.IN", "RDEATH": "SP.DYN.CDRT.IN"}
_LAST_STATE = "56"  # The 2020 file's higher codes hold older figures.


def _with_cities(release: Release, variable: str, grid: pd.DataFrame) -> Iterator[Series]:
    yield from from_grid(release, variable, grid)
    cities = {city: grid[counties].sum(axis=1) for city, counties in us.whole_county_cities()}
    summed = release.derived("Total of the county or counties that the city covers exactly")
    yield from from_grid(summed, variable, pd.DataFrame(cities))


def _estimates() -> Iterator[Series]:
    path = GET_POP.file("usa_pop_counties_2019.csv")
    table = pd.read_csv(path, encoding="latin-1")
    fips = zip(table["STATE"], table["COUNTY"], strict=True)
    table.index = pd.Index([f"geoId/{s:02}{c:03}" if c else f"geoId/{s:02}" for s, c in fips])

    def years(prefix: str, first: int) -> pd.DataFrame:
        return pd.DataFrame({year: table[f"{prefix}{year}"] for year in range(first, 2020)}).T

    yield from _with_cities(_CENSUS, "Count_Person", table["CENSUS2010POP"].to_frame(2010).T)
    yield from _with_cities(_ESTIMATES, "Count_Person", years("POPESTIMATE", 2010))
    summed = _ESTIMATES.derived("Sum over the states and the District of Columbia")
    for prefix, variable in _FLOWS.items():
        grid = years(prefix, 2011)  # The flows of 2010 cover three months.
        yield from _with_cities(_ESTIMATES, variable, grid)
        states = grid.filter(regex=r"/\d\d$")
        yield from from_grid(summed, variable, states.sum(axis=1).to_frame(us.USA))
    for prefix, variable in _RATES.items():
        yield from from_grid(_ESTIMATES, variable, years(prefix, 2011))


def _estimates_2020() -> Iterator[Series]:
    current = {p: n for p, n in us.populations_2020().items() if p[6:8] <= _LAST_STATE}
    yield from _with_cities(_ESTIMATES_2020, "Count_Person", pd.DataFrame(current, index=[2020]))


def _survey(years: int, package: Package) -> Release:
    return Release(
        "acs",
        "US Census Bureau, American Community Survey",
        "https://www.census.gov/programs-surveys/acs",
        "Public domain",
        f"{years}-year estimates, through {package}",
        method=f"CensusACS{years}yrSurvey",
    )


def _community_survey() -> Iterator[Series]:
    table = lazy_table(TIDYR, "us_rent_income")
    wide = table.pivot(index="variable", columns="GEOID", values="estimate").add_prefix("geoId/")
    variables = {"income": "Median_Income_Person", "rent": "Monthly_Median_GrossRent_HousingUnit"}
    for row, variable in variables.items():
        yield from from_grid(_survey(5, TIDYR), variable, wide.loc[[row]].set_axis([2017]))

    by_name = {state.name: state.dcid for state in us.states().values()}
    table = lazy_table(SPDATA, "us_states_df").set_index("state").rename(by_name)
    variables = {
        "median_income": "Median_Income_Person",
        "poverty_level": "Count_Person_BelowPovertyLevelInThePast12Months",
    }
    for prefix, variable in variables.items():
        grid = table[[f"{prefix}_10", f"{prefix}_15"]].T.set_axis([2010, 2015])
        yield from from_grid(_survey(5, SPDATA), variable, grid)


def read() -> Iterator[Series]:
    """Yield the newest editions first."""
    yield from _estimates_2020()
    yield from _estimates()
    yield from _community_survey()
