// Package claim finds the statistical claims of a text, marked up or not, and maps each to a query.
package claim

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"rigor/index/gazetteer"
	"rigor/index/varsearch/meaning"
	"rigor/internal/claim/layout"
	"rigor/internal/claim/prose"
	"rigor/internal/markup"
	"rigor/querymap"
	"rigor/stat"
)

// A Mark is a call in the markup. Start and End are the byte offsets of its value, which may be empty.
type Mark struct {
	Start, End int
	Call       markup.Call
}

// A Finder is safe for concurrent use.
type Finder struct {
	mapper *querymap.Mapper
	places *gazetteer.Index
}

// New returns a finder.
func New(mapper *querymap.Mapper, places *gazetteer.Index) *Finder {
	return &Finder{mapper: mapper, places: places}
}

// A search is the work on one text.
type search struct {
	*Finder
	text string
	asOf time.Time
	// placeErr is the first failure to read the gazetteer.
	placeErr error
	resolved map[request]stat.Query
}

// Find returns the claims of a text that is free of markup, and the numbers that it did not take for
// claims, each in the text's order. The claims have no judgement yet. Only a cancelled context is an
// error: a lookup that fails makes its claim a source_error.
func (f *Finder) Find(ctx context.Context, text string, marks []Mark, asOf time.Time) ([]stat.Claim, []stat.Unchecked, error) {
	s := &search{Finder: f, text: text, asOf: asOf, resolved: map[request]stat.Query{}}
	values := make([]prose.Mark, len(marks))
	for i, m := range marks {
		values[i] = prose.Mark{Range: layout.Range{Start: m.Start, End: m.End}, Follows: m.Call.Follows}
	}
	readings, skipped, err := prose.Read(ctx, text, values, s.findPlaces, asOf)
	if err != nil {
		return nil, nil, err
	}
	var claims []stat.Claim
	at := cursor{text: text}
	for _, r := range keptApart(readings) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		switch c, why := s.claim(ctx, r, marks); {
		case why == "":
			c.Phrase, c.Excerpt = at.excerpt(r.Phrase), at.excerpt(r.Figure)
			claims = append(claims, c)
		case !r.Worded:
			skipped = append(skipped, prose.Skipped{Range: r.Figure, Why: why})
		}
	}
	return claims, uncheckedOf(text, skipped), ctx.Err()
}

func (s *search) claim(ctx context.Context, r prose.Reading, marks []Mark) (c stat.Claim, whyNone string) {
	if r.Mark >= 0 {
		return s.marked(ctx, r, marks[r.Mark].Call), ""
	}
	return s.found(ctx, r)
}

func uncheckedOf(text string, skipped []prose.Skipped) []stat.Unchecked {
	slices.SortFunc(skipped, func(a, b prose.Skipped) int { return a.Start - b.Start })
	unchecked, at := make([]stat.Unchecked, len(skipped)), cursor{text: text}
	for i, number := range skipped {
		unchecked[i] = stat.Unchecked{Excerpt: at.excerpt(number.Range), Why: number.Why}
	}
	return unchecked
}

func (s *search) findPlaces(text string, before []stat.Place) []prose.Place {
	found, err := s.places.Find(text, gazetteer.Context{Places: before, Measure: s.isMeasureWord})
	if s.placeErr == nil {
		s.placeErr = err
	}
	return found
}

func (f *Finder) isMeasureWord(word string) bool {
	return meaning.Vocabulary()[word] || f.mapper.Knows(word)
}

// keptApart trims each phrase so that it holds its own figure, and no part of a neighbour's phrase.
func keptApart(readings []prose.Reading) []prose.Reading {
	end := 0
	for i := range readings {
		r := &readings[i]
		r.Phrase.Start = min(max(r.Phrase.Start, end), r.Figure.Start)
		if i+1 < len(readings) {
			r.Phrase.End = min(r.Phrase.End, readings[i+1].Figure.Start)
		}
		r.Phrase.End = max(r.Phrase.End, r.Figure.End)
		end = r.Phrase.End
	}
	return readings
}

// A cursor turns byte offsets into code points, in time that grows with the distance that it moves.
type cursor struct {
	text         string
	bytes, runes int
}

func (c *cursor) excerpt(r layout.Range) stat.Excerpt {
	if r.Start >= c.bytes {
		c.runes += utf8.RuneCountInString(c.text[c.bytes:r.Start])
	} else {
		c.runes -= utf8.RuneCountInString(c.text[r.Start:c.bytes])
	}
	c.bytes = r.Start
	text := c.text[r.Start:r.End]
	return stat.Excerpt{Text: text, Start: c.runes, End: c.runes + utf8.RuneCountInString(text)}
}
