package dataset_test

import (
	"fmt"
	"testing"

	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

func TestDescribeCountsEachPlaceAndSourceOnce(t *testing.T) {
	monthly := datasettest.Series("Yield", "a", map[string]float64{"2021-03": 1})
	monthly.Facet.Period, monthly.Facet.URL = "P1M", "https://example.org/monthly"
	other := datasettest.Series("Rain", "a", map[string]float64{"1990": 1})
	other.Facet = stat.Facet{Source: "Other", Licence: "CC0"}
	d := datasettest.Dataset(t, datasettest.Data{
		Variables: []stat.Variable{{DCID: "Unobserved", Name: "Words only"}},
		Series: []stat.Series{
			monthly, other,
			datasettest.Series("Yield", "a", map[string]float64{"2019": 1, "2020": 2}),
			datasettest.Series("Yield", "b", map[string]float64{"2018": 1}),
			datasettest.Series("Rain", "b", map[string]float64{"2000": 1}),
		},
	})
	const want = "{[{Test source https://example.org  2 {2 5 2000 2021-03}} {Other  CC0 1 {1 1 1990 1990}}] " +
		"[{{Rain } {2 2 1990 2000}} {{Unobserved Words only} {0 0  }} {{Yield } {2 4 2018 2021-03}}]}"
	if got, err := d.Describe(t.Context()); fmt.Sprint(got) != want || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
