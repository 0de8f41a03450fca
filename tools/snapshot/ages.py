"""The five-year age bands, which the World Bank and the UN both count."""

from collections.abc import Iterator
from dataclasses import dataclass

OLDEST = 80
SEXES = {"Female": "FE", "Male": "MA"}


@dataclass(frozen=True)
class Band:
    """People from one age to four years above it, or to any age for the oldest band."""

    first: int

    def _spell(self, closed: str, oldest: str) -> str:
        return (oldest if self.first == OLDEST else closed).format(self.first, self.first + 4)

    def dcid(self, sex: str = "") -> str:
        """Name the count of both sexes, or of one."""
        if not sex and self.first == 0:
            return "Count_Person_Upto4Years"
        count = self._spell("Count_Person_{}To{}Years", "Count_Person_{}OrMoreYears")
        return f"{count}_{sex}" if sex else count

    def catalogue_rows(self) -> Iterator[dict[str, str]]:
        """Describe the band's counts and shares in the columns of lists/variables.psv."""
        aged = self._spell("aged {} to {}", "aged {} and over")
        structure = self._spell("Person count age=Years{}To{}", "Person count age=Years{}Onwards")
        count = {"total": "y", "structure": structure}
        both = {"structure": structure.replace("Years0To", "YearsUpto")}
        yield count | both | {"dcid": self.dcid(), "name": f"Population {aged}"}
        for sex, suffix in SEXES.items():
            code = self._spell("SP.POP.{:02}{:02}.", "SP.POP.{}UP.") + suffix
            name = f"{sex} population {aged}"
            yield count | {
                "code": code,
                "dcid": self.dcid(sex),
                "name": name,
                "structure": f"{structure} gender={sex}",
            }
            share = f"{name} (% of {sex.lower()} population)"
            yield {"code": f"{code}.5Y", "name": share, "unit": "Percent"}


BANDS = [Band(first) for first in range(0, OLDEST + 1, 5)]
