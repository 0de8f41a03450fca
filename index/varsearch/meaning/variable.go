package meaning

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rigor/stat"
)

// A Profile is all that is known of what a variable measures.
type Profile struct {
	// Wordings are readings of the name, of each sentence and, where it is made of words, of the DCID.
	Wordings []Reading
	// Spelled holds the terms of the DCID and the definition.
	Spelled []Term
	// Terms holds every term of the above, once.
	Terms []Term
	Form  Form
	// Subject is what is counted, as in a Reading.
	Subject string
}

// Describe reads a variable.
func Describe(v stat.Variable) *Profile {
	spelled := read(split(identifierWords(v), true), nil)
	if strings.Contains(v.DCID, "FractionOf") {
		spelled.Form = fractionForm(v.DCID)
	}
	p := &Profile{Spelled: spelled.Terms, Form: spelled.Form}
	for _, text := range writtenTexts(v) {
		if r := Read(text, nil); len(r.Terms) > 0 && !misdescribes(r, spelled) {
			p.Wordings = append(p.Wordings, r)
			if r.Form != PerHead || !slices.ContainsFunc(r.Terms, func(t Term) bool { return t.Key == Median }) {
				p.Form = max(p.Form, r.Form) // A median per person divides nothing.
			}
		}
	}
	if len(spelled.Terms) > 0 && (len(p.Wordings) == 0 || !industryCodes().MatchString(v.DCID)) {
		p.Wordings = append(p.Wordings, spelled)
	}
	if v.Unit == "Percent" && (!p.Form.Relative() || strings.HasPrefix(v.DCID, "Count_Person")) {
		p.Form = Share
	}
	if p.Form == Pace || p.Form == Open && slices.ContainsFunc(p.Wordings, func(r Reading) bool { return r.LeansRate }) {
		p.Form = Rate
	}
	p.Subject = spelled.Subject
	for _, r := range p.Wordings {
		p.Subject = cmp.Or(p.Subject, r.Subject)
		for _, t := range r.Terms {
			if !slices.ContainsFunc(p.Terms, t.repeats) {
				p.Terms = append(p.Terms, t)
			}
		}
	}
	if p.Form == Open && theLexicon().sense(p.Subject).Thing {
		p.Form = Count
	}
	return p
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

var identifierSpellings = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for words, spellings := range rules("identifiers", "=") {
		for _, spelling := range spellings {
			pairs = append(pairs, spelling, " "+words+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

var (
	// spelledOut matches a DCID that starts as the schema's do, with or without a namespace.
	spelledOut = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[a-zA-Z]+/((?:Count|Amount|Mean|Median|Percent)_.*)|([^/]+)(?:/.*)?)$`)
	})
	// industryCodes matches a DCID whose words leave out what a code says.
	industryCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`NAICS_?\d|_[^/]*/`) })
	// codes matches the classification codes in a DCID, which are not quantities.
	codes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`SCC_\d+|NAICS[_\d&]+$|NACE$|_dea$`) })
)

// identifierWords returns what the DCID says or, where that is only a code, the definition.
func identifierWords(v stat.Variable) string {
	var text string
	if parts := spelledOut().FindStringSubmatch(v.DCID); parts != nil {
		text = parts[1] + parts[2]
	}
	if namespace, _, found := strings.Cut(v.DCID, "/"); found && text == namespace && !strings.Contains(text, "_") {
		text = definitionWords(v)
	}
	return identifierSpellings().Replace(codes().ReplaceAllString(text, ""))
}

func definitionWords(v stat.Variable) string {
	if v.PopulationType == "" || strings.Contains(v.MeasuredProperty, "/") || len(writtenTexts(v)) > 0 && len(v.Constraints) == 0 {
		return ""
	}
	parts := []string{v.Qualifier, strings.TrimSuffix(strings.TrimPrefix(v.StatType, "measuredValue"), "Value"), v.MeasuredProperty, v.PopulationType}
	for _, property := range slices.Sorted(maps.Keys(v.Constraints)) {
		parts = append(parts, v.Constraints[property])
	}
	if v.Denominator != "" {
		parts = append(parts, "AsFractionOf", v.Denominator)
	}
	return strings.Join(parts, "_")
}

// fractionForm tells a share of people from a figure per head and from any other ratio.
func fractionForm(dcid string) Form {
	numerator, denominator, _ := strings.Cut(dcid, "FractionOf")
	if strings.HasPrefix(strings.TrimPrefix(denominator, "_"), "Count_Person") && !strings.HasPrefix(numerator, "Count_Person") {
		return PerHead
	}
	return Share
}

// misdescribes reports whether a sentence gives people a trait that their DCID contradicts, as some published ones do.
func misdescribes(sentence, spelled Reading) bool {
	traits := func(r, other Reading) bool {
		return slices.ContainsFunc(r.Terms, func(t Term) bool {
			return t.Who && !slices.ContainsFunc(other.Terms, func(o Term) bool { return o.Key == t.Key })
		})
	}
	countsPeople := spelled.Form == Count && slices.ContainsFunc(spelled.Terms, func(t Term) bool { return t.Key == Person })
	return countsPeople && traits(sentence, spelled)
}
