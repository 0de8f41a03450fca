package live_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/live"
	"rigor/stat"
)

func TestReachDescribesItsCandidates(t *testing.T) {
	service := open(t, sampleServer(t, 30, 0), live.Options{})
	places, err := service.Places(t.Context(), []string{" Lamu", "Atlantis", "Kenya"})
	must(t, err)
	if lamu := places[0]; len(lamu) != 2 || lamu[0].DCID != "town/tall" || !slices.Contains(lamu[0].Parents, "africa") ||
		len(places[1]) != 0 || places[2][0].Types[0] != "Country" {
		t.Errorf("got %+v", places)
	}
	variables, err := service.Variables(t.Context(), "female population")
	if err != nil || len(variables) != 2 || variables[0].Constraints["gender"] != "Female" {
		t.Errorf("got %+v, %v", variables, err)
	}
	children, err := service.Children(t.Context(), "country/KEN", "County")
	if err != nil || len(children) != 30 {
		t.Errorf("got %+v, %v", children, err)
	}
	for _, n := range []int{2, 30} {
		keys, _ := yields(n)
		keys[0].Place = "town/small"
		exists, err := service.Exists(t.Context(), keys)
		if err != nil || len(exists) != n || exists[0] || slices.Contains(exists[1:], false) {
			t.Errorf("got %v, %v", exists, err)
		}
	}
	if _, err := service.Variables(t.Context(), strings.Repeat("word ", 100)); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

// checkTenClaims does what a report must when neither its places nor its measures are known locally.
func checkTenClaims(t testing.TB, service *live.Service) {
	keys := make([]stat.Key, 10)
	var claims sync.WaitGroup
	for i := range keys {
		claims.Go(func() {
			var places [][]stat.Place
			var placeErr error
			var both sync.WaitGroup
			both.Go(func() { places, placeErr = service.Places(t.Context(), []string{fmt.Sprint("District ", i)}) })
			variables, err := service.Variables(t.Context(), fmt.Sprint("yield of crop ", i))
			if both.Wait(); err == nil && placeErr == nil {
				keys[i] = stat.Key{Variable: variables[0].DCID, Place: places[0][0].DCID}
				_, err = service.Exists(t.Context(), keys[i:i+1])
			}
			if err := errors.Join(err, placeErr); err != nil {
				t.Error(err)
			}
		})
	}
	claims.Wait()
	_, points := yields(10)
	found := service.Over(dataset.NewSet()).Observe(t.Context(), keys)
	if failures(t, found, points) > 0 || found[4].Series[0].Variable.Name != "Yield of crop 4" || found[4].Series[0].Place.Name != "District 4" {
		t.Errorf("got %+v", found)
	}
}

func TestTenClaimsAreThreeRoundTripsDeep(t *testing.T) {
	t.Parallel()
	server, opts := sampleServer(t, 10, 500*time.Millisecond), live.Options{CacheDir: t.TempDir()}
	checkTenClaims(t, open(t, server, opts))
	if server.Depth() != 3 {
		t.Errorf("got %+v", server.Requests())
	}
	server.Reset()
	checkTenClaims(t, open(t, server, opts))
	wantRequests(t, server, 0)
}

func BenchmarkTenClaimsCold(b *testing.B) {
	server := sampleServer(b, 10, 100*time.Millisecond)
	for b.Loop() {
		checkTenClaims(b, open(b, server, live.Options{}))
	}
	b.ReportMetric(float64(len(server.Requests()))/float64(b.N), "requests/op")
}

func BenchmarkTenClaimsFromDisk(b *testing.B) {
	server, opts := sampleServer(b, 10, 0), live.Options{CacheDir: b.TempDir()}
	checkTenClaims(b, open(b, server, opts))
	for b.Loop() {
		service := open(b, server, opts)
		checkTenClaims(b, service)
		must(b, service.Close())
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
