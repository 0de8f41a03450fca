//go:build shared

package mirror

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/ingest"
	"rigor/stat"
)

const shared = "../../../shared/datacommons/"

func TestSyncCarriesRealDataUnchanged(t *testing.T) {
	d, err := datasettest.Build(t, dataset.Info{}, func(w *dataset.Writer) error {
		must(t, ingest.Read(t.Context(), shared+"catalog/places.csv.gz", w, ingest.Options{}))
		return ingest.Read(t.Context(), shared+"observations", w, ingest.Options{})
	})
	must(t, err)
	truth := dataset.NewSet(d)
	// The copies have other names, and a sample of places stands for the gazetteer.
	copies := map[string]string{
		"sheets_svs.csv": "nl/base_sheets_svs.csv", "main_topics.csv": "nl/base_main_topics.csv", "topic_cache.json": "nl/topic_cache.json.gz",
		"nl_vars_percapita_ranking.csv": "nl/nl_vars_percapita_ranking.csv", "BogusPlaceNames.csv": "place_names/bogus_names.csv", ".csv": "places.csv.gz",
		"AlternateNames.csv": "place_names/alternate_names.csv", "AdjectivalNames.csv": "place_names/adjectival_names.csv",
	}
	server := standin.Start(t, standin.Options{Data: truth, Indicators: WorldBankDCIDs(), Files: publishedFiles(func(name string) []byte {
		text, err := os.ReadFile(shared + "catalog/" + copies[strings.TrimPrefix(name, "WorldGeosForPlaceRecognition")])
		must(t, err)
		return text
	})})
	client, err := datacommons.New(datacommons.Options{URL: server.URL})
	must(t, err)
	opts := at(t, server.URL)
	counties, err := Mirror(client, Selection{[]string{"Count_Person", "UnemploymentRate_Person", "Median_Income_Household"}, "country/USA", []string{"State", "County"}}, opts)
	must(t, err)
	for i, part := range append(Plan(opts), counties) {
		set := filled(t, part)
		info := set.Datasets()[0].Info()
		t.Logf("%s: %d variables, %d places, %d observations", part.Name, info.Variables, info.Places, info.Observations)
		if want := []int{1_206_808, 376, 0, 85_483}[i]; info.Observations != want || info.Places < 200 {
			t.Errorf("%s: got %+v", part.Name, info)
		}
		if info.Observations > 0 {
			compare(t, set, truth)
		}
	}
}

// compare finds each synced point among the true ones, and in their unit where they have one.
func compare(t *testing.T, synced, truth *dataset.Set) {
	for v, err := range synced.Datasets()[0].Variables() {
		must(t, err)
		var keys []stat.Key
		for p, err := range synced.Datasets()[0].Places() {
			must(t, err)
			keys = append(keys, stat.Key{Variable: v.DCID, Place: p.DCID})
		}
		want := truth.Observe(t.Context(), keys)
		for i, found := range synced.Observe(t.Context(), keys) {
			for _, got := range found.Series {
				if !slices.ContainsFunc(want[i].Series, func(s stat.Series) bool {
					lacks := func(p stat.Point) bool { return !slices.Contains(s.Points, p) }
					return (s.Facet.Unit == "" || s.Facet.Unit == got.Facet.Unit) && !slices.ContainsFunc(got.Points, lacks)
				}) {
					t.Errorf("%+v is not among %+v", got, want[i])
					break
				}
			}
			if t.Failed() {
				return
			}
		}
	}
}
