package rerank

import "rigor/index/varsearch/meaning"

// compareForms sets a count against a rate, a total against a figure per head, and so on.
func (c *comparison) compareForms() {
	asked, given := c.question.Form, c.profile.Form
	switch {
	case given == meaning.PerHead && asked != meaning.PerHead && c.isAmountPerHead():
		c.mismatch("is per person, not a total")
	case asked == meaning.PerHead && given.Relative() && given != asked && !c.dividesByPeople():
		c.mismatch("is not per person")
	case c.hasOtherBase():
		c.mismatch("is not a share of the population")
	case asked.Relative() && given.Relative():
		if asked != given && (asked == meaning.PerHead || asked == meaning.Share && given == meaning.PerHead) {
			c.differ(OtherRatio, "ratio")
		}
	case asked.Relative():
		if asked == meaning.Share || !c.wording.Terms.Has(meaning.Mean) { // "Per household" may ask for a mean.
			c.mismatch("is not a rate or a share")
		}
	case given.Relative():
		c.addsBase()
	case asked == meaning.Pace && given == meaning.Count:
		c.mismatch("is a count, not a rate")
	case c.question.LeansRate && asked == meaning.Open:
		c.differ(AgainstLeaning, "total")
	}
}

// compareCounts tells a count of people or things from an amount that they have.
func (c *comparison) compareCounts() {
	q, subject := c.question, c.profile.Subject
	counts := c.profile.Form == meaning.Count
	measures := c.profile.Form == meaning.Amount || !counts && c.wording.Quantity
	otherThing := subject != "" && subject != meaning.Person && subject != q.Subject
	switch {
	case counts && q.Quantity && q.Form < meaning.Count, counts && q.Form == meaning.Amount && (q.Subject == meaning.Person || otherThing):
		c.mismatch("is a count, not an amount")
	case measures && q.Form == meaning.Count && q.Subject != "", measures && q.Subject != meaning.Person && c.listsOwners():
		c.mismatch("is an amount, not a count")
	}
}

// addsBase weighs a variable that is divided by something against a question that names no base.
func (c *comparison) addsBase() {
	perHead, stated := c.profile.Form == meaning.PerHead, c.wording.Form.Relative()
	switch asked := c.question.Form; {
	case asked == meaning.Count:
		c.mismatch("is a rate or a share, not a count")
	case asked == meaning.Pace && !perHead, c.question.LeansRate:
	case perHead && c.question.Terms.Has(meaning.Mean):
		c.differ(OtherRatio, "ratio")
	case perHead && (stated || asked == meaning.Amount || c.question.Total):
		c.mismatch("is per person, not a total")
	case perHead:
		c.differ(AddsPerHead, "per head")
	case (asked == meaning.Amount || c.question.Quantity) && stated:
		c.mismatch("is a rate or a share, not an amount")
	case c.question.Subject == "" && !c.question.Quantity, c.question.Terms.Any(func(t meaning.Term) bool { return t.Condition }):
		c.differ(AddsPrevalence, "share")
	default:
		c.differ(AddsShare, "share")
	}
}

// addsAverage weighs a mean or a median that the question did not ask for.
func (c *comparison) addsAverage(t meaning.Term) {
	asked := c.question.Form
	switch {
	case t.Key == meaning.Mean && asked.Relative():
		c.Features[ExtraLight]++
	case asked == meaning.Count, asked.Relative(), c.question.Total, c.question.Terms.HasRival(t), c.listsOwners():
		c.conflict(&c.Adds, t)
	case t.Key == meaning.Mean && c.wording.Terms.Any(isQuantity):
		c.differ(AddsOtherAverage, t.Key)
	default:
		c.differ(AddsUsualAverage, t.Key)
	}
}

// listsOwners reports whether the question is about those who have something, not how much: "families on welfare".
func (c *comparison) listsOwners() bool {
	q := c.question
	return q.Subject != "" && q.Form == meaning.Open && !q.Terms.Any(func(t meaning.Term) bool { return t.Verb || t.IsAverage() || t.Key == "age" })
}

// isAmountPerHead reports whether the wording divides money or the like by people, which no "rate" or "growth" asks for.
func (c *comparison) isAmountPerHead() bool {
	return c.wording.Form == meaning.PerHead && !c.question.Terms.Has(meaning.Mean) && c.wording.Terms.Any(isQuantity)
}

// dividesByPeople reports whether a rate or a share may be one of all people, as far as its words say.
func (c *comparison) dividesByPeople() bool {
	return !c.profile.Terms.Any(func(t meaning.Term) bool { return t.Base && t.Weight != meaning.Light && !t.Who && !t.Universe() })
}

// hasOtherBase reports whether the question takes a share of people, and the variable one of workers or the like.
func (c *comparison) hasOtherBase() bool {
	asked := c.question.Terms
	inBase := func(key string) bool { return asked.Any(func(t meaning.Term) bool { return t.Key == key && t.Base }) }
	return inBase(meaning.Person) && c.profile.Terms.Any(func(t meaning.Term) bool {
		people := t.Who || t.Key == meaning.Child || t.Key == meaning.Infant
		return t.Base && t.Weight == meaning.Decisive && !people && !t.Optional() && !asked.Imply(t) && !inBase(t.Key)
	})
}

func isQuantity(t meaning.Term) bool { return t.Quantity }

// mismatch rules out another kind of figure, unless the question is the variable's own wording.
func (c *comparison) mismatch(how string) {
	if c.question.Form == c.wording.Form && c.question.Literal(c.wording) == 1 {
		return
	}
	c.Mismatch = how
	c.differ(Conflicts, how)
}
