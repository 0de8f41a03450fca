"""US prices, unemployment and growth, by month, quarter and year."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pandas as pd

from ..packages import CPI, PUREMACRO
from ..places.us import USA
from ..series import Release, Series, from_grid, percent_change

_PRICES = Release(
    "bls-prices",
    "US Bureau of Labor Statistics, Consumer Price Index",
    "https://data.bls.gov/timeseries/CUUR0000SA0",
    "Public domain",
    f"to August 2026, not seasonally adjusted, through {CPI}",
)
_JOBS = Release(
    "bls-jobs",
    "US Bureau of Labor Statistics, Current Population Survey",
    "https://data.bls.gov/timeseries/LNS14000000",
    "Public domain",
    f"to June 2026, seasonally adjusted, through {PUREMACRO}",
)
_OUTPUT = Release(
    "bea",
    "US Bureau of Economic Analysis",
    "https://www.bea.gov/data/gdp/gross-domestic-product",
    "Public domain",
    f"to the first quarter of 2026, seasonally adjusted, through {PUREMACRO}",
)
_INDEX = "SeasonallyUnadjusted_ConsumerPriceIndex_ConsumerGoodsAndServices_UrbanConsumer_AllItems"
_REAL_GDP = "Amount_EconomicActivity_GrossDomesticProduction_RealValue"
_INFLATION = "FP.CPI.TOTL.ZG"
_GROWTH = "NY.GDP.MKTP.KD.ZG"


def _prices() -> Iterator[Series]:
    query = "SELECT year, period, value FROM indexes WHERE series = 'CUUR0000SA0'"
    with closing(sqlite3.connect(CPI.file("cpi.db"))) as database:
        rows = database.execute(query).fetchall()
    yearly = pd.DataFrame({USA: {y: value for y, p, value in rows if p == "M13"}}).sort_index()
    months = {pd.Period(f"{y}-{p[1:]}", "M"): value for y, p, value in rows if p != "M13"}
    monthly = pd.DataFrame({USA: months}).reindex(pd.period_range(min(months), max(months)))
    yield from from_grid(_PRICES, _INDEX, yearly)
    yield from from_grid(replace(_PRICES, period="P1M"), _INDEX, monthly)

    by_year = _PRICES.derived("Change in the year's average index from the year before")
    yield from from_grid(by_year, _INFLATION, percent_change(yearly))
    by_month = _PRICES.derived("Change in the index from the same month a year before")
    by_month = replace(by_month, period="P1M", basis="twelve_month")
    yield from from_grid(by_month, _INFLATION, percent_change(monthly, 12))


def _table(name: str, months: int) -> pd.DataFrame:
    """Read a series of periods that last so many months, each dated by its last month."""
    table = pd.read_csv(PUREMACRO.file(f"datasets/data/{name}.csv"))
    dates = pd.PeriodIndex(table["observation_date"], freq="M").shift(months - 1)
    return table[name].to_frame(USA).set_axis(dates)


def _yearly_mean(grid: pd.DataFrame) -> pd.DataFrame:
    """Average each year that has run to its end."""
    dates = pd.PeriodIndex(grid.index)
    return grid.groupby(dates.year).mean().loc[dates.year[dates.month == 12]]


def _unemployment() -> Iterator[Series]:
    monthly = _table("UNRATE", 1)
    yield from from_grid(replace(_JOBS, period="P1M"), "UnemploymentRate_Person", monthly)
    mean = _JOBS.derived("Average of the year's published monthly rates")
    yield from from_grid(mean, "UnemploymentRate_Person", _yearly_mean(monthly).round(2))


def _output() -> Iterator[Series]:
    quarterly = replace(_OUTPUT, period="P3M", basis="annualised")
    yield from from_grid(quarterly, _GROWTH, _table("A191RL1Q225SBEA", 3))
    gdp = _table("GDPC1", 3) * 1e9
    yield from from_grid(quarterly, _REAL_GDP, gdp)
    mean = _OUTPUT.derived("Average of the four quarters at annual rates")
    yield from from_grid(mean, _REAL_GDP, _yearly_mean(gdp))
    growth = _OUTPUT.derived("Change in the year's real GDP from the year before")
    yield from from_grid(growth, _GROWTH, percent_change(_yearly_mean(gdp)))


def read() -> Iterator[Series]:
    """Yield all three subjects' series."""
    yield from _prices()
    yield from _unemployment()
    yield from _output()
