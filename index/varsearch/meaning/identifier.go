package meaning

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"rigor/stat"
)

var identifierSpellings = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for words, spellings := range rules("identifiers", "=") {
		for _, spelling := range spellings {
			pairs = append(pairs, spelling, " "+words+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

// codes matches the classification codes in a DCID, which are not quantities.
var codes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`SCC_\d+|NAICS[_\d&]+$|(NACE|dea)/.*`) })

func readIdentifier(v stat.Variable) Reading {
	r := read(split(identifierWords(v), true), nil)
	if strings.Contains(v.DCID, "FractionOf") {
		r.Form = fractionForm(v.DCID)
	}
	return r
}

// identifierWords returns what the DCID says or, where that is only a code, the definition.
func identifierWords(v stat.Variable) string {
	text := spelling(v.DCID)
	if text == "" {
		text = definitionWords(v)
	}
	return identifierSpellings().Replace(codes().ReplaceAllString(text, ""))
}

// spelling drops a DCID's namespace. After one, only a name such as "Count_Person_Female" is made of words.
func spelling(dcid string) string {
	namespace, name, found := strings.Cut(dcid, "/")
	if !found || strings.Contains(namespace, "_") {
		return dcid
	}
	if first, _, _ := strings.Cut(name, "_"); slices.Contains([]string{"Count", "Amount", "Mean", "Median", "Percent"}, first) {
		return name
	}
	return ""
}

// spellsAll reports whether identifierWords is a whole name for the variable. It is not where a code
// stands for an industry or a drug, nor where someone chose a DCID freely, outside the schema's rules.
func spellsAll(v stat.Variable) bool {
	name := spelling(v.DCID)
	code := codes().FindString(name)
	return name == "" || strings.Contains(name, "_") && unicode.IsUpper(rune(name[0])) && (code == "" || strings.HasPrefix(code, "SCC"))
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
