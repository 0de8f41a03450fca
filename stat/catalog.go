// Package stat holds the nouns that the rest of rigor shares. It imports nothing of rigor's.
package stat

import "strings"

// OwnPrefix starts the DCIDs that an import makes up, which no service can know.
const OwnPrefix = "own/"

// IsOwn reports whether an import made the DCID up.
func IsOwn(dcid string) bool { return strings.HasPrefix(dcid, OwnPrefix) }

// A Ref names a variable or a place.
type Ref struct {
	DCID string `json:"dcid"`
	Name string `json:"name"`
}

// A Variable is one catalogue entry. Only DCID is always present.
type Variable struct {
	DCID        string `json:"dcid"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// Sentences are other ways to name exactly this measure.
	Sentences []string `json:"sentences,omitempty"`

	PopulationType   string            `json:"populationType,omitempty"`
	MeasuredProperty string            `json:"measuredProperty,omitempty"`
	StatType         string            `json:"statType,omitempty"`
	Qualifier        string            `json:"measurementQualifier,omitempty"`
	Denominator      string            `json:"measurementDenominator,omitempty"`
	Constraints      map[string]string `json:"constraints,omitempty"`

	// Unit stands in where a facet names none.
	Unit string `json:"unit,omitempty"`
	// NoPerCapita forbids dividing by a population. Its absence does not allow it.
	NoPerCapita bool `json:"noPerCapita,omitempty"`
	// PerCapitaDenominator is the population to divide by, where that is not everyone.
	PerCapitaDenominator string `json:"perCapitaDenominator,omitempty"`
}

// Ref names the variable, by its DCID where it has no words.
func (v Variable) Ref() Ref {
	switch {
	case v.Name != "":
		return Ref{v.DCID, v.Name}
	case len(v.Sentences) > 0:
		return Ref{v.DCID, v.Sentences[0]}
	}
	return Ref{v.DCID, v.DCID}
}

// A Place is one gazetteer entry. Only DCID is always present.
type Place struct {
	DCID string `json:"dcid"`
	Name string `json:"name,omitempty"`
	// Types are Data Commons types, the main one first.
	Types []string `json:"types,omitempty"`
	// Parents holds every known ancestor, not only the direct one.
	Parents []string `json:"parents,omitempty"`
	// Population ranks namesakes. It is undated, so it is never evidence.
	Population int64 `json:"population,omitempty"`

	Aliases []string `json:"aliases,omitempty"`
	// Abbreviations are codes such as "IL" or "UK", which may also be ordinary words.
	Abbreviations []string `json:"abbreviations,omitempty"`
	// Demonyms name the place's people or describe its things: "Texans", "Kenyan".
	Demonyms []string `json:"demonyms,omitempty"`
}

// Ref names the place, by its DCID where it has no name.
func (p Place) Ref() Ref {
	if p.Name == "" {
		return Ref{p.DCID, p.DCID}
	}
	return Ref{p.DCID, p.Name}
}

// A Topic is a broad subject, or a family of variables that can be ranked against each other.
type Topic struct {
	DCID      string   `json:"dcid"`
	Name      string   `json:"name,omitempty"`
	Sentences []string `json:"sentences,omitempty"`
	// Members are variables or further topics, the most telling first.
	Members []string `json:"members,omitempty"`
	// Peers says that the members share a unit and a base.
	Peers bool `json:"peers,omitempty"`
}
