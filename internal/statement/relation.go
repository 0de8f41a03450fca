package statement

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/claim/layout"
	"rigor/internal/draft"
	"rigor/internal/period"
	"rigor/querymap"
	"rigor/stat"
)

// A Resolver finds the variable for a question's parts, as querymap.Mapper does.
type Resolver interface {
	Resolve(ctx context.Context, p querymap.Parts) (stat.Query, error)
}

// A Finder reads trends and comparisons that have no figure: "it has fallen since", "so it has overtaken China".
type Finder struct {
	Mapper Resolver
	Places *gazetteer.Index
}

// A relation is a clause with one word that tells of a trend or compares.
type relation struct {
	cue word
	// subject is the place named before the cue, and other the one compared with.
	subject, other []gazetteer.Mention
	dates          []stat.Span
	// measure is the words that are left. Without any, the clause speaks of the last figure's measure.
	measure []string
	// earlier are the figures that were understood, up to the clause's end, the nearest first.
	earlier []stat.Claim
}

// Find returns unjudged claims for the relations that the known claims do not cover. A clause that
// denies or supposes, or has any word that is not understood, gives none.
func (f Finder) Find(ctx context.Context, d draft.Draft, known []stat.Claim, asOf time.Time) []stat.Claim {
	var claims []stat.Claim
	for _, sentence := range sentences(d.Text) {
		for _, c := range clausesOf(d.Text, sentence) {
			r, ok := f.read(d, c, known, asOf)
			if !ok {
				continue
			}
			if claim, ok := f.claim(ctx, r); ok {
				claim.Excerpt = d.Excerpt(r.cue.Start, r.cue.End)
				claim.Phrase, claim.Origin = claim.Excerpt, stat.FromFinder
				claims = append(claims, claim)
			}
		}
	}
	return claims
}

func isCue(w word) bool {
	return slices.Contains([]role{rise, fall, above, below}, words().roles[w.text])
}

func (f Finder) read(d draft.Draft, c clause, known []stat.Claim, asOf time.Time) (r relation, ok bool) {
	first := slices.IndexFunc(c, isCue)
	if first < 0 || slices.ContainsFunc(c, func(w word) bool { return words().roles[w.text] == doubt }) {
		return r, false
	}
	r.cue = c[first]
	span := c.span()
	taken := []layout.Range{r.cue.Range}
	take := func(start, end int) {
		taken = append(taken, layout.Range{Start: span.Start + start, End: span.Start + end})
	}
	for _, claim := range slices.Backward(known) {
		phrase := layout.Range{Start: d.Bytes(claim.Phrase.Start), End: d.Bytes(claim.Phrase.End)}
		if overlap(phrase, span) && claim.Kind != stat.KindLevel || overlap(phrase, r.cue.Range) {
			return r, false
		}
		taken = append(taken, phrase)
		if phrase.Start < span.End && claim.Kind == stat.KindLevel {
			r.earlier = append(r.earlier, claim)
		}
	}
	places, err := f.Places.Find(d.Text[span.Start:span.End], gazetteer.Context{})
	for _, place := range places {
		take(place.Start, place.End)
		if role := words().roles[r.cue.text]; span.Start+place.Start > r.cue.Start && (role == above || role == below) {
			r.other = append(r.other, place)
		} else {
			r.subject = append(r.subject, place)
		}
	}
	for _, date := range period.Find(d.Text[span.Start:span.End], asOf) {
		if take(date.Start, date.End); date.Span != (stat.Span{}) && date.Anchor != period.OtherDate {
			r.dates = append(r.dates, date.Span)
		}
	}
	for _, w := range c {
		if words().roles[w.text] != filler && !slices.ContainsFunc(taken, func(t layout.Range) bool { return overlap(t, w.Range) }) {
			r.measure = append(r.measure, w.text)
		}
	}
	unsure := slices.ContainsFunc(places, func(p gazetteer.Mention) bool { return p.Reason != "" })
	return r, err == nil && !unsure && len(r.subject) <= 1 && len(r.other) <= 1
}

func (f Finder) claim(ctx context.Context, r relation) (stat.Claim, bool) {
	q, ok := f.subjectOf(ctx, r)
	if !ok {
		return stat.Claim{}, false
	}
	measure, place, zero := q.Variables[0].Name, q.Places[0].Name, 0.0
	switch role := words().roles[r.cue.text]; role {
	case rise, fall:
		span := r.stretch(q)
		q.Template, q.Date = stat.TemplateChange, span.String()
		stated := stat.Stated{Value: &zero, Unit: "%", Hedge: stat.HedgeOver, Low: &zero}
		if role == fall {
			stated.Hedge, stated.Low, stated.High = stat.HedgeUnder, nil, &zero
		}
		question := fmt.Sprintf("How did “%s” change in %s %s?", measure, place, span.Words())
		return stat.Claim{Kind: stat.KindChange, Query: q, Stated: stated, Question: question}, span.From != "" && span.Valid()
	default:
		if len(r.other) == 0 || len(r.dates) > 1 {
			return stat.Claim{}, false
		}
		other := r.other[0].Place.Ref()
		q.Template, q.Places, q.Order = stat.TemplateCompare, []stat.Ref{q.Places[0], other}, stat.Highest
		if role == below {
			q.Order = stat.Lowest
		}
		if len(r.dates) == 1 {
			q.Date = r.dates[0].String()
		}
		question := fmt.Sprintf("How does “%s” in %s stand against %s?", measure, place, other.Name)
		return stat.Claim{Kind: stat.KindComparison, Query: q, Question: question}, other != q.Places[0]
	}
}

// subjectOf returns a query for the one measure and place that a relation is about.
func (f Finder) subjectOf(ctx context.Context, r relation) (q stat.Query, ok bool) {
	// In "India has 1.4 billion and China 1.3, so it has overtaken China", "it" is not China.
	last := slices.IndexFunc(r.earlier, func(c stat.Claim) bool {
		return len(r.other) == 0 || !slices.Contains(c.Query.Places, r.other[0].Place.Ref())
	})
	if last >= 0 {
		q = r.earlier[last].Query
	}
	if len(r.subject) == 1 {
		q.Places = []stat.Ref{r.subject[0].Place.Ref()}
	}
	if len(r.measure) > 0 && len(q.Places) == 1 {
		place := gazetteer.Mention{Place: stat.Place{DCID: q.Places[0].DCID, Name: q.Places[0].Name}}
		named, err := f.Mapper.Resolve(ctx, querymap.Parts{Measure: strings.Join(r.measure, " "), Places: []gazetteer.Mention{place}})
		if err != nil {
			return q, false
		}
		if slices.Equal(named.Variables, q.Variables) {
			named.Date = q.Date
		}
		q = named
	}
	return q, q.Reason == "" && len(q.Variables) == 1 && len(q.Places) == 1
}

// stretch is the time that a trend covers: what its clause says, else from the first to the last
// figure given for its subject.
func (r relation) stretch(q stat.Query) stat.Span {
	dates := r.dates
	if len(dates) == 0 {
		for _, c := range r.earlier {
			if slices.Equal(c.Query.Variables, q.Variables) && slices.Equal(c.Query.Places, q.Places) {
				dates = append(dates, stat.ParseSpan(c.Query.Date))
			}
		}
		if len(dates) == 1 { // "It has risen since."
			dates[0].To = ""
		}
	}
	var whole stat.Span
	toNow := false
	for _, date := range dates {
		if date.From != "" && (whole.From == "" || date.From < whole.From) {
			whole.From = date.From
		}
		whole.To, toNow = max(whole.To, date.To), toNow || date.To == ""
	}
	if toNow {
		whole.To = ""
	}
	return whole
}
