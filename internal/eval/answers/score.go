package answers

import (
	"slices"
	"strings"

	"rigor/stat"
)

// A part is what one answer adds to a figure: so many out of so many.
type part struct{ count, of float64 }

// A metric is one line of the table.
type metric struct {
	name string
	unit Unit
	part func(Reply) part
}

var metrics = []metric{
	{"calls per answer", Mean, func(a Reply) part { return part{float64(len(a.Calls)), 1} }},
	{"coverage: calls that get a figure", Percent, func(a Reply) part { return share(a.Calls, found) }},
	{"agreement: guesses verified, of those judged", Percent, agreement},
	{"in-scope answers with a well-formed call", Percent, func(a Reply) part {
		return whether(a.Asked.Kind != OutOfScope, slices.ContainsFunc(a.Calls, func(c Call) bool { return c.WellFormed }))
	}},
	{"calls that keep the named place and measure", Percent, func(a Reply) part {
		return only(a.Asked.namesFigures(), share(a.Calls, a.Asked.keptBy))
	}},
	{"questions that get every figure asked for", Percent, func(a Reply) part { return whether(a.Asked.namesFigures(), a.complete()) }},
	{"statistics left unmarked", Percent, func(a Reply) part {
		marked := share(a.Calls, func(c Call) bool { return !c.Wide }).count
		return part{float64(len(a.Unmarked)), float64(len(a.Unmarked)) + marked}
	}},
	{"calls that are relevant and get a figure", Percent, func(a Reply) part {
		labelled := len(a.Asked.Measures) > 0 || a.Asked.Kind == OutOfScope
		return only(labelled, share(a.Calls, func(c Call) bool { return c.Found && a.Asked.keptBy(c) }))
	}},
	{"broad questions with three distinct, relevant calls", Percent, func(a Reply) part {
		return whether(a.Asked.Kind == Broad && len(a.Asked.Measures) > 0, a.distinctRelevant() >= 3)
	}},
	{"out-of-scope prompts with a call", Percent, func(a Reply) part { return whether(a.Asked.Kind == OutOfScope, len(a.Calls) > 0) }},
	{"first token", Seconds, func(a Reply) part { return only(a.Whole > 0, part{a.FirstToken, 1}) }},
	{"whole answer", Seconds, func(a Reply) part { return only(a.Whole > 0, part{a.Whole, 1}) }},
}

func found(c Call) bool { return c.Found }

func agreement(a Reply) part {
	judged := slices.DeleteFunc(slices.Clone(a.Calls), func(c Call) bool {
		return c.Wide || c.Reason.Verdict() == stat.Unverified && c.Reason != stat.ReasonClose
	})
	return share(judged, func(c Call) bool { return c.Reason == stat.ReasonAgrees })
}

func share(calls []Call, counts func(Call) bool) (p part) {
	for _, c := range calls {
		p.count += whether(true, counts(c)).count
		p.of++
	}
	return p
}

func whether(applies, holds bool) part {
	if holds {
		return only(applies, part{1, 1})
	}
	return only(applies, part{0, 1})
}

func only(applies bool, p part) part {
	if !applies {
		return part{}
	}
	return p
}

// namesFigures reports whether the question says which figures it wants.
func (q Question) namesFigures() bool {
	return q.Kind != Broad && q.Kind != List && len(q.Measures) > 0 && len(q.Places) > 0
}

// keptBy reports whether a call is for one of the question's measures and, where it names any, places.
func (q Question) keptBy(c Call) bool {
	named := slices.ContainsFunc(q.Measures, func(m Measure) bool { return anyOf(c.Variables, m.Variables...) || m.wordedIn(c) })
	return named && (len(q.Places) == 0 || anyOf(c.Places, q.Places...))
}

func (m Measure) wordedIn(c Call) bool {
	question := strings.ToLower(c.Question)
	return slices.ContainsFunc(m.Phrases, func(phrase string) bool { return strings.Contains(question, strings.ToLower(phrase)) })
}

// fetchedBy is stricter than the words where the variables are known: they must be what was looked up.
func (m Measure) fetchedBy(c Call) bool {
	return c.Found && (anyOf(c.Variables, m.Variables...) || len(m.Variables) == 0 && m.wordedIn(c))
}

func anyOf(refs []stat.Ref, dcids ...string) bool {
	return slices.ContainsFunc(refs, func(ref stat.Ref) bool { return slices.Contains(dcids, ref.DCID) })
}

// complete reports whether each measure has a figure for each place and date.
func (a Reply) complete() bool {
	for _, m := range a.Asked.Measures {
		for _, place := range a.Asked.Places {
			var dates []string
			for _, c := range a.Calls {
				if !c.Wide && m.fetchedBy(c) && anyOf(c.Places, place) {
					dates = append(dates, c.Date)
				}
			}
			if len(dates) == 0 || slices.ContainsFunc(a.Asked.Dates, func(date string) bool { return !slices.Contains(dates, date) }) {
				return false
			}
		}
	}
	return true
}

func (a Reply) distinctRelevant() int {
	distinct := map[string]bool{}
	for _, c := range a.Calls {
		if a.Asked.keptBy(c) {
			distinct[c.subject()] = true
		}
	}
	return len(distinct)
}

// subject is the same for two wordings of one lookup.
func (c Call) subject() string {
	if len(c.Variables) == 0 || len(c.Places) == 0 {
		return strings.ToLower(c.Question)
	}
	return c.Variables[0].DCID + " " + c.Places[0].DCID + " " + c.Date
}
