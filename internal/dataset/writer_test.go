package dataset

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"rigor/stat"
)

var someKey = stat.Key{Variable: "v", Place: "p"}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newWriter(tb testing.TB) *Writer {
	tb.Helper()
	w, err := Create(filepath.Join(tb.TempDir(), "a dataset?#%"), Info{})
	must(tb, err)
	tb.Cleanup(func() { must(tb, w.Abort()) })
	return w
}

func commit(tb testing.TB, w *Writer) *Dataset {
	tb.Helper()
	_, err := w.Commit()
	must(tb, err)
	d, err := Open(w.dir)
	must(tb, err)
	tb.Cleanup(func() { must(tb, d.Close()) })
	return d
}

func TestAnyOrderAndAnyBufferGiveTheSameSeries(t *testing.T) {
	const places, facets, years = 50, 3, 20
	for _, limit := range []int{100, 2500, bufferRows} {
		w := newWriter(t)
		w.limit = limit
		for _, n := range rand.New(rand.NewPCG(1, 2)).Perm(2 * places * facets * years) { // Each row comes twice.
			place, facet, year := n%places, n/places%facets, n/places/facets%years
			must(t, w.AddObservation(stat.Key{Variable: "v", Place: strconv.Itoa(place)}, stat.Facet{Source: strconv.Itoa(facet)},
				stat.Point{Date: strconv.Itoa(2000 + year), Value: float64(1000*place + 100*facet + year)}))
		}
		d := commit(t, w)
		if info := d.Info(); info.Observations != places*facets*years || info.Places != places || info.Variables != 1 {
			t.Errorf("limit %d: %+v", limit, info)
		}
		for place := range places {
			found := NewSet(d).Observe(t.Context(), []stat.Key{{Variable: "v", Place: strconv.Itoa(place)}})[0]
			if len(found.Series) != facets {
				t.Fatalf("limit %d: %+v", limit, found)
			}
			for _, s := range found.Series {
				facet, _ := strconv.Atoi(s.Facet.Source)
				for year := range years {
					if want := (stat.Point{Date: strconv.Itoa(2000 + year), Value: float64(1000*place + 100*facet + year)}); s.Points[year] != want {
						t.Fatalf("limit %d: got %v, want %v", limit, s.Points[year], want)
					}
				}
			}
		}
	}
}

func TestAConflictInOneFileNamesBothLines(t *testing.T) {
	for _, limit := range []int{1, bufferRows} {
		w := newWriter(t)
		w.limit = limit
		for _, r := range []struct {
			file  string
			line  int
			value float64
		}{{"a.csv", 50, 1}, {"b.csv", 9, 2.5}, {"b.csv", 4, 1}} {
			w.At(r.file, r.line)
			must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2020", Value: r.value}))
		}
		_, err := w.Commit()
		if !errors.Is(err, stat.ErrInvalid) || !strings.HasPrefix(err.Error(), "b.csv, line 9: v of p in 2020 is 2.5, but line 4 gave 1:") {
			t.Errorf("limit %d: %v", limit, err)
		}
		if left, _ := os.ReadDir(filepath.Dir(w.dir)); len(left) > 0 {
			t.Errorf("a refused dataset left %v", left)
		}
	}
}

func TestFilesThatDisagreeKeepBothValues(t *testing.T) {
	w := newWriter(t)
	w.At("old/a.csv", 2)
	must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2019", Value: 1}))
	must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2020", Value: 2}))
	w.At("new/a.csv", 2)
	must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2020", Value: 3}))
	first := commit(t, w)
	w = newWriter(t)
	must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2020", Value: 4}))

	for want, set := range map[string]*Set{
		"[{2019 1} {2020 3}]as in a.csv (file 1 of the import)[{2020 2}]": NewSet(first),
		"[{2019 1} {2020 4}]": NewSet(first, commit(t, w)),
	} {
		got := ""
		for _, s := range set.Observe(t.Context(), []stat.Key{someKey})[0].Series {
			got += fmt.Sprint(s.Facet.Edition, s.Points)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestManyEntriesForOneDCIDMergeInOrder(t *testing.T) {
	w := newWriter(t)
	want := stat.Topic{DCID: "t"}
	for n := range 1000 {
		want.Members = append(want.Members, strconv.Itoa(n))
		must(t, w.AddTopic(stat.Topic{DCID: "t", Members: []string{"0", strconv.Itoa(n)}}))
	}
	if got, _, err := NewSet(commit(t, w)).Topic("t"); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadObservationsAreRefused(t *testing.T) {
	w := newWriter(t)
	for _, p := range []stat.Point{{Date: "2020", Value: math.NaN()}, {Date: "2020", Value: math.Inf(-1)}, {Date: "2021-02-29"}, {Date: "2020-Q1"}, {Date: "20"}, {}} {
		if err := w.AddObservation(someKey, stat.Facet{}, p); !errors.Is(err, stat.ErrInvalid) {
			t.Errorf("%v: %v", p, err)
		}
	}
	if err := w.AddObservation(stat.Key{Variable: "v"}, stat.Facet{}, stat.Point{Date: "2020"}); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("no place: %v", err)
	}
}

func TestNothingShowsBeforeCommitAndNothingIsOverwritten(t *testing.T) {
	w := newWriter(t)
	w.limit = 1
	must(t, w.AddObservation(someKey, stat.Facet{}, stat.Point{Date: "2020", Value: 1}))
	if _, err := Open(w.dir); err == nil {
		t.Fatal("a draft opened")
	}
	want := commit(t, w).Info()

	again, err := Create(w.dir, Info{})
	must(t, err)
	if _, err := again.Commit(); err == nil {
		t.Error("a second dataset took the folder")
	}
	d, err := Open(w.dir)
	must(t, err)
	defer d.Close()
	if d.Info() != want {
		t.Errorf("got %+v, want %+v", d.Info(), want)
	}
}

func TestAnotherFormatIsRefused(t *testing.T) {
	w := newWriter(t)
	_, err := w.tx.Exec("PRAGMA user_version = 999")
	must(t, err)
	_, err = w.Commit()
	must(t, err)
	if _, err := Open(w.dir); err == nil || !strings.Contains(err.Error(), "format 999") {
		t.Errorf("got %v", err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(pack(pack(nil, stat.Point{Date: "2020", Value: 1}), stat.Point{Date: "2020-01-31", Value: -0.5}))
	f.Fuzz(func(t *testing.T, packed []byte) {
		points, err := unpack(string(packed))
		var again []byte
		for _, p := range points {
			again = pack(again, p)
		}
		if err == nil && !reflect.DeepEqual(again, packed) {
			t.Errorf("%q came back as %q", packed, again)
		}
	})
}

// counties builds 20 years of 10 variables for 3,200 places.
func counties(b *testing.B) (*Dataset, []stat.Key) {
	b.Helper()
	w := newWriter(b)
	var keys []stat.Key
	for county := range 3200 {
		dcid := fmt.Sprintf("geoId/%05d", county)
		keys = append(keys, stat.Key{Variable: "0", Place: dcid})
		must(b, w.AddPlace(stat.Place{DCID: dcid, Name: dcid, Types: []string{"County"}, Parents: []string{"country/USA", "northamerica", "Earth"}}))
		for n := range 200 {
			must(b, w.AddObservation(stat.Key{Variable: strconv.Itoa(n / 20), Place: dcid}, stat.Facet{}, stat.Point{Date: strconv.Itoa(2000 + n%20), Value: 1}))
		}
	}
	return commit(b, w), keys
}

func BenchmarkWrite640kObservations(b *testing.B) {
	for b.Loop() {
		counties(b)
	}
}

func BenchmarkCounties(b *testing.B) {
	d, keys := counties(b)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			again, err := Open(d.Dir())
			must(b, err)
			must(b, again.Close())
		}
	})
	b.Run("children cold", func(b *testing.B) {
		for b.Loop() {
			_, err := NewSet(d).Children("country/USA", "County")
			must(b, err)
		}
	})
	b.Run("observe cold", func(b *testing.B) {
		for b.Loop() {
			must(b, NewSet(d).Observe(b.Context(), keys)[0].Err)
		}
	})
	b.Run("observe warm", func(b *testing.B) {
		set := NewSet(d)
		for b.Loop() {
			must(b, set.Observe(b.Context(), keys)[0].Err)
		}
	})
}
