package live_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/live"
	"rigor/stat"
)

func TestAnInquiryAnswersOnceItHasFetched(t *testing.T) {
	q := open(t, sampleServer(t, 3, 0), live.Options{}).Inquire(false)
	held, _ := standin.SampleYield(1, 2)
	lacking := stat.Key{Variable: held.Variable, Place: "town/small"}
	read := func() string {
		must(t, errors.Join(q.WantPlaces(" Lamu"), q.WantPlaces("Atlantis")))
		lamu, pending, _ := q.Places(" Lamu")
		atlantis, _, _ := q.Places("Atlantis")
		variables, _ := q.Variables("female population")
		has, _ := q.Exists(held)
		lacks, _ := q.Exists(lacking)
		if len(lamu) > 0 && !slices.Contains(lamu[0].Parents, "africa") || len(variables) > 0 && variables[0].Constraints["gender"] != "Female" {
			t.Errorf("not described: %+v, %+v", lamu, variables)
		}
		return fmt.Sprint(q.Wants(), pending, len(lamu), len(atlantis), len(variables), has, lacks)
	}
	if got := read(); got != "true true 0 0 0 false false" {
		t.Errorf("before fetching: %s", got)
	}
	q.Fetch(t.Context())
	if got := read(); got != "false false 2 0 2 true false" {
		t.Errorf("after fetching: %s", got)
	}
	q.End()
	if _, err := q.Variables("yield of crop 1"); !errors.Is(err, stat.ErrTooLarge) {
		t.Errorf("after the end: %v", err)
	}
}

func TestLiveRowsSupersedeOnlyWhatTheyShould(t *testing.T) {
	local := func(origin stat.Origin, values map[string]float64) datasettest.Data {
		return datasettest.Data{
			Info:      dataset.Info{Origin: origin},
			Variables: []stat.Variable{{DCID: kenyaPeople.Variable, Name: "Population", Unit: "Person"}},
			Places:    []stat.Place{{DCID: kenyaPeople.Place, Name: "Kenya"}},
			Series:    []stat.Series{datasettest.Series(kenyaPeople.Variable, kenyaPeople.Place, values)},
		}
	}
	set := datasettest.Set(t,
		local(stat.OriginSnapshot, map[string]float64{"2018": 1, "2020": 2}),
		local(stat.OriginSync, map[string]float64{"2019": 3, "2021": 4}),
		local(stat.OriginImport, map[string]float64{"2021": 5}))
	describe := func(found stat.Found) (text string) {
		for _, s := range found.Series {
			text += fmt.Sprintln(s.Facet.Origin, s.Variable.Name, s.Facet.Unit, s.Points)
		}
		return text
	}
	server := sampleServer(t, 0, 0)
	source := open(t, server, live.Options{}).Over(set)

	server.Fail(standin.Always(standin.Portal))
	down := source.Observe(t.Context(), []stat.Key{kenyaPeople})[0]
	if !errors.Is(down.Err, stat.ErrUnavailable) || describe(down) != describe(set.Observe(t.Context(), []stat.Key{kenyaPeople})[0]) {
		t.Errorf("got %+v, want the local series beside a failure", down)
	}
	server.Fail(nil)
	server.Reset()
	up := source.Observe(t.Context(), []stat.Key{kenyaPeople})[0]
	want := `import Population Person [{2021 5}]
live Population Person [{2020 52} {2021 53}]
sync Population Person [{2019 3}]
snapshot Population Person [{2018 1}]
`
	if up.Err != nil || describe(up) != want {
		t.Errorf("got %s, %v", describe(up), up.Err)
	}
	wantRequests(t, server, 1)
}

func BenchmarkCountiesCold(b *testing.B) {
	server := sampleServer(b, 3200, 100*time.Millisecond)
	keys, points := make([]stat.Key, 3200), make([]stat.Point, 3200)
	for i := range keys {
		keys[i], points[i] = standin.SampleYield(0, i)
	}
	for b.Loop() {
		if failed := failures(b, open(b, server, live.Options{}).Observe(b.Context(), keys), points); failed > 0 {
			b.Fatalf("%d failed", failed)
		}
	}
	b.ReportMetric(float64(len(server.Requests()))/float64(b.N), "requests/op")
}
