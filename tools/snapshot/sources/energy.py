"""Carbon dioxide emissions and electricity generation."""

from collections.abc import Iterator

import pandas as pd
import rdata

from ..packages import ASBIO, CODECARBON
from ..places import world
from ..series import Release, Series, from_grid, grids
from . import world_bank

_CARBON = Release(
    "carbon",
    "Global Carbon Project, through Our World in Data",
    "https://ourworldindata.org/co2-emissions",
    "CC BY 4.0",
    f"edition with data to 2019, through {ASBIO}",
)
_EMBER = Release(
    "ember",
    "Ember, through Our World in Data",
    "https://ourworldindata.org/electricity-mix",
    "CC BY 4.0",
    f"each country's newest year, through {CODECARBON}",
)
_CO2_BY_FUEL = {
    "coal_co2": "EN.ATM.CO2E.SF.KT",
    "oil_co2": "EN.ATM.CO2E.LF.KT",
    "gas_co2": "EN.ATM.CO2E.GF.KT",
}
_GENERATION = {
    "total_TWh": "Annual_Generation_Electricity",
    "coal_TWh": "Annual_Generation_Electricity_Coal",
    "gas_TWh": "Annual_Generation_Electricity_NaturalGas",
    "oil_TWh": "Annual_Generation_Electricity_PetroleumLiquids",
    "nuclear_TWh": "Annual_Generation_Electricity_Nuclear",
    "hydroelectricity_TWh": "Annual_Generation_Electricity_ConventionalHydroelectric",
    "solar_TWh": "Annual_Generation_Electricity_Solar",
    "wind_TWh": "Annual_Generation_Electricity_Wind",
    "renewables_TWh": "worldBank/4_1_2_REN_ELECTRICITY_OUTPUT",
}
_SHARES = {
    "coal_TWh": "EG.ELC.COAL.ZS",
    "gas_TWh": "EG.ELC.NGAS.ZS",
    "oil_TWh": "EG.ELC.PETR.ZS",
    "fossil_TWh": "EG.ELC.FOSL.ZS",
    "nuclear_TWh": "EG.ELC.NUCL.ZS",
    "hydroelectricity_TWh": "EG.ELC.HYRO.ZS",
    "renewables_TWh": "EG.ELC.RNEW.ZS",
}
# Generation is given to 0.01 TWh, too coarse for a share of less than this.
_LEAST_TWH_FOR_SHARES = 0.5


def _by_country(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    coded = table[table["iso_code"].notna() & (table["iso_code"] != "")]
    return grids(coded, coded["iso_code"].astype(str).map(world.dcid), coded["year"])


def _emissions() -> Iterator[Series]:
    columns = _by_country(rdata.read_rda(ASBIO.file("world.emissions.rda"))["world.emissions"])
    # A few values are accounting residues below zero.
    megatonnes = {name: grid.where(grid >= 0) for name, grid in columns.items()}
    tonnes = megatonnes["co2"] * 1e6
    yield from from_grid(_CARBON, "Annual_Amount_Emissions_CarbonDioxide", tonnes)
    per_person = _CARBON.derived("Emissions divided by the World Bank's population figure")
    yield from from_grid(per_person, "EN.ATM.CO2E.PC", tonnes / world_bank.population())
    for column, code in _CO2_BY_FUEL.items():
        yield from from_grid(_CARBON, code, megatonnes[column] * 1e3)


def _electricity() -> Iterator[Series]:
    columns = _by_country(pd.DataFrame(CODECARBON.json("global_energy_mix.json").values()))
    for column, variable in _GENERATION.items():
        yield from from_grid(_EMBER, variable, columns[column] * 1e3)
    total = columns["total_TWh"].where(columns["total_TWh"] >= _LEAST_TWH_FOR_SHARES)
    share = _EMBER.derived("Generation from this source divided by all generation")
    for column, code in _SHARES.items():
        yield from from_grid(share, code, columns[column] / total * 100)


def read() -> Iterator[Series]:
    """Yield both subjects' series."""
    yield from _emissions()
    yield from _electricity()
