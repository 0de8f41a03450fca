package rerank

import (
	"slices"

	"rigor/index/varsearch/meaning"
)

// compareForms sets a count against a rate, a total against a figure per head, and so on.
func (c *comparison) compareForms() {
	asked, given := c.question.Form, c.profile.Form
	switch {
	case given == meaning.PerHead && asked != meaning.PerHead && c.isAmountPerHead():
		c.mismatch("is per person, not a total")
	case asked.Relative() && given.Relative():
		if asked != given && (asked == meaning.PerHead || asked == meaning.Share && given == meaning.PerHead) {
			c.differ(OtherRatio, "ratio")
		}
	case asked.Relative():
		if asked == meaning.Share || !c.isMean() {
			c.mismatch("is not a rate or a share")
		}
	case given.Relative():
		c.addsBase()
	case asked == meaning.Pace && given == meaning.Count:
		c.mismatch("is a count, not a rate")
	case c.question.LeansRate && asked == meaning.Open:
		c.differ(AgainstLeaning, "total")
	}
	switch {
	case given == meaning.Count && (c.question.Quantity && asked < meaning.Count || asked == meaning.Amount && c.question.Subject == meaning.Person):
		c.mismatch("is a count, not an amount")
	case asked == meaning.Count && c.question.Subject != "" && c.wording.Quantity && given != meaning.Count:
		c.mismatch("is an amount, not a count")
	}
}

// compareSubjects tells the farms that keep cows from the cows on farms, and households from those who live in them.
func (c *comparison) compareSubjects() {
	asked, given := c.question.Subject, c.profile.Subject
	mentions := func(key string) bool { return likeness(meaning.Term{Key: key}, c.question.Terms) == meaning.Same }
	switch {
	case asked == given, c.question.Quantity, c.wording.Quantity, c.question.Form.Relative(), mentions(meaning.Mean), mentions(meaning.Median):
	case given == "school" && asked != meaning.Person && likeness(meaning.Term{Key: asked}, c.profile.Terms) == meaning.Same:
	case isHome(asked) && isHome(given):
		if asked == "dwelling" || given == "dwelling" {
			c.differ(OtherSubject, "subject")
		}
	case asked == "":
		switch {
		case given == meaning.Person, c.profile.Form != meaning.Count:
		case mentions(given):
			c.mismatch("counts something else")
		case c.question.Form != meaning.Count && !isHome(given):
			c.differ(OtherSubject, "subject")
		}
	case given != "" && c.profile.Form == meaning.Count,
		asked != meaning.Person && c.question.Form == meaning.Count:
		c.mismatch("counts something else")
	case asked != meaning.Person:
		c.differ(OtherSubject, "subject")
	}
}

func isHome(subject string) bool {
	return subject == "household" || subject == "householder" || subject == "family" || subject == "dwelling"
}

// addsBase weighs a variable that is divided by something against a question that names no base.
func (c *comparison) addsBase() {
	perHead, stated := c.profile.Form == meaning.PerHead, c.wording.Form.Relative()
	switch asked := c.question.Form; {
	case asked == meaning.Count:
		c.mismatch("is a rate or a share, not a count")
	case asked == meaning.Pace && !perHead, c.question.LeansRate:
	case perHead && likeness(meaning.Term{Key: meaning.Mean}, c.question.Terms) == meaning.Same:
		c.differ(OtherRatio, "ratio")
	case perHead && (stated || asked == meaning.Amount || c.question.Total):
		c.mismatch("is per person, not a total")
	case perHead:
		c.differ(AddsPerHead, "per head")
	case asked == meaning.Amount && stated:
		c.mismatch("is a rate or a share, not an amount")
	case c.question.Subject == "" && !c.question.Quantity, slices.ContainsFunc(c.question.Terms, func(t meaning.Term) bool { return t.Condition }):
		c.differ(AddsPrevalence, "share")
	default:
		c.differ(AddsShare, "share")
	}
}

// addsStatistic weighs a mean or a median that the question did not ask for.
func (c *comparison) addsStatistic(t meaning.Term) {
	asked := c.question.Form
	switch {
	case t.Key == meaning.Mean && asked.Relative():
		c.Features[ExtraLight]++
	case asked == meaning.Count, asked.Relative(), c.question.Total, hasRival(t, c.question.Terms):
		c.conflict(&c.Adds, t)
	case t.Key == meaning.Mean && slices.ContainsFunc(c.wording.Terms, func(t meaning.Term) bool { return t.Quantity }):
		c.differ(AddsOtherAverage, "+mean")
	default:
		c.differ(AddsUsualAverage, "+"+t.Key)
	}
}

// isMean reports whether the variable is a mean, which "per household" or "per person" may ask for.
func (c *comparison) isMean() bool {
	return slices.ContainsFunc(c.wording.Terms, func(t meaning.Term) bool { return t.Key == meaning.Mean })
}

// isAmountPerHead reports whether the wording divides money or the like by people, which no "rate" or "growth" asks for.
func (c *comparison) isAmountPerHead() bool {
	return c.wording.Form == meaning.PerHead && likeness(meaning.Term{Key: meaning.Mean}, c.question.Terms) == meaning.Unlike &&
		slices.ContainsFunc(c.wording.Terms, func(t meaning.Term) bool { return t.Quantity })
}

func (c *comparison) mismatch(how string) {
	c.Mismatch = how
	c.differ(Conflicts, "!form")
}
