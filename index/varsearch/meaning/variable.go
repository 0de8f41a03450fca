package meaning

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// A Profile is all that is known of what a variable measures.
type Profile struct {
	// Wordings are readings of the name, of each sentence and, where it is made of words, of the DCID.
	Wordings []Reading
	// Written holds the terms of the first name or sentence, and Spelled those of the DCID or the definition.
	Written, Spelled Terms
	// Terms holds every term of the above, once.
	Terms Terms
	Form  Form
	// Subject is what is counted, as in a Reading.
	Subject string
}

// Describe reads a variable.
func Describe(v stat.Variable) *Profile {
	spelled := readIdentifier(v)
	p := &Profile{Spelled: spelled.Terms, Subject: spelled.Subject}
	for _, text := range writtenTexts(v) {
		if r := Read(text, nil); len(r.Terms) > 0 && !misdescribes(r, spelled) {
			p.Wordings = append(p.Wordings, r)
		}
	}
	if len(p.Wordings) > 0 {
		p.Written = p.Wordings[0].Terms
	}
	if len(spelled.Terms) > 0 && (len(p.Wordings) == 0 || spellsAll(v)) {
		p.Wordings = append(p.Wordings, spelled)
	}
	for _, r := range p.Wordings {
		p.Subject = cmp.Or(p.Subject, r.Subject)
		for _, t := range r.Terms {
			if !p.Terms.Any(t.repeats) {
				p.Terms = append(p.Terms, t)
			}
		}
	}
	p.Form = p.form(v, spelled.Form)
	return p
}

// form weighs all the evidence, since one wording may say only "infant mortality" of a rate.
func (p *Profile) form(v stat.Variable, form Form) Form {
	leansRate := false
	for _, r := range p.Wordings {
		leansRate = leansRate || r.LeansRate
		if r.Form != PerHead || !r.Terms.Has(Median) { // A median per person divides nothing.
			form = max(form, r.Form)
		}
	}
	switch {
	case v.Unit == "Percent" && (!form.Relative() || strings.HasPrefix(v.DCID, "Count_Person")):
		return Share
	case form == Pace, form == Open && leansRate:
		return Rate
	case form == Open && theLexicon().sense(p.Subject).Thing:
		return Count
	}
	return form
}

// Texts lists the ways to name a variable in words, for an encoder.
func Texts(v stat.Variable) []string {
	if texts := writtenTexts(v); len(texts) > 0 {
		return texts
	}
	var words []string
	for _, it := range split(identifierWords(v), true) {
		if it.text != "" {
			words = append(words, it.key)
		}
	}
	if len(words) == 0 {
		return nil
	}
	return []string{strings.Join(words, " ")}
}

func writtenTexts(v stat.Variable) []string {
	var texts []string
	for _, text := range append([]string{v.Name}, v.Sentences...) {
		if text != "" && text != v.DCID && !slices.ContainsFunc(texts, func(seen string) bool { return strings.EqualFold(seen, text) }) {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 && v.Description != "" {
		return []string{v.Description}
	}
	return texts
}

// misdescribes reports whether a sentence gives people a trait that their DCID lacks, as some published ones do.
func misdescribes(sentence, spelled Reading) bool {
	return spelled.Form == Count && spelled.Terms.Has(Person) && sentence.Terms.Any(func(t Term) bool {
		return t.Who && !spelled.Terms.Any(func(o Term) bool { return o.Key == t.Key })
	})
}
