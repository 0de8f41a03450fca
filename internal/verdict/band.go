package verdict

import (
	"math"

	"rigor/internal/quantity"
	"rigor/stat"
)

// nearReach is the most that "nearly" and "just over" stretch, as a share of the figure.
const nearReach = 0.1

// A band holds the official values, in the stated unit, that agree with a figure.
type band struct {
	low, high float64
	// excluded is the bound of "more than" or "less than", which does not itself agree; else NaN.
	excluded float64
	// slack is how far outside the band a value is still close.
	slack float64
}

func (b band) holds(v float64) bool { return b.low <= v && v <= b.high && v != b.excluded }

// reaches reports whether any value from low to high is within extra of the band.
func (b band) reaches(low, high, extra float64) bool {
	return quantity.Plus(b.low, -extra) <= high && low <= quantity.Plus(b.high, extra)
}

// bandOf works in decimals, so that a value on the very edge agrees.
func bandOf(s stat.Stated, t stat.Tolerances) band {
	value, size := *s.Value, math.Abs(*s.Value)
	b := band{low: math.Inf(-1), high: math.Inf(1), excluded: math.NaN(), slack: quantity.Times(size, t.Close)}
	revision := quantity.Times(size, t.Revision)
	reach := quantity.Plus(rounding(s, t), revision)
	if s.Low == nil && s.High == nil {
		if s.Hedge == stat.HedgeAbout {
			reach = max(reach, quantity.Times(size, t.About))
		}
		b.low, b.high = quantity.Plus(value, -reach), quantity.Plus(value, reach)
		return b
	}

	// A bound is not rounded: a value on its wrong side is at best close.
	b.slack = quantity.Plus(b.slack, revision)
	switch s.Hedge {
	case stat.HedgeNearly, stat.HedgeJustUnder, stat.HedgeJustOver:
		reach = max(reach, quantity.Times(size, t.About), min(max(s.Step, s.Rounding), quantity.Times(size, nearReach)))
		b.low, b.high = quantity.Plus(value, -reach), quantity.Plus(value, reach)
	case stat.HedgeOver, stat.HedgeUnder:
		b.excluded = value
	default:
	}
	switch s.Direction { // "Rose by less than 1%" still says that it rose.
	case stat.DirectionFall:
		b.high = min(b.high, 0)
	case stat.DirectionRise, stat.DirectionDeficit:
		b.low = max(b.low, min(0, value))
	}
	if s.Low != nil {
		b.low = *s.Low
	}
	if s.High != nil {
		b.high = *s.High
	}
	return b
}

// rounding is how far the writer may have rounded: half of the last written digit.
func rounding(s stat.Stated, t stat.Tolerances) float64 {
	size, half := math.Abs(*s.Value), s.Step/2
	if s.Unit == "%" || s.Unit == "pp" || size == 0 && s.Step < 1 {
		return half
	}
	return max(
		min(half, quantity.Times(size, t.HalfDigitCap)),
		min(s.Rounding/2, quantity.Times(size, t.TrailingZeroCap)),
	)
}

// isPoint reports whether the figure names one value, give or take, rather than a bound or a range.
func isPoint(s stat.Stated) bool {
	switch s.Hedge {
	case "", stat.HedgeAbout, stat.HedgeNearly, stat.HedgeJustOver, stat.HedgeJustUnder:
		return true
	default:
		return false
	}
}
