// Package mirror fetches fresh data for `rigor sync`: without a key from Data Commons' published
// files, the World Bank and the US Census Bureau; with one, chosen series of Data Commons itself.
package mirror

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/datacommons"
	"rigor/internal/dataset"
	"rigor/internal/retry"
	"rigor/stat"
)

// Where the keyless sources are, unless Options say otherwise.
const (
	CatalogueURL = "https://raw.githubusercontent.com/datacommonsorg"
	WorldBankURL = "https://api.worldbank.org"
	CensusURL    = "https://www2.census.gov/programs-surveys/popest/datasets"
)

// Options say where to fetch from, and who hears of it.
type Options struct {
	// StagingDir keeps finished downloads for a day, so that a sync which was killed can resume.
	// It must be a folder for nothing else.
	StagingDir string

	CatalogueURL, WorldBankURL, CensusURL string

	Progress stat.ProgressFunc
	// Note hears of what a part left out without failing. It may be nil.
	Note func(string)

	// patience is the tests' way to be quick.
	patience retry.Policy
}

// A Part is one dataset, of the origin stat.OriginSync. Parts do not depend on one another:
// import each alone, so that a source that is down does not cost the others.
type Part struct {
	// Source identifies it: a later sync of the same source replaces it.
	Source string
	// Name is what readers see.
	Name string

	opts Options
	fill func(context.Context, *job) error
}

// Plan lists the parts that need no key. It does no I/O.
func Plan(opts Options) []Part {
	base := func(url, standard string) string { return strings.TrimRight(cmp.Or(url, standard), "/") }
	return []Part{
		{"sync:worldbank", "World Bank indicators", opts, worldBank(base(opts.WorldBankURL, WorldBankURL)).fill},
		{"sync:census", "US population estimates", opts, census(base(opts.CensusURL, CensusURL)).fill},
		{"sync:catalogue", "Data Commons' catalogue and gazetteer", opts, catalogue(base(opts.CatalogueURL, CatalogueURL)).fill},
	}
}

// Mirror returns the part that copies a selection from a Data Commons service. It does no I/O.
func Mirror(client *datacommons.Client, chosen Selection, opts Options) (Part, error) {
	chosen, err := chosen.tidied()
	if err != nil {
		return Part{}, err
	}
	source := "sync:datacommons:" + digest(fmt.Sprintf("%s %q", client.URL(), chosen))
	return Part{source, chosen.name(), opts, selection{chosen, client}.fill}, nil
}

// Fill downloads what is not yet staged, and adds it all to w. After an error w must be aborted.
// Where places are described otherwise than in builtIn, that has the say.
func (p Part) Fill(ctx context.Context, w *dataset.Writer, builtIn *dataset.Dataset) error {
	sweep(p.opts.StagingDir)
	patience := cmp.Or(p.opts.patience, retry.Policy{
		Attempts: 7, FirstWait: 250 * time.Millisecond, MaxWait: 30 * time.Second,
		Timeout: 3 * time.Minute, MaxBytes: 128 << 20, Connections: parallel,
	})
	err := p.fill(ctx, &job{Part: p, w: w, builtIn: builtIn, http: patience.Client()})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	return nil
}

// Clear deletes the part's downloads. Call it once the part is imported, so that the next sync is fresh.
func (p Part) Clear() error { return os.RemoveAll(p.dir()) }

func (p Part) dir() string { return filepath.Join(p.opts.StagingDir, digest(p.Source)) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// A job is one filling of a part.
type job struct {
	Part
	w       *dataset.Writer
	builtIn *dataset.Dataset
	http    *resty.Client
	// noting keeps downloads from calling Options.Note at once.
	noting sync.Mutex
}

func (j *job) add(key stat.Key, facet stat.Facet, points ...stat.Point) error {
	for _, p := range points {
		if err := j.w.AddObservation(key, facet, p); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) notef(format string, args ...any) {
	j.noting.Lock()
	defer j.noting.Unlock()
	if j.opts.Note != nil {
		j.opts.Note(fmt.Sprintf(format, args...))
	}
}
