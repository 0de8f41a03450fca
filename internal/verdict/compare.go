package verdict

import (
	"math"

	"rigor/internal/quantity"
	"rigor/stat"
)

// beyondRevision is the ratio that no revision of a level explains, whatever its margin.
const beyondRevision = 5

// Official is one official value.
type Official struct {
	Value float64
	// Unit must have Change set for a stated rise or fall to be compared with it.
	Unit quantity.Unit
	// Margin is how far revisions may have moved the value, in its unit.
	Margin float64
}

// OfficialOf takes a value of a facet, with the facet's margin.
func OfficialOf(value float64, facet stat.Facet, unit quantity.Unit) Official {
	return Official{value, unit, max(quantity.Times(math.Abs(value), facet.Margin), facet.MarginFloor)}
}

// A Comparison is what one official value says of a stated figure.
type Comparison struct {
	// Reason is agrees, close, differs, sign, scale or not_comparable.
	Reason stat.Reason
	// Value is the official value in the stated unit, where Converted is set.
	Value     float64
	Converted bool
	// Doubt is a clause that says why the two are not comparable.
	Doubt string
	// Power is the slip of scale: the stated figure is 10^Power times the official one.
	Power int
	// WithinMargin says that the figure is close only because the official one may have been revised.
	WithinMargin bool

	factor float64
	band   band
	// slack is how far outside the band a value is close, margin included.
	slack float64
}

// Compare sets a stated figure against one official value.
func Compare(s stat.Stated, o Official, t stat.Tolerances) Comparison {
	if s.Value == nil {
		return Comparison{Reason: stat.ReasonNotComparable, Doubt: "the stated figure could not be read"}
	}
	f := fitOf(s, o)
	c := Comparison{Reason: stat.ReasonNotComparable, Doubt: f.doubt}
	if f.factor == 0 || math.IsNaN(o.Value) {
		return c
	}
	c.factor, c.band = f.factor, bandOf(s, t)
	c.Value, c.Converted, c.slack = quantity.Times(o.Value, f.factor), true, c.band.slack
	apart := times(*s.Value, c.Value)
	if apart < beyondRevision || o.Unit.Change || o.Unit.Balance {
		c.slack = max(c.slack, quantity.Times(o.Margin, math.Abs(f.factor)))
	}
	switch {
	case c.band.holds(c.Value):
		c.Reason, c.Doubt = stat.ReasonAgrees, ""
	case f.doubt != "" && (f.unless == 0 || apart < f.unless):
		c.Converted = false
	case c.band.reaches(c.Value, c.Value, c.slack):
		c.Reason, c.WithinMargin = stat.ReasonClose, !c.band.reaches(c.Value, c.Value, c.band.slack)
	default:
		c.Reason, c.Power = c.slip(s)
		c.Doubt = ""
	}
	return c
}

// slip names a reversed sign or a misplaced power of ten, where undoing it mends the figure.
func (c Comparison) slip(s stat.Stated) (reason stat.Reason, power int) {
	if !isPoint(s) || c.Value == 0 || *s.Value == 0 {
		return stat.ReasonDiffers, 0
	}
	if c.band.reaches(-c.Value, -c.Value, c.band.slack) {
		return stat.ReasonSign, 0
	}
	power = int(math.Round(math.Log10(math.Abs(*s.Value / c.Value))))
	if power != 0 && c.band.holds(quantity.Times(c.Value, math.Pow10(power))) {
		return stat.ReasonScale, power
	}
	return stat.ReasonDiffers, 0
}

// Suggest rewrites a phrase so that it agrees with an official value. It returns "" where it cannot.
func Suggest(phrase string, s stat.Stated, o Official, t stat.Tolerances) string {
	c := Compare(s, o, t)
	style, ok := quantity.StyleOf(phrase, s)
	if !ok || !c.Converted {
		return ""
	}
	return style.Reword(c.Value, func(reworded stat.Stated) bool {
		return Compare(reworded, o, t).Reason == stat.ReasonAgrees
	})
}
