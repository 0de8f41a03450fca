package dataset

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"rigor/stat"
)

func smallSnapshot(t *testing.T, value int) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"variables.jsonl": `{"dcid":"v","name":"Population"}`,
		"topics.jsonl":    `{"dcid":"t","members":["v"]}`,
		"facets.json":     `{"a":{"source":"Census"}}`,
		"places.jsonl.gz": `{"dcid":"p","name":"Kenya"}`,
		"series.jsonl.gz": fmt.Sprintf(`{"variable":"v","place":"p","facet":"a","dates":["2020"],"values":[%d]}`, value),
	} {
		data := []byte(text)
		if strings.HasSuffix(name, ".gz") {
			var packed bytes.Buffer
			archive := gzip.NewWriter(&packed)
			_, err := archive.Write(data)
			must(t, err)
			must(t, archive.Close())
			data = packed.Bytes()
		}
		files["snapshot/"+name] = &fstest.MapFile{Data: data}
	}
	return files
}

// readSnapshot describes what a snapshot holds for someKey, or why it cannot be read.
func readSnapshot(t *testing.T, files fstest.MapFS, cache string, progress stat.ProgressFunc) string {
	t.Helper()
	d, err := openSnapshot(files, cache, progress)
	if err != nil {
		return err.Error()
	}
	defer d.Close()
	found := NewSet(d).Observe(t.Context(), []stat.Key{someKey})[0]
	if found.Err != nil {
		return found.Err.Error()
	}
	s := found.Series[0]
	return fmt.Sprint(s.Variable.Name, " ", s.Place.Name, " ", s.Facet.Source, " ", s.Facet.Origin, s.Points)
}

const snapshotOfOne = "Population Kenya Census snapshot[{2020 1}]"

func TestSnapshotIsUnpackedOnceForEachContent(t *testing.T) {
	cache, files := t.TempDir(), smallSnapshot(t, 1)
	var unpackings atomic.Int32
	var starts sync.WaitGroup
	for range 4 {
		starts.Go(func() {
			got := readSnapshot(t, files, cache, func(p stat.Progress) {
				if p.Finished {
					unpackings.Add(1)
				}
			})
			if got != snapshotOfOne {
				t.Error(got)
			}
		})
	}
	starts.Wait()
	if n := unpackings.Load(); n != 1 {
		t.Errorf("unpacked %d times", n)
	}
	if got := readSnapshot(t, smallSnapshot(t, 2), cache, nil); !strings.HasSuffix(got, "{2020 2}]") {
		t.Errorf("new content gave %s", got)
	}
}

func TestDamagedSnapshotIsUnpackedAgain(t *testing.T) {
	const page = 16384
	for name, c := range map[string]struct {
		damage func([]byte) []byte
		first  string
	}{
		"emptied":     {func([]byte) []byte { return nil }, snapshotOfOne},
		"cut short":   {func(b []byte) []byte { return b[:len(b)-2*page] }, snapshotOfOne},
		"overwritten": {func([]byte) []byte { return []byte("not a database") }, snapshotOfOne},
		"a page lost": {func(b []byte) []byte { clear(b[page : 2*page]); return b }, "will be unpacked again"},
	} {
		t.Run(name, func(t *testing.T) {
			cache, files := t.TempDir(), smallSnapshot(t, 1)
			readSnapshot(t, files, cache, nil)
			id, err := snapshotID(files)
			must(t, err)
			path := filepath.Join(cache, id, fileName)
			whole, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, c.damage(whole), 0o600))
			for _, want := range []string{c.first, snapshotOfOne} {
				if got := readSnapshot(t, files, cache, nil); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}
		})
	}
}

func TestEmbeddedSnapshotAnswers(t *testing.T) {
	d, err := Snapshot(t.TempDir(), nil)
	must(t, err)
	defer d.Close()
	set := NewSet(d)
	found := set.Observe(t.Context(), []stat.Key{{Variable: "Count_Person", Place: "country/KEN"}})[0]
	if len(found.Series) == 0 || found.Series[0].Place.Name != "Kenya" || found.Series[0].Facet.URL == "" {
		t.Errorf("Kenya's population: %+v", found)
	}
	if counties, err := set.Children("geoId/06", "County"); len(counties) != 58 || err != nil {
		t.Errorf("California has %d counties, %v", len(counties), err)
	}
	unresolved := 0
	for place, err := range UnresolvedPlaces() {
		if unresolved++; err != nil || place.Name == "" {
			t.Fatalf("unresolved place %d: %+v, %v", unresolved, place, err)
		}
	}
	if unresolved == 0 {
		t.Error("no unresolved places")
	}
}
