package verdict

import (
	"cmp"
	"math"

	"rigor/internal/quantity"
	"rigor/stat"
)

const clauseBasis = ", but it is not counted over the same stretch of time as the stated one"

// cite opens every explanation: "The figure for Kenya in 2019 is 51,202,827, according to World Bank".
func cite(r row) string {
	subject, when := "The figure for ", spoken(r.period())
	if r.Facet.Basis == stat.BasisFiscalYear {
		when = "fiscal " + when
	}
	if place := r.Place.Name; place != "" && place != r.Place.DCID {
		subject += place + " in "
		if stat.GrainOf(r.period()) == stat.Daily {
			subject = "The figure for " + place + " on "
		}
	}
	return subject + when + " is " + r.unit.Format(r.Point.Value) + ", " + Credit(r.Facet)
}

// Credit names a facet's source for an explanation, and marks a user's own data as theirs.
func Credit(f stat.Facet) string {
	source := cmp.Or(f.Source, "an unnamed source")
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
		return ", which agrees with the stated figure"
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
		return ", which differs from the stated figure"
	case c.Value <= c.band.low:
		return "; the stated figure is too high"
	}
	return "; the stated figure is too low"
}

func noData(q stat.Query) string {
	if len(q.Variables) == 0 || len(q.Places) == 0 {
		return "The sources hold no figure for this measure and place."
	}
	return "The sources hold no figure for “" + q.Variables[0].Name + "” in " + q.Places[0].Name + "."
}
