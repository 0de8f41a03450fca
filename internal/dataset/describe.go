package dataset

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"rigor/internal/publish"
	"rigor/stat"
)

// descriptionFile changes with the types below.
const descriptionFile = "description-1.gob"

// Counts puts the size of a dataset into words.
func (i Info) Counts() string {
	count := func(n int, noun string) string {
		return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
	}
	return count(i.Observations, "observation") + ", " + count(i.Variables, "variable") + ", " + count(i.Places, "place")
}

// Coverage says how much some series hold. The dates are empty where that is nothing.
type Coverage struct {
	Places       int    `json:"places"`
	Observations int    `json:"observations"`
	First        string `json:"first,omitempty"`
	Latest       string `json:"latest,omitempty"`
}

// A Source is one publisher's share of a dataset.
type Source struct {
	Name      string `json:"name"`
	URL       string `json:"url,omitempty"`
	Licence   string `json:"licence,omitempty"`
	Variables int    `json:"variables"`
	Coverage
}

// A DescribedVariable has no name where the dataset gives it no words.
type DescribedVariable struct {
	stat.Ref
	Coverage
}

// A Description tells a reader what a dataset holds.
type Description struct {
	// Sources come largest first, and Variables in order of DCID.
	Sources   []Source
	Variables []DescribedVariable
}

// Describe reads the whole dataset the first time, and keeps the result beside it.
func (d *Dataset) Describe(ctx context.Context) (Description, error) {
	return publish.Once(ctx, filepath.Join(d.dir, descriptionFile), readDescription, func(draft string) error {
		description, err := d.describe(ctx)
		if err != nil {
			return d.failed(err)
		}
		file, err := os.Create(draft)
		if err != nil {
			return err
		}
		return errors.Join(gob.NewEncoder(file).Encode(description), file.Close())
	})
}

func readDescription(path string) (description Description, err error) {
	file, err := os.Open(path)
	if err != nil {
		return description, err
	}
	defer file.Close()
	err = gob.NewDecoder(bufio.NewReader(file)).Decode(&description)
	return description, err
}

// A tally adds up series, which come in order of variable and then of place.
type tally struct {
	Coverage
	variables int
	last      stat.Key
	// places is needed where the series are of several variables.
	places map[string]bool
}

func (t *tally) add(key stat.Key, points []stat.Point) {
	if key.Variable != t.last.Variable {
		t.variables++
	}
	if t.places != nil {
		t.places[key.Place] = true
		t.Places = len(t.places)
	} else if key != t.last {
		t.Places++
	}
	t.last = key
	t.Observations += len(points)
	t.First = min(cmp.Or(t.First, points[0].Date), points[0].Date)
	t.Latest = max(t.Latest, points[len(points)-1].Date)
}

func (d *Dataset) describe(ctx context.Context) (Description, error) {
	sources, byVariable := sourceTallies{d, map[string]*sourceTally{}, map[Source]*sourceTally{}}, map[string]*tally{}
	err := d.eachSeries(ctx, func(key stat.Key, s storedSeries) error {
		source, err := sources.of(s.facet)
		if err != nil {
			return err
		}
		if byVariable[key.Variable] == nil {
			byVariable[key.Variable] = &tally{}
		}
		source.add(key, s.points)
		byVariable[key.Variable].add(key, s.points)
		return nil
	})
	if err != nil {
		return Description{}, err
	}
	description := Description{Sources: sources.list()}
	err = eachDocument(d, variableTable, func(v stat.Variable) bool {
		described := DescribedVariable{Ref: v.Ref()}
		if described.Name == v.DCID {
			described.Name = ""
		}
		if t := byVariable[v.DCID]; t != nil {
			described.Coverage = t.Coverage
		}
		description.Variables = append(description.Variables, described)
		return true
	})
	return description, err
}

type sourceTally struct {
	tally
	url string
}

// sourceTallies counts as one the facets of the same source and licence.
type sourceTallies struct {
	dataset  *Dataset
	byFacet  map[string]*sourceTally
	bySource map[Source]*sourceTally
}

func (s sourceTallies) of(facetID string) (*sourceTally, error) {
	if t := s.byFacet[facetID]; t != nil {
		return t, nil
	}
	facet, _, facetErr := document[stat.Facet](s.dataset, facetTable, facetID)
	link, _, linkErr := document[string](s.dataset, provenanceTable, facet.Source)
	source, link := Source{Name: facet.Source, Licence: facet.Licence}, cmp.Or(facet.URL, link)
	t := cmp.Or(s.bySource[source], &sourceTally{tally{places: map[string]bool{}}, link})
	// Where each series has a page of its own, the source's is its site.
	if page, err := url.Parse(link); err == nil && page.Host != "" && link != t.url {
		t.url = page.Scheme + "://" + page.Host
	}
	s.byFacet[facetID], s.bySource[source] = t, t
	return t, errors.Join(facetErr, linkErr)
}

func (s sourceTallies) list() (sources []Source) {
	for source, t := range s.bySource {
		source.URL, source.Variables, source.Coverage = t.url, t.variables, t.Coverage
		sources = append(sources, source)
	}
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Or(b.Observations-a.Observations, cmp.Compare(a.Name, b.Name)) })
	return sources
}

func (d *Dataset) eachSeries(ctx context.Context, use func(stat.Key, storedSeries) error) error {
	rows, err := d.db.QueryContext(ctx, "SELECT variable, place, facet, points FROM series ORDER BY variable, place")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key stat.Key
		var s storedSeries
		var packed sql.RawBytes
		if err := rows.Scan(&key.Variable, &key.Place, &s.facet, &packed); err != nil {
			return err
		}
		if s.points, err = unpack(string(packed)); err != nil {
			return err
		}
		if err := use(key, s); err != nil {
			return err
		}
	}
	return rows.Err()
}
