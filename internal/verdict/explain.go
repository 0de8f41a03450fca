package verdict

import (
	"cmp"
	"math"
	"unicode"
	"unicode/utf8"

	"rigor/internal/quantity"
	"rigor/stat"
)

const clauseBasis = ", but it is not counted over the same stretch of time as the stated one"

// The clauses for a figure that is undated, where the newest official one is old.
const (
	clauseStaleMatch  = "; that matches, but is too old to settle a claim about now"
	clauseStaleDiffer = "; that differs, but is too old to settle a claim about now"
)

// cite opens an explanation: "Population in Kenya stood at 51,202,827 in 2019, according to the World Bank".
func cite(r row) string {
	return subjectOf(r.Series) + " stood at " + r.written() + " " + r.when() + ", " + Credit(r.Facet)
}

// subjectOf names a series' measure and place, where they have names.
func subjectOf(s *stat.Series) string {
	subject := "The figure"
	if name := s.Variable.Name; name != "" && name != s.Variable.DCID {
		subject = capitalised(name)
	}
	if place := s.Place.Name; place != "" && place != s.Place.DCID {
		subject += " in " + stat.WithArticle(place)
	}
	return subject
}

func capitalised(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

func (r row) when() string {
	if r.Facet.Basis == stat.BasisFiscalYear {
		return "in fiscal " + stat.DateWords(r.period())
	}
	return stat.ParseSpan(r.period()).Words()
}

// Credit names a facet's source for an explanation, and marks a user's own data as theirs.
func Credit(f stat.Facet) string {
	source := cmp.Or(stat.WithArticle(f.Source), "an unnamed source")
	switch {
	case f.Origin == stat.OriginImport && f.Source == "":
		source = "your imported data"
	case f.Origin == stat.OriginImport:
		source = "your imported data (" + f.Source + ")"
	}
	if f.Derivation != "" {
		return "as worked out from " + source
	}
	return "according to " + source
}

func clauseFor(c Comparison) string {
	switch c.Reason {
	case stat.ReasonAgrees:
		return "; the stated figure agrees"
	case stat.ReasonClose:
		if c.WithinMargin {
			return ", but it may have been revised since, and the stated figure is near enough to be a later estimate"
		}
		return "; the stated figure is slightly off, but too near to call wrong"
	case stat.ReasonSign:
		return "; the stated figure has the sign reversed"
	case stat.ReasonScale:
		size := " times too large"
		if c.Power < 0 {
			size = " times too small"
		}
		return "; the stated figure is " + quantity.Unit{}.Format(math.Pow(10, math.Abs(float64(c.Power)))) + size
	case stat.ReasonNotComparable:
		return ", but " + c.Doubt
	default:
	}
	switch {
	case c.factor < 0 || c.Value < 0 || c.band.high <= 0: // "Too high" is unclear of a fall or a deficit.
		return "; the stated figure differs"
	case c.Value <= c.band.low:
		return "; the stated figure is too high"
	}
	return "; the stated figure is too low"
}

func noData(q stat.Query) string {
	if len(q.Variables) == 0 || len(q.Places) == 0 {
		return "The sources hold no figure for this measure and place."
	}
	return "The sources hold no figure for “" + q.Variables[0].Name + "” in " + stat.WithArticle(q.Places[0].Name) + "."
}
