package rig_test

import (
	"errors"
	"path/filepath"
	"testing"

	"rigor/internal/dataset"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func kenyaIn2019(population float64) rig.Import {
	return rig.Import{Source: "kenya.csv", Name: "kenya.csv", Fill: func(w *dataset.Writer, _ *dataset.Set) error {
		return w.AddObservation(stat.Key{Variable: "Count_Person", Place: "country/KEN"}, stat.Facet{Source: "test"}, stat.Point{Date: "2019", Value: population})
	}}
}

func TestAnImportIsAllOrNothingAndSeenByARunningEngine(t *testing.T) {
	config := rigtest.Offline(t)
	server, importer := rigtest.Open(t, config), rigtest.Open(t, config)
	expect := func(want float64, folders int) {
		t.Helper()
		answer, err := server.Query(t.Context(), "population of Kenya in 2019")
		if err != nil || len(answer.Rows) != 1 || answer.Rows[0].Value != want {
			t.Fatalf("want %v, got %+v, %v", want, answer.Rows, err)
		}
		if left, _ := filepath.Glob(filepath.Join(config.DataDir, "*datasets", "*-*")); len(left) != folders {
			t.Errorf("left %v", left)
		}
	}
	const builtIn = 51202827
	expect(builtIn, 0)

	var infos []dataset.Info
	var err error
	for _, population := range []float64{1, 2} {
		if infos, err = importer.Import(t.Context(), kenyaIn2019(population)); err != nil {
			t.Fatal(err)
		}
		expect(population, 1)
	}

	badRow := errors.New("bad row")
	broken := rig.Import{Source: "broken.csv", Fill: func(*dataset.Writer, *dataset.Set) error { return badRow }}
	if _, err := importer.Import(t.Context(), kenyaIn2019(3), broken); !errors.Is(err, badRow) {
		t.Errorf("got %v", err)
	}
	expect(2, 1)

	if err := importer.RemoveDataset(t.Context(), infos[0].ID); err != nil {
		t.Fatal(err)
	}
	expect(builtIn, 0)
}
