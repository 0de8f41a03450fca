package rerank

import (
	"math"
	"slices"

	"rigor/index/varsearch/meaning"
)

// A Fit is how one wording of a variable compares with a question.
type Fit struct {
	Features Features
	// Lacks and Adds hold the terms that only the question, or only the variable, has.
	Lacks, Adds meaning.Terms
	// Mismatch says how the kinds of figure differ, where they do.
	Mismatch string
	// RuledOut is set where one side has a constraint that the other lacks. No score makes up for that.
	RuledOut bool
	// differences names what the two sides do not share, implied what one side only implies,
	// and chosen the variable's terms that pick one reading of a vague word: "wages" for "earn".
	differences, implied, chosen []string
}

// A comparison holds the two sides while their Fit is worked out.
type comparison struct {
	Fit
	question *Question
	profile  *meaning.Profile
	wording  meaning.Reading
	// sole is set where no other variable has some term that was asked for.
	sole bool
}

func compare(q *Question, p *meaning.Profile, wording meaning.Reading) Fit {
	c := comparison{question: q, profile: p, wording: wording}
	matched := 0.0
	for _, t := range q.Terms {
		if c.asked(t) && q.Names(t) {
			matched++
			c.sole = c.sole || t.Weight != meaning.Light && p.Terms.Likeness(t) == meaning.Same && q.frequency(t) == 1
		}
	}
	for _, t := range wording.Terms {
		c.offered(t)
	}
	for _, t := range p.Spelled {
		c.spelled(t)
	}
	c.compareForms()
	c.compareCounts()
	c.compareSubjects()
	x := &c.Features
	if matched == 0 {
		x[Conflicts] = max(1, x[Conflicts])
	}
	x[Bias], x[Literal], x[Matched], x[Mended] = 1, q.Literal(wording), math.Log1p(matched), float64(len(q.Corrections))
	c.RuledOut = c.RuledOut || x[Conflicts]+x[Missing]+x[Extra]+x[ExtraHead]+x[ExtraListed] > 0
	return c.Fit
}

// explained reports whether the other side says the term too, in whatever words, and notes the price.
func (c *comparison) explained(t meaning.Term, own, other meaning.Terms, whenImplied Feature) bool {
	switch like := other.Likeness(t); {
	case like == meaning.Same:
	case other.HasOtherAges(t):
		return false
	case like == meaning.Roughly:
		c.differ(RoughAge, t.String())
	case other.Deny(t), other.Oppose(t, own):
		return false
	case other.Imply(t):
		if t.Weight != meaning.Light {
			c.Features[whenImplied]++
			c.implied = append(c.implied, t.Key)
		}
	case t.Weight != meaning.Light && other.Resemble(t, own):
		c.differ(Resembled, t.Key)
	default:
		return false
	}
	return true
}

// differ counts a fault and names it, for comparison with another candidate's.
func (c *comparison) differ(f Feature, name string) {
	c.Features[f]++
	c.differences = append(c.differences, name)
}

func (c *comparison) conflict(into *meaning.Terms, t meaning.Term) {
	*into = append(*into, t)
	c.differ(Conflicts, t.String())
}

var missingAs = [...]Feature{meaning.Modifier: Missing, meaning.Head: MissingHead, meaning.Predicate: MissingPredicate}

// asked looks for one of the question's terms in the variable, and reports whether it is there.
func (c *comparison) asked(t meaning.Term) bool {
	asked, known := c.question.Terms, c.profile.Terms
	switch {
	case c.inverted(t):
		c.conflict(&c.Lacks, t)
	case !c.onlyInList(t) && c.explained(t, asked, known, MissingImplied):
		return true
	case t.Polarity == meaning.Negated && asked.Exclude(t):
	case t.Key == meaning.Person && c.countsOtherThanPeople(), t.Pointed && c.question.substance() < 2:
		c.conflict(&c.Lacks, t)
	case t.Weight == meaning.Light && !known.HasRival(t), t.Key == meaning.Mean && c.profile.Form.Relative():
		c.Features[MissingLight]++
	case t.Binding() || t.Weight == meaning.Light:
		c.conflict(&c.Lacks, t)
	default:
		c.Lacks = append(c.Lacks, t)
		c.differ(missingAs[t.Role], t.Key)
		c.Features[MissingRarity] += c.question.rarity(t)
		// A verb or a head noun may be idle, as in "ferry passenger traffic", but not one that names other variables.
		c.RuledOut = c.RuledOut || c.question.frequency(t) > 0
	}
	return false
}

// inverted reports whether the question divides by something that the variable has only above the line:
// the share of women who work is not the share of workers who are women.
func (c *comparison) inverted(t meaning.Term) bool {
	below := func(t meaning.Term) bool { return t.Base || t.Whole }
	has := func(terms meaning.Terms, t meaning.Term, isBelow bool) bool {
		return terms.Any(func(o meaning.Term) bool { return below(o) == isBelow && t.Likeness(o) != meaning.Unlike })
	}
	asked, known := c.question.Terms, c.profile.Terms
	if !below(t) || t.Weight == meaning.Light || has(asked, t, false) || has(known, t, true) || !has(known, t, false) {
		return false
	}
	return known.Any(func(o meaning.Term) bool {
		return below(o) && (t.Base || o.Weight != meaning.Light && has(asked, o, false))
	})
}

// onlyInList reports whether the term is just one item of a list in some other wording.
// "Emissions" may also be called "emissions from fuel and industry", but are not "emissions from industry".
func (c *comparison) onlyInList(t meaning.Term) bool {
	return t.Weight != meaning.Light &&
		c.profile.Terms.Any(func(o meaning.Term) bool { return o.Key == t.Key && o.Listed && !o.Aside }) &&
		c.wording.Terms.Lacks(t) && c.profile.Spelled.Lacks(t) && !c.wording.Terms.Imply(t)
}

// offered looks for one of the wording's terms in the question.
func (c *comparison) offered(t meaning.Term) {
	asked := c.question.Terms
	// People go without saying, except in "population growth".
	if t.Key == meaning.Person && (t.Base || !c.wording.Terms.Has("growth")) || asked.Likeness(t) == meaning.Same {
		return
	}
	if t.Weight == meaning.Decisive && !t.Who && !t.Base {
		c.chosen = append(c.chosen, t.Key)
	}
	switch {
	case (t.Base || t.Optional()) && asked.Imply(t):
	case t.Key == meaning.Person:
		c.conflict(&c.Adds, t)
	case t.Optional():
		c.Features[ExtraLight]++
	case c.explained(t, c.profile.Terms, asked, ExtraImplied):
	case asked.Allow(t):
		c.Features[ExtraImplied]++
		c.implied = append(c.implied, t.Key)
	case c.isUniverse(t) && t.Bounded():
		c.differ(BoundedUniverse, t.String())
	case c.isUniverse(t):
		c.Features[Universe]++
	case t.IsAverage():
		c.addsAverage(t)
	case t.Binding():
		c.conflict(&c.Adds, t)
	default:
		c.adds(t)
	}
}

// isUniverse reports whether the term only says whom the data covers. In "women aged 18 and over" it is the point.
func (c *comparison) isUniverse(t meaning.Term) bool {
	asked := c.question.Terms
	if t.Base && (t.Band != nil || t.Key == meaning.Infant) && (asked.Has(meaning.Child) || asked.Imply(meaning.Term{Key: meaning.Child})) {
		return true
	}
	if c.profile.Form == meaning.Count && !c.profile.Written.Lacks(t) && (t.Band == nil || t.Band.Low > 10) {
		return false // A count's writer who kept the limit thought that it mattered.
	}
	return t.Universe() && asked.Any(func(o meaning.Term) bool {
		return o.Weight != meaning.Light && !o.Who && o.Band == nil || o.Key == "literate"
	})
}

// adds weighs an ordinary word that only the variable has.
func (c *comparison) adds(t meaning.Term) {
	kind := Extra
	switch {
	case t.Role == meaning.Head && !t.Listed:
		kind = ExtraHead
	case c.sole:
		kind = ExtraOfSole
	case t.Listed:
		kind = ExtraListed
	}
	c.Adds = append(c.Adds, t)
	c.differ(kind, t.Key)
	c.Features[ExtraRarity] += c.question.rarity(t)
	c.RuledOut = c.RuledOut || c.narrows(t)
}

// narrows reports whether an extra term is one kind of what was asked for, as murder is of crime.
func (c *comparison) narrows(t meaning.Term) bool {
	if len(t.Implies) == 0 {
		return false
	}
	rest := slices.DeleteFunc(slices.Clone(c.wording.Terms), func(o meaning.Term) bool { return o.Key == t.Key })
	return c.question.Terms.Any(func(o meaning.Term) bool {
		return o.Weight != meaning.Light && slices.Contains(t.Implies, o.Key) && rest.Lacks(o) && !rest.Imply(o)
	})
}

// spelled weighs a term of the DCID. If the wording leaves it out, its writer judged it needless,
// which is trusted except for who is counted, and where the question says otherwise.
func (c *comparison) spelled(t meaning.Term) {
	asked := c.question.Terms
	switch {
	case t.Weight == meaning.Light, t.Base, !c.wording.Terms.Lacks(t), !asked.Lacks(t), asked.Imply(t), asked.Allow(t):
	case t.Who, asked.Oppose(t, c.profile.Terms):
		c.conflict(&c.Adds, t)
	case t.Weight == meaning.Decisive && c.profile.Form == meaning.Count:
		c.differ(Hidden, t.Key)
	default:
		c.Features[Hidden]++
	}
}
