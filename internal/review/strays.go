package review

import (
	"slices"

	"rigor/internal/claim/prose"
	"rigor/internal/draft"
	"rigor/internal/quantity"
	"rigor/stat"
)

// figureOf returns a number's reading, with offsets into the draft, if it is a measurement and not a year, a rank or a label.
func figureOf(d draft.Draft, number stat.Excerpt) (quantity.Mention, bool) {
	m, ok := d.FigureAt(d.Bytes(number.Start))
	return m, ok && !m.Words
}

// unasserted holds the finder's reasons for passing over a number that claims nothing.
var unasserted = []string{prose.WhyDescribes, prose.WhyHypothetical, prose.WhyADate}

// adoptStrays gives a verdict to the figures of a statistical answer that the finder could not read.
// In a person's text they would only be listed; here they are the model's guesses, and must not stand.
func (r *Reviewer) adoptStrays(d draft.Draft, f *draft.Findings) {
	const leastCount = 1000 // A small bare number mostly counts the answer's own items.
	f.Unchecked = slices.DeleteFunc(f.Unchecked, func(u stat.Unchecked) bool {
		m, ok := figureOf(d, u.Excerpt)
		if !ok || m.Stated.Value == nil || slices.Contains(unasserted, u.Why) || m.Stated.Unit == "" && m.Stated.Step == 1 && *m.Stated.Value < leastCount {
			return false
		}
		if len(f.Claims) == 0 && len(r.asked().Variables) == 0 {
			return false
		}
		q := stat.Query{
			Template: stat.TemplatePoint, Variables: []stat.Ref{}, Places: []stat.Ref{}, Candidates: []stat.Candidate{},
			Reason: stat.ReasonAmbiguous, Explanation: u.Why,
		}
		f.Claims = append(f.Claims, stat.Claim{
			Excerpt: u.Excerpt, Phrase: d.Excerpt(m.PhraseStart, m.PhraseEnd), Kind: stat.KindLevel, Origin: stat.FromFinder, Stated: m.Stated,
			Query: q, Judgement: stat.Judged(q.Reason, q.Explanation),
		})
		return true
	})
}
