package meaning

import (
	"slices"
	"strings"
)

// dropSmallWords leaves only a mark where a preposition or a conjunction stood.
func dropSmallWords(items []item) []item {
	ratio := slices.ContainsFunc(items, func(it item) bool { return it.key == "@ratio" })
	out := items[:0]
	var before link
	for _, it := range items {
		switch last := len(out) - 1; {
		case it.key == "@example":
			return out // Examples narrow nothing.
		case it.key == "@and":
			before.apart, before.joined, before.either = true, true, it.text == "or" || it.text == "nor"
			if last > 0 && out[last].key == "@lean" {
				last--
			}
			if last >= 0 && it.text != "" {
				out[last].listed = true
			}
		case it.key == "@of" && last >= 0 && out[last].key == "@share" && slices.ContainsFunc(out[:last], isSubstantial):
			out[last].key = "@shareof" // "Exports as a share of GDP" names a base; "share of smokers" does not.
		case it.key == "@to" && ratio:
			out = append(out, item{key: "@per"})
		case it.key == "@stop", it.key == "@between", it.key == "@of", it.key == "@to", it.key == "@who", it.key == "@with":
			before = link{apart: true, clause: before.clause || it.key == "@who" || it.key == "@with", relative: it.key == "@who"}
		default:
			it.link, it.listed = before, before.joined
			before = link{}
			out = append(out, it)
		}
	}
	return out
}

func isSubstantial(it item) bool {
	return it.key[0] != '@' && it.key != Mean && it.key != Median && theLexicon().sense(it.key).Weight != Light
}

var formMarks = map[string]Form{
	"@amount": Amount, "@count": Count, "@pace": Pace, "@rate": Rate, "@ratio": Share, "@per": Rate,
	"@share": Share, "@shareof": Share, "@perhead": PerHead,
}

// termMarks are the marks that become a term when no number took them up.
var termMarks = map[string]string{
	"@under": "orlower", "@atmost": "orlower", "@orless": "orlower",
	"@over": "above", "@atleast": "orhigher", "@ormore": "orhigher", "@age": "age", "@grade": "grade",
}

// A scoper settles how far each negation and denominator reaches.
type scoper struct {
	Reading
	denial negation
	// base is the mark that opened a denominator, while that lasts.
	base *item
}

func (l *lexicon) scope(items []item) Reading {
	s := scoper{Reading: Reading{Terms: make([]Term, 0, len(items))}}
	head := s.readHead(items)
	wholeEnd := wholeEnd(items)
	for i, it := range items {
		if s.base != nil && s.base.aside && !it.aside {
			s.base = nil
		}
		if it.key[0] == '@' {
			if it.key = s.mark(items, i); it.key == "" {
				continue
			}
		}
		whole := i < wholeEnd && s.Form == Share
		s.add(it, Term{Key: it.key, Text: it.text, Band: it.bounds, Sense: l.sense(it.key), Base: s.base != nil, Whole: whole, Role: roleOf(items, i, head), Aside: it.aside, Listed: it.listed})
	}
	if s.denial.pending { // A negation with nothing after it must not vanish: "speak English not at all".
		s.Terms = append(s.Terms, Term{Key: "so", Text: s.denial.text, Sense: plainSense, Polarity: Negated})
	}
	s.Quantity = s.Quantity && s.Form != Count
	if s.Terms.Has(half) { // "Half are older and half are younger" only spells out a median.
		s.Terms = slices.DeleteFunc(s.Terms, func(t Term) bool { return slices.Contains(l.sense(half).Implies, t.Key) })
	}
	return s.Reading
}

// mark takes note of a grammatical mark, and returns the term that it stands for, if any.
func (s *scoper) mark(items []item, i int) string {
	it := &items[i]
	if s.base == nil {
		s.Form = max(s.Form, formMarks[it.key])
	}
	switch it.key {
	case "@amount":
		if s.Subject == Person && i+1 < len(items) && theLexicon().sense(items[i+1].key).Who {
			s.Form = max(s.Form, Count) // "The amount of Asian people".
		}
	case "@per", "@shareof":
		s.base = it
	case "@total":
		s.Total = true
	case "@ofpeople":
		s.Terms = append(s.Terms, Term{Key: Person, Text: it.text, Sense: theLexicon().sense(Person), Base: true})
	case "@lean":
		s.LeansRate = true
	case "@not", "@non", "@except":
		s.denial = negation{mark: it.key, text: it.text, pending: true}
	case "@industry":
		if i > 0 && !it.apart && items[i-1].key[0] != '@' {
			return "sector" // "The steel industry" only names a sector; "use by industry" picks one.
		}
		return "industrial"
	}
	return termMarks[it.key]
}

func (s *scoper) add(it item, t Term) {
	if t.Base && t.Band != nil && t.Band.isScale() {
		return
	}
	if t.Base && t.Key == Person && s.Form == Rate && !slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Base }) {
		s.Form, s.base = PerHead, nil
		return
	}
	t.Polarity = s.denial.reach(it, t.Sense)
	if t.Polarity == Negated {
		t.Text = join(s.denial.text, t.Text)
	}
	t.Aside = t.Aside || t.Polarity != Affirmed && s.denial.mark == "@except"
	if !slices.ContainsFunc(s.Terms, t.repeats) {
		s.Terms = append(s.Terms, t)
	}
}

// readHead finds what the first noun phrase measures or counts, and returns the position of its head.
func (s *scoper) readHead(items []item) (head int) {
	head = -1
	for i, it := range items {
		participle := strings.HasSuffix(it.text, "ing") || strings.HasSuffix(it.text, "ed")
		thing := s.Subject != "" && s.Subject != Person
		beforePeople := i+1 < len(items) && items[i+1].key == Person && !items[i+1].apart
		if head >= 0 && (it.apart && !it.joined || it.key == "@not" || it.bounds != nil || participle && thing && !beforePeople) {
			break
		}
		sense := theLexicon().sense(it.key)
		if it.key != Person && !sense.Thing && !isSubstantial(it) {
			continue
		}
		head = i
		switch {
		case sense.Quantity:
			s.Subject, s.Quantity = "", true
		case sense.Thing && s.Quantity && strings.HasSuffix(it.text, "ed"): // "Acres farmed".
		case sense.Thing:
			s.Subject, s.Quantity = it.key, false
		case it.key == Person || slices.Contains(sense.Implies, Person):
			s.Subject, s.Quantity = Person, false
		case !participle:
			s.Subject = ""
		}
		// A plural modifies nothing, but may own what follows: "households' income".
		endsWord := i+1 == len(items) || items[i+1].text != it.text
		if s.Subject != "" && endsWord && (it.key == Person || isPlural(it)) && !asksQuantity(items) {
			break
		}
	}
	return head
}

// asksQuantity reports whether some quantity is asked for, rather than given as in "homes worth $50,000".
func asksQuantity(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return !it.apart && theLexicon().sense(it.key).Quantity }) &&
		!slices.ContainsFunc(items, func(it item) bool { return it.key == moneyBand })
}

func roleOf(items []item, i, head int) Role {
	it := items[i]
	switch {
	case it.relative, i > 0 && !it.apart && (items[i-1].key == Person || isPlural(items[i-1])):
		return Predicate
	case i == head:
		return Head
	}
	return Modifier
}

func isPlural(it item) bool {
	ends := func(ending string) bool { return strings.HasSuffix(strings.ToLower(it.text), ending) }
	return ends("s") && !slices.ContainsFunc([]string{"ss", "us", "is", "gas"}, ends) || ends("men") || ends("children")
}

// wholeEnd returns where "who" or "with" ends the first noun phrase, or 0 if something else does.
func wholeEnd(items []item) int {
	start := slices.IndexFunc(items, func(it item) bool { return it.key[0] != '@' })
	for i := start + 1; i < len(items); i++ {
		if items[i].clause {
			return i
		}
		if items[i].apart && !items[i].joined {
			break
		}
	}
	return 0
}

// A negation falls on the next term of substance, and trails over those joined to it.
type negation struct {
	mark, text                string
	pending, passed, trailing bool
}

func (n *negation) reach(it item, sense *Sense) Polarity {
	switch {
	case n.pending && n.passed && it.joined:
		n.pending = false
	case n.pending && (sense.Weight == Light || sense.Verb):
		n.passed = true
		return Trailing
	case n.pending:
		n.pending, n.trailing = false, n.mark != "@non"
		return Negated
	case n.trailing && it.either && sense.Weight != Light:
		return Negated
	case n.trailing && !it.apart && sense.Weight != Decisive:
		return Trailing
	}
	n.trailing = false
	return Affirmed
}
