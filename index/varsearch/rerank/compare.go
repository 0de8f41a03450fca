package rerank

import (
	"math"
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
)

// A Fit is how one wording of a variable compares with a question.
type Fit struct {
	Features Features
	// Lacks and Adds hold the terms that only the question, or only the variable, has.
	Lacks, Adds []meaning.Term
	// Mismatch says how the kinds of figure differ, where they do.
	Mismatch string
	// differences names everything of substance that is not plainly the same.
	differences []string
}

// A comparison holds the two sides while their Fit is worked out.
type comparison struct {
	Fit
	question *Question
	profile  *meaning.Profile
	wording  meaning.Reading
}

func compare(q *Question, p *meaning.Profile, wording meaning.Reading) Fit {
	c := comparison{question: q, profile: p, wording: wording}
	c.Features[Bias], c.Features[Mended] = 1, float64(len(q.Corrections))
	matched := 0
	for _, t := range q.Terms {
		if c.asked(t) && (t.Weight != meaning.Light || t.Key == meaning.Person) {
			matched++
		}
	}
	for _, t := range wording.Terms {
		c.offered(t)
	}
	for _, t := range p.Spelled {
		if likeness(t, wording.Terms) == meaning.Unlike {
			c.hidden(t)
		}
	}
	c.compareForms()
	c.compareSubjects()
	if matched == 0 && c.Features[Conflicts] == 0 {
		c.Features[Conflicts]++
	}
	c.Features[Matched] = math.Log1p(float64(matched))
	return c.Fit
}

// asked looks for one of the question's terms in the variable, and reports whether it is there.
func (c *comparison) asked(t meaning.Term) bool {
	if (t.Base || t.Whole) && t.Weight != meaning.Light && c.inverted(t) {
		c.conflict(&c.Lacks, t)
		return false
	}
	if c.explained(t, c.profile.Terms, "-", MissingImplied) {
		if !verbatim(t, c.wording.Terms) {
			c.Features[Reworded]++
		}
		return true
	}
	switch {
	case t.Polarity == meaning.Negated && ruledOut(t, c.question.Terms):
	case t.Weight == meaning.Light && !hasRival(t, c.profile.Terms), t.Base && t.UsualBase,
		t.Key == meaning.Mean && c.profile.Form.Relative():
		c.Features[MissingLight]++
	case isBinding(t) || t.Weight == meaning.Light:
		c.conflict(&c.Lacks, t)
	default:
		c.Lacks = append(c.Lacks, t)
		c.differ(Missing, "-"+t.Key)
		c.Features[MissingRarity] += c.question.rarity(t)
	}
	return false
}

// offered looks for one of the wording's terms in the question.
func (c *comparison) offered(t meaning.Term) {
	if t.Base && likeness(t, c.question.Terms) != meaning.Unlike || c.explained(t, c.question.Terms, "+", ExtraImplied) {
		return
	}
	switch {
	case t.Key == meaning.Person:
	case t.Weight == meaning.Light, t.Base && (t.UsualBase || t.Who), t.Aside && (t.Weight == meaning.Plain && !t.Base && t.Key != meaning.AgeBand || t.Polarity == meaning.Negated):
		c.Features[ExtraLight]++
	case t.Universe() && c.asksMoreThanWho():
		if t.Key == "adult" || t.Band != nil && math.IsInf(t.Band.High, 1) {
			c.Features[Universe]++
		} else {
			c.differ(BoundedUniverse, "+"+t.String())
		}
	case t.Key == meaning.Mean || t.Key == meaning.Median:
		c.addsStatistic(t)
	case isBinding(t) || t.Base && !t.Listed:
		c.conflict(&c.Adds, t)
	default:
		c.Adds = append(c.Adds, t)
		c.differ(Extra, "+"+t.Key)
		c.Features[ExtraRarity] += c.question.rarity(t)
		if t.Listed {
			c.Features[ExtraListed]++
		}
	}
}

// hidden weighs a term that the DCID spells and the wording leaves out. Whoever wrote the wording
// judged it needless, which is trusted except for who is counted.
func (c *comparison) hidden(t meaning.Term) {
	switch {
	case t.Weight == meaning.Light, t.Base, likeness(t, c.question.Terms) != meaning.Unlike, implied(t, c.question.Terms):
	case t.Who:
		c.conflict(&c.Adds, t)
	default:
		c.Features[Hidden]++
	}
}

// explained reports whether the other side says the term too, in whatever words, and notes the price.
func (c *comparison) explained(t meaning.Term, other []meaning.Term, side string, whenImplied Feature) bool {
	switch like := likeness(t, other); {
	case like == meaning.Same:
	case like == meaning.Roughly:
		c.differ(RoughAge, side+t.String())
	case contradicted(t, other):
		return false
	case implied(t, other):
		if t.Weight != meaning.Light {
			c.differ(whenImplied, "~"+side+t.Key)
		}
	case t.Weight != meaning.Light && resembled(t, other):
		c.differ(Resembled, side+t.Key)
	default:
		return false
	}
	return true
}

func (c *comparison) differ(f Feature, difference string) {
	c.Features[f]++
	c.differences = append(c.differences, difference)
}

func (c *comparison) conflict(into *[]meaning.Term, t meaning.Term) {
	*into = append(*into, t)
	c.differ(Conflicts, "!"+t.String())
}

// inverted reports whether the question divides by something that the variable has only above the line.
func (c *comparison) inverted(t meaning.Term) bool {
	below := func(t meaning.Term) bool { return t.Base || t.Whole }
	above, divided := false, false
	for _, o := range c.profile.Terms {
		same := t.Likeness(o) != meaning.Unlike
		if same && below(o) {
			return false
		}
		above = above || same
		divided = divided || below(o) && (t.Base || o.Weight != meaning.Light && slices.ContainsFunc(c.question.Terms, func(q meaning.Term) bool {
			return q.Key == o.Key && !below(q)
		}))
	}
	repeated := slices.ContainsFunc(c.question.Terms, func(q meaning.Term) bool { return q.Key == t.Key && !below(q) })
	return above && divided && !repeated
}

// asksMoreThanWho reports whether an age band could be a survey's universe: in "women aged 18 and over" it is the point.
func (c *comparison) asksMoreThanWho() bool {
	return slices.ContainsFunc(c.question.Terms, func(t meaning.Term) bool {
		return t.Weight != meaning.Light && (!t.Who || t.Key == "literate") && t.Band == nil
	})
}

// isBinding reports whether no variable can answer a question unless both have the term or neither.
func isBinding(t meaning.Term) bool {
	return t.Weight == meaning.Decisive || t.Band != nil || t.Polarity == meaning.Negated
}

func agree(a, b meaning.Polarity) bool {
	return a == b || a == meaning.Trailing || b == meaning.Trailing
}

func likeness(t meaning.Term, among []meaning.Term) meaning.Likeness {
	best := meaning.Unlike
	for _, o := range among {
		if agree(t.Polarity, o.Polarity) {
			best = max(best, t.Likeness(o))
		}
	}
	return best
}

func contradicted(t meaning.Term, among []meaning.Term) bool {
	return slices.ContainsFunc(among, func(o meaning.Term) bool { return o.Key == t.Key && t.Band == nil })
}

func hasRival(t meaning.Term, among []meaning.Term) bool {
	return t.Rivals != 0 && slices.ContainsFunc(among, func(o meaning.Term) bool { return o.Rivals == t.Rivals })
}

func implied(t meaning.Term, among []meaning.Term) bool {
	for _, o := range among {
		if t.Polarity == meaning.Negated && o.Polarity == meaning.Affirmed {
			continue
		}
		for _, key := range o.Implies {
			if key == t.Key || t.Key == meaning.AgeBand && t.Universe() && math.IsInf(t.Band.High, 1) && t.Likeness(meaning.Term{Key: key}) != meaning.Unlike {
				return true
			}
		}
	}
	return false
}

func resembled(t meaning.Term, among []meaning.Term) bool {
	return slices.ContainsFunc(among, func(o meaning.Term) bool {
		return agree(t.Polarity, o.Polarity) && slices.Contains(o.Resembles, t.Key)
	})
}

// ruledOut reports whether another term already says the negated one: "married and not separated".
func ruledOut(t meaning.Term, among []meaning.Term) bool {
	return t.Rivals != 0 && !t.Who && slices.ContainsFunc(among, func(o meaning.Term) bool {
		return o.Rivals == t.Rivals && o.Polarity == meaning.Affirmed
	})
}

// verbatim reports whether the wording has the term in the very word, which tells twins apart.
func verbatim(t meaning.Term, among []meaning.Term) bool {
	return slices.ContainsFunc(among, func(o meaning.Term) bool {
		return o.Key == t.Key && strings.EqualFold(strings.TrimSuffix(o.Text, "s"), strings.TrimSuffix(t.Text, "s"))
	})
}
