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
	case asked == given, given == "school" && asked != meaning.Person && c.profile.Terms.Has(asked):
	case isHome(asked) && isHome(given):
		if asked == "dwelling" || given == "dwelling" {
			c.differ(OtherSubject, countsOther)
		}
	case asked == "":
		if counts && given != meaning.Person {
			c.countsThingUnasked(given)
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

// countsPeopleForAmount reports whether the question is about people, and the variable about money, energy or the like.
func (c *comparison) countsPeopleForAmount() bool {
	q := c.question
	return q.Subject == meaning.Person && q.Form != meaning.Amount && !q.Terms.Any(isQuantity) && c.profile.Terms.Any(isQuantity)
}

func isHome(subject string) bool {
	return subject == "household" || subject == "householder" || subject == "family" || subject == "dwelling"
}
