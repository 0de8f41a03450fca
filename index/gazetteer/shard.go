package gazetteer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"
	bleveindex "github.com/blevesearch/bleve_index_api"

	"rigor/index"
	"rigor/internal/dataset"
	"rigor/stat"
)

// The fields. A document is a place, and its ID the DCID.
const (
	nameField = "name"
	// startField holds the first words of longer names.
	startField = "start"
	// famousField holds the names in which a typing error is mended.
	famousField = "famous"
	// commonField holds the words that a dataset says are seldom meant as places.
	commonField = "common"
	// kindField holds the words for an entity's type: "store", "stores".
	kindField = "kind"
)

// A shard is the bleve index of one dataset's places.
type shard struct {
	index  bleve.Index
	reader bleveindex.IndexReader
	terms  map[string]bleveindex.FieldDictContains
}

func openShard(ctx context.Context, d *dataset.Dataset, progress stat.ProgressFunc) (*shard, error) {
	fields := bleve.NewIndexMapping()
	fields.DefaultMapping = bleve.NewDocumentStaticMapping()
	fields.DefaultMapping.AddSubDocumentMapping("_all", bleve.NewDocumentDisabledMapping())
	for _, field := range []string{nameField, startField, famousField, commonField, kindField} {
		fields.DefaultMapping.AddFieldMappingsAt(field, &mapping.FieldMapping{Type: "text", Analyzer: "keyword", Index: true, SkipFreqNorm: true})
	}
	report := stat.Progress{Task: "Indexing the places of " + d.Info().Name}
	built := false
	opened, err := index.OpenBleve(ctx, filepath.Join(d.Dir(), "places-2"), fields, func(add index.AddFunc) error {
		built = true
		progress.Report(report)
		return fill(d, add)
	})
	if report.Finished = true; built {
		progress.Report(report)
	}
	if err != nil {
		return nil, err
	}
	s := &shard{index: opened, terms: map[string]bleveindex.FieldDictContains{}}
	if err := s.openDictionaries(); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *shard) openDictionaries() error {
	engine, err := s.index.Advanced()
	if err != nil {
		return err
	}
	if s.reader, err = engine.Reader(); err != nil {
		return err
	}
	for _, field := range []string{nameField, startField, commonField, kindField} {
		if s.terms[field], err = s.reader.(bleveindex.IndexReaderContains).FieldDictContains(field); err != nil {
			return err
		}
	}
	return nil
}

func (s *shard) close() (err error) {
	if s.reader != nil {
		err = s.reader.Close()
	}
	return errors.Join(err, s.index.Close())
}

func fill(d *dataset.Dataset, add index.AddFunc) error {
	for place, err := range d.Places() {
		if d.Info().Origin != stat.OriginSnapshot {
			place.Abbreviations = withoutCountryCodes(place)
		}
		if err == nil {
			err = add(place.DCID, document(place))
		}
		if err != nil {
			return err
		}
	}
	if d.Info().Origin == stat.OriginSnapshot {
		for place, err := range dataset.UnresolvedPlaces() {
			if err == nil {
				err = add(unresolvedID(place), document(stat.Place{Name: place.Name, Population: place.Population}))
			}
			if err != nil {
				return err
			}
		}
	}
	var common []string
	for word, err := range d.CommonWords() {
		if err != nil {
			return err
		}
		common = append(common, keyOf(word))
	}
	return add(commonField, map[string]any{commonField: common})
}

// withoutCountryCodes drops ISO codes, which would make "in" India and "can" Canada. The few that
// people do write, such as US, are among the snapshot's abbreviations.
func withoutCountryCodes(p stat.Place) []string {
	code, isCountry := strings.CutPrefix(p.DCID, "country/")
	return slices.DeleteFunc(p.Abbreviations, func(short string) bool { return isCountry && (len(short) == 2 || strings.EqualFold(short, code)) })
}

func document(p stat.Place) map[string]any {
	var names, starts, famous, kinds []string
	for _, name := range slices.Concat(namesOf(p), p.Abbreviations, p.Demonyms) {
		if key, firstWords := keysOf(name); key != "" {
			names, starts = append(names, key), append(starts, firstWords...)
		}
	}
	if (entry{Place: p}).prominent() {
		for _, name := range namesOf(p) {
			famous = append(famous, keyOf(name))
		}
	}
	for _, placeType := range p.Types {
		if !isArea(placeType) {
			kinds = append(kinds, kindKeys(placeType)...)
		}
	}
	return map[string]any{nameField: names, startField: starts, famousField: famous, kindField: kinds}
}

// namesOf includes a DCID that is a plain word, such as "northamerica".
func namesOf(p stat.Place) []string {
	names := append([]string{p.Name}, p.Aliases...)
	if p.DCID != "" && !strings.Contains(p.DCID, "/") {
		names = append(names, p.DCID)
	}
	return names
}

// A place without a DCID is kept whole in its document's ID.
func unresolvedID(p dataset.UnresolvedPlace) string {
	return fmt.Sprintf("\t%s\t%d\t%s", p.Country, p.Population, p.Name)
}

func parseUnresolved(id string) (stat.Place, bool) {
	parts := strings.SplitN(id, "\t", 4)
	if len(parts) < 4 || parts[0] != "" {
		return stat.Place{}, false
	}
	population, err := strconv.ParseInt(parts[2], 10, 64)
	return stat.Place{Name: parts[3], Parents: []string{parts[1]}, Population: population}, err == nil
}

func (s *shard) filed(field, key string) (ids []string, err error) {
	postings, err := s.reader.TermFieldReader(context.Background(), []byte(key), field, false, false, false)
	if err != nil {
		return nil, err
	}
	defer postings.Close()
	for {
		posting, err := postings.Next(nil)
		if err != nil || posting == nil {
			return ids, err
		}
		id, err := s.reader.ExternalID(posting.ID)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
}

// near lists the famous names that are one slip from key and start with the same letter.
func (s *shard) near(key string) (names []string, err error) {
	terms, err := s.reader.(bleveindex.IndexReaderFuzzy).FieldDictFuzzy(famousField, key, 1, key[:1])
	if err != nil {
		return nil, err
	}
	defer terms.Close()
	for {
		term, err := terms.Next()
		if err != nil || term == nil {
			return names, err
		}
		names = append(names, term.Term)
	}
}
