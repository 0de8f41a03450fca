//go:build shared

package ingest

import (
	"compress/gzip"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"rigor/internal/dataset"
	"rigor/stat"
)

const shared = "../../../shared/datacommons/"

func TestSharedFilesGiveTheirCounts(t *testing.T) {
	for path, want := range map[string]dataset.Info{
		"observations/us-counties.csv.gz":      {Variables: 10, Places: 3142, Observations: 194_582},
		"observations/variables.csv":           {Variables: 556},
		"catalog/variables.jsonl.gz":           {Variables: 127_061},
		"catalog/places.csv.gz":                {Places: 12_680},
		"catalog/units.csv":                    {Units: 332},
		"catalog/mcf":                          {Variables: 64, Topics: 12},
		"catalog/nl/base_sheets_svs.csv":       {Variables: 3666},
		"catalog/nl/sdg_sheets_svs.csv":        {Topics: 426},
		"catalog/nl/topic_cache.json.gz":       {Topics: 870},
		"catalog/nl/sdg_topic_cache.json.gz":   {Topics: 1494},
		"catalog/nl/sdg_percent_vars.csv.gz":   {Variables: 2577},
		"catalog/custom_dc/list_config":        {Variables: 1, Places: 2, Provenances: 1, Observations: 2},
		"catalog/custom_dc/sample/config.json": {Variables: 2, Places: 44, Provenances: 2, Observations: 1242},
	} {
		d, err := load(t, shared+path)
		must(t, err)
		got := d.Info()
		want.ID, want.Origin, want.CreatedAt = got.ID, got.Origin, got.CreatedAt
		if got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}

func TestEverySharedObservationComesBack(t *testing.T) {
	d, err := load(t, shared+"observations", shared+"catalog")
	must(t, err)
	set := dataset.NewSet(d)
	paths, err := filepath.Glob(shared + "observations/*.csv.gz")
	must(t, err)
	rows := 0
	for _, path := range paths {
		eachRecord(t, path, func(r []string) {
			rows++
			value, err := strconv.ParseFloat(r[3], 64)
			must(t, err)
			found := set.Observe(t.Context(), []stat.Key{{Place: r[0], Variable: r[1]}})[0]
			if !slices.ContainsFunc(found.Series, func(s stat.Series) bool {
				f := s.Facet
				return (r[4] == "" || f.Unit == r[4]) && f.ScalingFactor == r[5] && f.Method == r[6] && f.Period == r[7] &&
					f.Source == r[8] && f.URL != "" && slices.Contains(s.Points, stat.Point{Date: r[2], Value: value})
			}) {
				t.Fatalf("%q is not among %+v", r, found)
			}
		})
	}
	if rows != 2_003_884 {
		t.Errorf("compared %d rows", rows)
	}
}

func eachRecord(t *testing.T, path string, use func([]string)) {
	t.Helper()
	f, err := os.Open(path)
	must(t, err)
	defer f.Close()
	archive, err := gzip.NewReader(f)
	must(t, err)
	records := csv.NewReader(archive)
	_, err = records.Read()
	must(t, err)
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		must(t, err)
		use(record)
	}
}
