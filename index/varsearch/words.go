package varsearch

import (
	"context"
	"iter"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"

	"rigor/index"
	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

const (
	termsField = "terms"
	// byTerms is how many candidates bleve proposes from each dataset.
	byTerms = 20
)

// openWords opens a bleve index of each entry's terms, as package meaning reads them.
func openWords(ctx context.Context, path string, entries iter.Seq2[stat.Variable, error]) (bleve.Index, error) {
	fields := bleve.NewIndexMapping()
	fields.DefaultMapping = bleve.NewDocumentStaticMapping()
	fields.DefaultMapping.AddFieldMappingsAt(termsField, &mapping.FieldMapping{Type: "text", Analyzer: "keyword", Index: true})
	return index.OpenBleve(ctx, path, fields, func(add index.AddFunc) error {
		for v, err := range entries {
			if err != nil {
				return err
			}
			if err := add(v.DCID, map[string]any{termsField: searchTerms(meaning.Describe(v).Terms)}); err != nil {
				return err
			}
		}
		return nil
	})
}

func searchTerms(terms []meaning.Term) []string {
	var words []string
	for _, t := range terms {
		if key := t.SearchKey(); t.Weight != meaning.Light && !slices.Contains(words, key) {
			words = append(words, key)
		}
	}
	return words
}

// sharingTerms lists the entries that have most of the reading's terms, and few others.
func (c *catalogue) sharingTerms(ctx context.Context, r meaning.Reading) ([]string, error) {
	var dcids []string
	words := searchTerms(r.Terms)
	if len(words) == 0 {
		return nil, nil
	}
	anyTerm := bleve.NewDisjunctionQuery()
	for _, word := range words {
		term := bleve.NewTermQuery(word)
		term.SetField(termsField)
		anyTerm.AddQuery(term)
	}
	for _, s := range c.shards {
		words, err := s.words.get(ctx)
		if err != nil {
			return nil, err
		}
		found, err := words.SearchInContext(ctx, bleve.NewSearchRequestOptions(anyTerm, byTerms, 0, false))
		if err != nil {
			return nil, err
		}
		for _, hit := range found.Hits {
			dcids = append(dcids, hit.ID)
		}
	}
	return dcids, nil
}
