package verdict

import (
	"math"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A fit says how an official figure's unit meets a stated one.
type fit struct {
	// factor turns the official value into the stated unit. It is 0 where nothing does.
	factor float64
	// doubt is why the two cannot be compared. Beside a factor it lets them agree, but not differ.
	doubt string
	// unless is the ratio between the two that no doubt explains; 0 where there is none.
	unless float64
}

const (
	// dearest is more than prices have moved between any two base years in use.
	dearest = 5
	// A plain number this many times a rate, or a sum this many times a figure per head, is a total.
	countOverRate, totalOverHead = 20, 500
	// A mass this many times a plain number was probably quoted in a larger unit.
	tonnesOverKilotonnes = 300

	doubtKind    = "the two measure different kinds of thing"
	doubtCount   = "a count cannot be set against a rate"
	doubtUnit    = "the source names no unit"
	doubtDivisor = "the two are not taken over the same base"
	doubtPrices  = "the two may not be in the same prices"
)

func fitOf(s stat.Stated, o Official) fit {
	var f fit
	if s.Unit == "" {
		f = plainFit(s, o)
	} else {
		f = unitFit(s, o)
	}
	switch {
	case s.Direction == stat.DirectionDeficit && o.Unit.Balance:
		f.factor = -f.factor
	case (s.Direction == stat.DirectionRise || s.Direction == stat.DirectionFall) && !o.Unit.Change:
		return fit{doubt: "a change cannot be set against a level"}
	}
	return f
}

// plainFit takes a number with no unit to be in the series' own, unless it looks like something else.
func plainFit(s stat.Stated, o Official) fit {
	u := o.Unit
	f := fit{factor: math.Pow10(u.Power)}
	if times(*s.Value, o.Value) < times(*s.Value, o.Value*f.factor) {
		f.factor = 1 // Quoted as published, in thousands or millions.
	}
	size, official := math.Abs(*s.Value), math.Abs(o.Value*f.factor)
	rate := u.Dimension == quantity.Ratio
	switch {
	case u.Dimension == quantity.Gini:
		return giniFit(size, official)
	case rate && size > 100 && size > countOverRate*official, rate && s.Of != "" && u.Symbol == "%":
		return fit{doubt: doubtCount}
	case rate && s.Of != "" && u.Per > 1:
		f.doubt = doubtCount
	case s.Of != "" && u.Symbol != "":
		return fit{doubt: doubtKind}
	case u.Per != 0 && size > 1e5 && size > totalOverHead*official:
		return fit{doubt: doubtCount}
	case u.Symbol == "%" && 0 < size && size < 1 && times(size*100, official) < 1.5:
		return fit{doubt: "the figure may be a proportion and not a percentage"}
	case u.Dimension == quantity.Mass && s.Step < 1000 && official > tonnesOverKilotonnes*size:
		return fit{doubt: "the figure names no unit, and may be in thousands or millions of tonnes"}
	case size < 1000 && size > 0 && official > 1e5*size && s.Of == "":
		return fit{doubt: "the figure seems to lack a scale word"}
	}
	return f
}

func giniFit(size, official float64) fit {
	switch {
	case size <= 1 && official > 1:
		return fit{factor: 0.01}
	case size > 1 && official <= 1:
		return fit{factor: 100}
	}
	return fit{factor: 1}
}

func unitFit(s stat.Stated, o Official) fit {
	stated, u := quantity.StatedUnit(s), o.Unit
	switch {
	case u.Dimension == quantity.Gini && stated.Symbol == "%":
		return giniFit(math.Abs(*s.Value), o.Value)
	case stated.Dimension == quantity.Ratio && (u.Dimension == quantity.Count || u.Dimension == quantity.Unknown && o.Value == math.Trunc(o.Value)):
		return fit{doubt: doubtCount}
	case u.Dimension == quantity.Unknown:
		return fit{factor: math.Pow10(u.Power), doubt: doubtUnit}
	case stated.Per != 0 && u.Per != 0 && stated.Of != "" && u.Of != "" && stated.Of != u.Of:
		return fit{doubt: doubtDivisor}
	case stated.Dimension == quantity.Mass && strings.HasSuffix(u.Symbol, "oe"): // "Of oil equivalent" goes unsaid.
		u.Dimension, u.Symbol = quantity.Mass, strings.TrimSuffix(u.Symbol, "oe")
	}

	var f fit
	if u.Symbol == "LCU" && stated.Dimension == quantity.Money && stated.Symbol != "USD" {
		u.Symbol, f.doubt = stated.Symbol, "the source does not name its currency"
	}
	omitted := u.Dimension != quantity.Ratio && (stated.Per == 0) != (u.Per == 0)
	if omitted { // "$2,400" may be per head without saying so, and a median income is.
		if quantity.ParseUnit(stated.PerSymbol).Dimension != quantity.Unknown {
			return fit{doubt: doubtDivisor}
		}
		if stated.Per != 0 || u.Per != 1 || quantity.ParseUnit(u.PerSymbol).Dimension == quantity.Duration {
			f.doubt = doubtDivisor
		}
		stated.Per, stated.PerSymbol = u.Per, u.PerSymbol
	}
	var ok bool
	if f.factor, ok = u.Convert(1, stated); !ok {
		return fit{doubt: mismatch(stated, u)}
	}
	switch {
	case omitted && times(*s.Value, o.Value*f.factor) > totalOverHead:
		return fit{doubt: doubtDivisor}
	case stated.Symbol == "%" && u.Per == 1:
		f.doubt = doubtKind
	case u.Dimension == quantity.Money:
		return f.inPrices(stated.Prices, u.Prices)
	}
	return f
}

func mismatch(stated, official quantity.Unit) string {
	switch {
	case stated.Dimension == quantity.Money && official.Dimension == quantity.Money && stated.PerSymbol == official.PerSymbol:
		return "the currencies differ"
	case stated.Dimension == quantity.Points || official.Dimension == quantity.Points:
		return "percentage points are not a percentage"
	case stated.Dimension == official.Dimension:
		return doubtDivisor
	}
	return doubtKind
}

// inPrices never lets a sum in constant prices contradict another, since base years differ.
func (f fit) inPrices(stated, official stat.Prices) fit {
	switch {
	case stated == stat.PricesPPP && official != stat.PricesPPP,
		stated == stat.PricesCurrent && official == stat.PricesConstant:
		return fit{doubt: "the two are not in the same prices"}
	case f.doubt == "" && (stated == stat.PricesConstant || official == stat.PricesConstant):
		f.doubt, f.unless = doubtPrices, dearest
	}
	return f
}

// times returns how many times the larger of two sizes is the smaller.
func times(a, b float64) float64 {
	a, b = math.Abs(a), math.Abs(b)
	if a == b {
		return 1
	}
	return max(a, b) / min(a, b)
}
