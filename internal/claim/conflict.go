package claim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/internal/claim/prose"
	"rigor/stat"
)

// recentYears is how old a call's year may be for its sentence still to say "now".
const recentYears = 4

// conflict says how a call and its sentence differ in place, date or measure, or returns "". Only
// what the figure's own clause says counts, since a sentence may speak of other things too.
func (s *search) conflict(ctx context.Context, c stat.Claim, r prose.Reading) string {
	if r.Supposed {
		return "The sentence only supposes the figure."
	}
	return cmp.Or(s.placeConflict(c.Query, r), s.dateConflict(c.Query, r), s.measureConflict(ctx, c, r))
}

func (s *search) placeConflict(q stat.Query, r prose.Reading) string {
	if !r.Own.Place || r.Place.Doubtful && r.Place.Reason != "" || r.Why == prose.WhyPlaces || len(q.Places) != 1 || q.ChildType != "" {
		return ""
	}
	asked, written := q.Places[0], s.text[r.Place.Start:r.Place.End]
	if r.Place.Place.DCID == asked.DCID || strings.EqualFold(written, asked.Name) || strings.Contains(r.Measure, asked.Name) ||
		slices.ContainsFunc(r.Place.Candidates, func(c stat.Candidate) bool { return c.DCID == asked.DCID }) {
		return ""
	}
	if kind, ok := strings.CutPrefix(asked.Name, written+" "); ok && strings.Contains(strings.ToLower(s.sentence(r)), strings.ToLower(kind)) {
		return "" // "The largest county, Los Angeles".
	}
	// The call may say which namesake the sentence means.
	if again := s.findPlaces("in "+written, []stat.Place{{DCID: asked.DCID}}); len(again) == 1 && again[0].Place.DCID == asked.DCID {
		return ""
	}
	if r.Place.Demonym && (r.Place.Doubtful || r.Place.Reason != "") && strings.Contains(s.sentence(r), asked.Name) {
		return ""
	}
	return fmt.Sprintf("The sentence is about %s, but the call asks about %s.", written, asked.Name)
}

func (s *search) sentence(r prose.Reading) string { return s.text[r.Sentence.Start:r.Sentence.End] }

func (s *search) dateConflict(q stat.Query, r prose.Reading) string {
	asked := stat.ParseSpan(q.Date)
	switch {
	case asked == stat.Span{} || r.Kind != stat.KindLevel && (asked.Single() != r.Span.Single() || q.Template != stat.TemplateChange && !r.AsRate):
	case r.Own.Now && asked.To != "" && asked.To < strconv.Itoa(s.asOf.Year()-recentYears):
		return fmt.Sprintf("The sentence is about now, but the call asks for the figure %s.", asked.Words())
	case !r.Own.Date || r.Span == stat.Span{}:
	case !overlap(asked, r.Span), r.Kind == stat.KindChange && !asked.Single() && asked.From != r.Span.From:
		return fmt.Sprintf("The sentence gives the figure %s, but the call asks for it %s.", r.Span.Words(), asked.Words())
	}
	return ""
}

func overlap(a, b stat.Span) bool {
	before := func(a, b stat.Span) bool {
		return a.To != "" && b.From != "" && stat.LastDay(a.To) < stat.FirstDay(b.From)
	}
	return !before(a, b) && !before(b, a)
}

func (s *search) measureConflict(ctx context.Context, c stat.Claim, r prose.Reading) string {
	q := c.Query
	if r.Why != "" && r.Why != prose.WhyNoPlace && r.Why != prose.WhyNoDate || r.Kind != stat.KindLevel || len(q.Places) != 1 {
		return ""
	}
	name := q.Variables[0].Name
	differs := fmt.Sprintf("The sentence is about “%s”, but the call asks for “%s”.", r.Measure, cmp.Or(q.Measure, name))
	asked := c.Question + ", " + name
	if says(asked, r.Measure) && (!r.Own.Measure || says(s.sentence(r), q.Measure)) {
		return ""
	}
	own := s.resolve(ctx, reworded(q, r.Measure, unitHint(r.Stated)))
	switch {
	case own.Reason != "":
		// A measure that the catalogue lacks still conflicts where it narrows the call's.
		narrower := slices.ContainsFunc(r.Groups, func(group string) bool { return !says(asked, group) })
		if r.Own.Measure && narrower || r.Base != "" && says("GDP GNI", r.Base) && !says(asked, r.Base) {
			return differs
		}
	case own.Variables[0].DCID == q.Variables[0].DCID, says(asked, r.Measure) && says(r.Measure, q.Measure):
	case says(asked, r.Measure) && (!r.Plain || says(s.text[max(0, r.Sentence.Start-antecedent):r.Sentence.End], q.Measure)):
	case r.Own.Measure || len(r.Groups) > 0:
		return differs
	}
	return ""
}

// antecedent is how many bytes before a sentence may hold what it leaves unsaid.
const antecedent = 200

// says reports whether a text has every term of a measure, in any wording.
func says(text, measure string) bool {
	whole, part := meaning.Read(text, nil), meaning.Read(measure, nil)
	has := func(key string) bool {
		return slices.ContainsFunc(whole.Terms, func(t meaning.Term) bool { return t.Key == key })
	}
	if part.Form == meaning.PerHead && !whole.Form.Relative() && !has(meaning.Mean) {
		return false
	}
	return !slices.ContainsFunc(part.Terms, func(t meaning.Term) bool {
		return t.Weight != meaning.Light && t.Key != meaning.Person && !t.Universe() && !has(t.Key)
	})
}
