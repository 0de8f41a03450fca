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
	// RuledOut is set where one side has a constraint that the other lacks. No score makes up for that.
	RuledOut bool
	// differences names what the two sides do not share. implied names what one side only implies,
	// and chosen those of the variable's that pick one reading of a vague word: "wages" for "earn".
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
	c.Features[Bias], c.Features[Mended] = 1, float64(len(q.Corrections))
	c.Features[Literal] = q.Literal(wording)
	matched := 0
	for _, t := range q.Terms {
		if c.asked(t) && q.Names(t) {
			matched++
			c.sole = c.sole || t.Weight != meaning.Light && q.frequency(t) == 1 && likeness(t, p.Terms) == meaning.Same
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
	c.RuledOut = c.RuledOut || c.Features[Conflicts]+c.Features[Extra] > 0
	c.Features[Matched] = math.Log1p(float64(matched))
	return c.Fit
}

var missingAs = [...]Feature{meaning.Modifier: Missing, meaning.Head: MissingHead, meaning.Predicate: MissingPredicate}

// asked looks for one of the question's terms in the variable, and reports whether it is there.
func (c *comparison) asked(t meaning.Term) bool {
	if (t.Base || t.Whole) && t.Weight != meaning.Light && c.inverted(t) {
		c.conflict(&c.Lacks, t)
		return false
	}
	if !c.onlyInList(t) && c.explained(t, c.question.Terms, c.profile.Terms, "-", MissingImplied) {
		return true
	}
	switch {
	case t.Polarity == meaning.Negated && ruledOut(t, c.question.Terms):
	case t.Weight == meaning.Light && !hasRival(t, c.profile.Terms), t.Key == meaning.Mean && c.profile.Form.Relative():
		c.Features[MissingLight]++
	case isBinding(t) || t.Weight == meaning.Light:
		c.conflict(&c.Lacks, t)
	default:
		c.Lacks = append(c.Lacks, t)
		// Only a verb, or a head noun that the catalogue never uses, may be idle: "ferry passenger traffic".
		c.RuledOut = c.RuledOut || t.Role == meaning.Modifier || t.Role == meaning.Head && c.question.frequency(t) > 0
		c.differ(missingAs[t.Role], "-"+t.Key)
		c.Features[MissingRarity] += c.question.rarity(t)
	}
	return false
}

// offered looks for one of the wording's terms in the question.
func (c *comparison) offered(t meaning.Term) {
	switch {
	case t.Key == meaning.Person, likeness(t, c.question.Terms) == meaning.Same:
	case isOptional(t), t.Base && t.ImpliedBy(c.question.Terms):
		if likeness(t, c.question.Terms) == meaning.Unlike && !t.ImpliedBy(c.question.Terms) {
			c.Features[ExtraLight]++
		}
	case c.explained(t, c.profile.Terms, c.question.Terms, "+", ExtraImplied):
	case t.Universe() && c.asksMoreThanWho():
		if t.Key != "workingage" && (t.Band == nil || math.IsInf(t.Band.High, 1)) {
			c.Features[Universe]++
		} else {
			c.differ(BoundedUniverse, "+"+t.String())
		}
	case t.Base && (t.Band != nil || t.Key == "infant") && c.asksAboutChildren():
		c.differ(BoundedUniverse, "+"+t.String())
	case t.Key == meaning.Mean || t.Key == meaning.Median:
		c.addsStatistic(t)
	case isBinding(t):
		c.conflict(&c.Adds, t)
	default:
		c.Adds = append(c.Adds, t)
		c.differ(c.kindOfExtra(t), "+"+t.Key)
		c.RuledOut = c.RuledOut || c.narrows(t)
		c.Features[ExtraRarity] += c.question.rarity(t)
	}
}

// narrows reports whether an extra term is one kind of what was asked for, as murder is of crime.
func (c *comparison) narrows(t meaning.Term) bool {
	rest := slices.DeleteFunc(slices.Clone(c.wording.Terms), func(o meaning.Term) bool { return o.Key == t.Key })
	return slices.ContainsFunc(c.question.Terms, func(asked meaning.Term) bool {
		return asked.Weight != meaning.Light && slices.Contains(t.Implies, asked.Key) && likeness(asked, rest) == meaning.Unlike && !asked.ImpliedBy(rest)
	})
}

func (c *comparison) kindOfExtra(t meaning.Term) Feature {
	switch {
	case t.Listed:
		return ExtraListed
	case t.Role == meaning.Head:
		return ExtraHead
	case c.sole:
		return ExtraOfSole
	}
	return Extra
}

// hidden weighs a term that the DCID spells and the wording leaves out. Whoever wrote the wording
// judged it needless, which is trusted except for who is counted.
func (c *comparison) hidden(t meaning.Term) {
	switch {
	case t.Weight == meaning.Light, t.Base, likeness(t, c.question.Terms) != meaning.Unlike, t.ImpliedBy(c.question.Terms):
	case t.Who:
		c.conflict(&c.Adds, t)
	default:
		c.Features[Hidden]++
	}
}

// explained reports whether the other side says the term too, in whatever words, and notes the price.
func (c *comparison) explained(t meaning.Term, own, other []meaning.Term, side string, whenImplied Feature) bool {
	switch like := likeness(t, other); {
	case like == meaning.Same:
	case otherBand(t, other):
		return false
	case like == meaning.Roughly:
		c.differ(RoughAge, side+t.String())
	case contradicted(t, own, other):
		return false
	case t.ImpliedBy(other):
		if t.Weight != meaning.Light {
			c.Features[whenImplied]++
			c.implied = append(c.implied, side+t.Key)
		}
		if t.Weight == meaning.Decisive && whenImplied == ExtraImplied {
			c.chosen = append(c.chosen, t.Key)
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

// onlyInList reports whether the term is just one item of a list in some other wording.
// "Emissions" may also be called "emissions from fuel and industry", but are not "emissions from industry".
func (c *comparison) onlyInList(t meaning.Term) bool {
	return t.Weight != meaning.Light && likeness(t, c.wording.Terms) == meaning.Unlike && likeness(t, c.profile.Spelled) == meaning.Unlike &&
		!t.ImpliedBy(c.wording.Terms) && slices.ContainsFunc(c.profile.Terms, func(o meaning.Term) bool { return o.Key == t.Key && o.Listed && !o.Aside })
}

func (c *comparison) asksAboutChildren() bool {
	child := meaning.Term{Key: "child"}
	return likeness(child, c.question.Terms) == meaning.Same || child.ImpliedBy(c.question.Terms)
}

// asksMoreThanWho reports whether an age band could be a survey's universe: in "women aged 18 and over" it is the point.
func (c *comparison) asksMoreThanWho() bool {
	return slices.ContainsFunc(c.question.Terms, func(t meaning.Term) bool {
		return t.Weight != meaning.Light && (!t.Who || t.Key == "literate") && t.Band == nil
	})
}

// isOptional reports whether a question can leave out a term of a variable's name and still mean it.
func isOptional(t meaning.Term) bool {
	switch {
	case t.Base:
		return t.Weight == meaning.Light || t.UsualBase || t.Who
	case t.Aside:
		return t.Weight != meaning.Decisive && t.Key != meaning.AgeBand || t.Polarity == meaning.Negated
	}
	return t.Weight == meaning.Light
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

// contradicted reports whether the other side denies the term, or has a rival of it that is its alone.
func contradicted(t meaning.Term, own, other []meaning.Term) bool {
	return slices.ContainsFunc(other, func(o meaning.Term) bool {
		rival := t.Rivals != 0 && o.Rivals == t.Rivals && !o.Base && !slices.Contains(o.Implies, t.Key) && likeness(o, own) == meaning.Unlike
		return rival || o.Key == t.Key && t.Band == nil
	})
}

// otherBand reports whether the other side gives its ages in numbers too, and they differ.
func otherBand(t meaning.Term, other []meaning.Term) bool {
	differs := false
	for _, o := range other {
		if t.Key == meaning.AgeBand && o.Key == t.Key {
			if t.Likeness(o) != meaning.Unlike {
				return false
			}
			differs = true
		}
	}
	return differs
}

func hasRival(t meaning.Term, among []meaning.Term) bool {
	return t.Rivals != 0 && slices.ContainsFunc(among, func(o meaning.Term) bool { return o.Rivals == t.Rivals })
}

func resembled(t meaning.Term, among []meaning.Term) bool {
	return slices.ContainsFunc(among, func(o meaning.Term) bool {
		return agree(t.Polarity, o.Polarity) && (slices.Contains(o.Resembles, t.Key) || shareRoot(t, o) || shareRoot(o, t))
	})
}

// shareRoot finds the kin that the stemmer misses, such as "refining" and "refineries".
func shareRoot(short, long meaning.Term) bool {
	return short.Weight == meaning.Plain && long.Weight == meaning.Plain && short.Band == nil &&
		len(short.Key) >= 5 && len(long.Key) <= len(short.Key)+3 && strings.HasPrefix(long.Key, short.Key)
}

// ruledOut reports whether another term already says the negated one: "married and not separated".
func ruledOut(t meaning.Term, among []meaning.Term) bool {
	return t.Rivals != 0 && !t.Who && slices.ContainsFunc(among, func(o meaning.Term) bool {
		return o.Rivals == t.Rivals && o.Polarity == meaning.Affirmed
	})
}
