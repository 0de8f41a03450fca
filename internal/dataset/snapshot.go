package dataset

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goccy/go-json"
	"github.com/klauspost/compress/gzip"

	"rigor/internal/publish"
	"rigor/stat"
)

//go:embed snapshot
var embedded embed.FS

// Snapshot opens the built-in data, which it first unpacks into a subfolder of cacheDir if no
// process has done so, or if what is there will not open.
func Snapshot(cacheDir string, progress stat.ProgressFunc) (*Dataset, error) {
	return openSnapshot(embedded, cacheDir, progress)
}

func openSnapshot(files fs.FS, cacheDir string, progress stat.ProgressFunc) (*Dataset, error) {
	id, err := snapshotID(files)
	if err != nil {
		return nil, err
	}
	return publish.Once(context.Background(), filepath.Join(cacheDir, id), Open, func(draft string) error {
		w, err := Create(draft, Info{ID: id, Name: "Built-in data", Origin: stat.OriginSnapshot})
		if err != nil {
			return err
		}
		return unpackSnapshot(files, w, progress)
	})
}

// snapshotID names the files' content. Of a gzip file it reads only the checksum and length that end it.
func snapshotID(files fs.FS) (string, error) {
	names, err := fs.Glob(files, "snapshot/*.json*")
	if err != nil {
		return "", err
	}
	id := fnv.New64a()
	for _, name := range names {
		sum, err := checksum(files, name)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(id, name, sum)
	}
	return fmt.Sprintf("snapshot-%d-%016x", formatVersion, id.Sum64()), nil
}

func checksum(files fs.FS, name string) (uint32, error) {
	const gzipTrailer = 8
	f, err := files.Open(name)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	if seeker, ok := f.(io.Seeker); ok && strings.HasSuffix(name, ".gz") {
		if _, err := seeker.Seek(-gzipTrailer, io.SeekEnd); err != nil {
			return 0, err
		}
	}
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

func unpackSnapshot(files fs.FS, w *Writer, progress stat.ProgressFunc) error {
	var facets map[string]stat.Facet
	steps := []func() error{
		func() error { return eachJSON(files, "variables.jsonl", w.AddVariable) },
		func() error { return eachJSON(files, "topics.jsonl", w.AddTopic) },
		func() error { return eachJSON(files, "places.jsonl.gz", w.AddPlace) },
		func() error {
			text, err := fs.ReadFile(files, "snapshot/facets.json")
			return errors.Join(err, json.Unmarshal(text, &facets))
		},
		func() error {
			return eachJSON(files, "series.jsonl.gz", func(s snapshotSeries) error { return s.addTo(w, facets) })
		},
		func() error { _, err := w.Commit(); return err },
	}
	report := stat.Progress{Task: "Unpacking the built-in data", Total: int64(len(steps))}
	defer func() { report.Finished = true; progress.Report(report) }()
	for _, step := range steps {
		progress.Report(report)
		if err := step(); err != nil {
			return errors.Join(fmt.Errorf("unpack the built-in data: %w", err), w.Abort())
		}
		report.Done++
	}
	return nil
}

type snapshotSeries struct {
	Variable string          `json:"variable"`
	Place    string          `json:"place"`
	Facet    json.RawMessage `json:"facet"`
	Dates    []string        `json:"dates"`
	Values   []float64       `json:"values"`
}

func (s snapshotSeries) addTo(w *Writer, facets map[string]stat.Facet) error {
	facet, known := facets[strings.Trim(string(s.Facet), `"`)]
	if !known || len(s.Dates) != len(s.Values) {
		return fmt.Errorf("%s of %s has an unknown facet, or not one value for each date", s.Variable, s.Place)
	}
	for i, date := range s.Dates {
		if err := w.AddObservation(stat.Key{Variable: s.Variable, Place: s.Place}, facet, stat.Point{Date: date, Value: s.Values[i]}); err != nil {
			return err
		}
	}
	return nil
}

// An UnresolvedPlace is a real place for which the snapshot knows no DCID. A matcher must decline
// its name rather than take it for a namesake's.
type UnresolvedPlace struct {
	Name string
	// Country is a DCID.
	Country    string
	Population int64
}

// UnresolvedPlaces lists the snapshot's places without a DCID.
func UnresolvedPlaces() iter.Seq2[UnresolvedPlace, error] {
	return func(yield func(UnresolvedPlace, error) bool) {
		for line, err := range lines(embedded, "unresolved-places.txt.gz") {
			var place UnresolvedPlace
			if err == nil {
				var rest, population string
				place.Name, rest, _ = strings.Cut(string(line), "\t")
				place.Country, population, _ = strings.Cut(rest, "\t")
				place.Population, err = strconv.ParseInt(population, 10, 64)
			}
			if !yield(place, err) || err != nil {
				return
			}
		}
	}
}

func eachJSON[T any](files fs.FS, name string, add func(T) error) error {
	for line, err := range lines(files, name) {
		var entry T
		if err == nil {
			err = json.Unmarshal(line, &entry)
		}
		if err == nil {
			err = add(entry)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// lines reads one of the snapshot's files. A line is only valid until the next.
func lines(files fs.FS, name string) iter.Seq2[[]byte, error] {
	const maxLine = 16 << 20
	return func(yield func([]byte, error) bool) {
		f, err := files.Open("snapshot/" + name)
		if err != nil {
			yield(nil, err)
			return
		}
		defer f.Close()
		var r io.Reader = f
		if strings.HasSuffix(name, ".gz") {
			if r, err = gzip.NewReader(f); err != nil {
				yield(nil, err)
				return
			}
		}
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 64<<10), maxLine)
		for scanner.Scan() {
			if !yield(scanner.Bytes(), nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, err)
		}
	}
}
