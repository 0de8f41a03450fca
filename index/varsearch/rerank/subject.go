package rerank

import "rigor/index/varsearch/meaning"

const countsOther = "counts something else"

// compareSubjects tells the farms that keep cows from the cows on farms, and households from those who live in them.
func (c *comparison) compareSubjects() {
	q := c.question
	if q.Quantity || c.wording.Quantity || q.Form.Relative() || q.Terms.Any(meaning.Term.IsAverage) {
		return // Nothing is counted.
	}
	asked, given := q.Subject, c.profile.Subject
	counts := c.profile.Form == meaning.Count
	switch {
	case c.countsFewOfChildren():
		c.mismatch("counts only the youngest children")
	case asked == given, given == "school" && asked != meaning.Person && c.profile.Terms.Has(asked):
	case isHome(asked) && isHome(given):
		if asked == "dwelling" || given == "dwelling" {
			c.differ(OtherSubject, countsOther)
		}
	case asked == "":
		if counts && given != meaning.Person {
			c.countsThingUnasked(given)
		} else if counts && q.Form == meaning.Open && q.Terms.Has("sector") && !q.Terms.Imply(meaning.Term{Key: meaning.Person}) {
			c.mismatch("counts its workers, which was not asked for")
		}
	case given != "" && counts, asked != meaning.Person && q.Form == meaning.Count:
		c.mismatch(countsOther)
	case asked != meaning.Person:
		c.differ(OtherSubject, countsOther)
	}
}

// countsThingUnasked weighs a count of farms or firms against a question whose head noun is something else.
func (c *comparison) countsThingUnasked(thing string) {
	switch {
	case c.question.Terms.Has(thing):
		c.mismatch(countsOther)
	case c.question.Form != meaning.Count && !isHome(thing):
		c.differ(OtherSubject, countsOther)
	}
}

// countsOtherThanPeople reports whether the question is about people, and the variable about money, energy or storms.
func (c *comparison) countsOtherThanPeople() bool {
	q, known := c.question, c.profile.Terms
	events := c.profile.Spelled.Has("event") && !known.Has("birth")
	return q.Subject == meaning.Person && q.Form != meaning.Amount && !q.Terms.Any(isQuantity) && (events || known.Any(isQuantity))
}

// countsFewOfChildren reports whether children as such are asked for, and the variable has only the youngest.
// Where more is said, as in "child mortality", those are the ones meant.
func (c *comparison) countsFewOfChildren() bool {
	asked := c.question.Terms
	return asked.Has(meaning.Child) &&
		!asked.Any(func(t meaning.Term) bool { return t.Weight != meaning.Light && !t.Who && t.Key != meaning.Child }) &&
		c.wording.Terms.Any(func(t meaning.Term) bool {
			return t.Key == meaning.AgeBand && t.Band.High < meaning.LastYearOfChildhood
		})
}

func isHome(subject string) bool {
	return subject == "household" || subject == "householder" || subject == "family" || subject == "dwelling"
}
