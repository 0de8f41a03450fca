package quantity

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"rigor/stat"
)

// A Dimension is the kind of thing that a unit measures. units.txt names some more.
type Dimension string

// The dimensions. A count per head of something, such as "per 1,000 births", is a Ratio.
const (
	Unknown Dimension = ""
	Count   Dimension = "count"
	Ratio   Dimension = "ratio"
	Points  Dimension = "points"
	Index   Dimension = "index"
	// Gini is an index that is quoted both from 0 to 1 and from 0 to 100.
	Gini     Dimension = "gini"
	Money    Dimension = "money"
	Duration Dimension = "duration"
	Mass     Dimension = "mass"
	Energy   Dimension = "energy"
	Area     Dimension = "area"
	Length   Dimension = "length"
	Volume   Dimension = "volume"
)

// perHead is the PerSymbol of a quantity per person or birth.
const perHead = ""

// A Unit says what one of a series' or a text's numbers stands for.
type Unit struct {
	Dimension Dimension
	// Symbol is the numerator, as units.txt spells it; it is empty for a count.
	Symbol string
	// Power is the power of ten that the numbers are given in: 6 for "millions of dollars".
	Power int
	// Per is the size of the denominator, 0 without one. PerSymbol is its unit or noun, empty for people.
	Per       float64
	PerSymbol string
	// Of is "people" or "births" where the words say who is counted, or whom a rate is taken over.
	Of     string
	Prices stat.Prices
	// Change is set on a series that measures a change, such as growth or inflation.
	Change bool
	// Balance is set on a series that is negative for a deficit.
	Balance bool
}

func (x *lexicon) unitOf(symbol string) Unit {
	u := Unit{Dimension: x.measures[symbol].dimension, Symbol: symbol}
	if symbol == "intl$" {
		u.Prices = stat.PricesPPP
	}
	return u
}

// String is the spelling of stat.Stated.Unit. It leaves out Power, since stated values are multiplied out.
func (u Unit) String() string {
	if u.Per == 0 {
		return u.Symbol
	}
	per := strconv.FormatFloat(u.Per, 'f', -1, 64) + " " + u.PerSymbol
	if u.Per == 1 {
		per = singular(cmp.Or(u.PerSymbol, "person"))
	}
	return strings.TrimSpace(u.Symbol + " per " + per)
}

func singular(name string) string {
	if name == "inches" {
		return "inch"
	}
	if _, known := english().unit.byLast[strings.TrimSuffix(name[strings.LastIndex(name, " ")+1:], "s")]; known {
		return strings.TrimSuffix(name, "s")
	}
	return name
}

// StatedUnit returns the unit of a stated figure. A plain number is of Unknown dimension.
func StatedUnit(stated stat.Stated) Unit {
	u := ParseUnit(stated.Unit)
	u.Of, u.Prices = stated.Of, cmp.Or(stated.Prices, u.Prices)
	return u
}

// ParseUnit reads a unit from words, such as "constant 2010 US$", or from the spelling of stat.Stated.Unit.
func ParseUnit(words string) Unit {
	var u Unit
	if words == "" {
		return u
	}
	s := newScanner(words)
	for i := 0; i < len(s.tokens) && u.Symbol == "" && u.Per == 0; {
		start := i
		if prices, n := s.words.prices.after(s.tokens, i); n > 0 {
			u.addPrices(stat.Prices(prices))
			i += n
		} else if power, n := s.words.scale.number(s.tokens, i); n > 0 {
			u.Power, i = u.Power+power, i+n
		} else if s.words.per.starts(s.tokens, i) && !s.percentAt(i) || s.words.unit.starts(s.tokens, i) && s.at(i-1).kind != kindDigits || s.moneyAt(i) {
			i = s.qualifiersAt(&u, s.unitNameAt(&u, i))
		}
		i = max(i, start+1)
	}
	return u
}

func (s *scanner) moneyAt(i int) bool {
	symbol, _ := s.words.unit.after(s.tokens, i)
	return s.words.measures[symbol].dimension == Money
}

// addPrices lets purchasing power parity win over the other two, since it differs from them most.
func (u *Unit) addPrices(p stat.Prices) {
	if u.Prices != stat.PricesPPP && p != "" {
		u.Prices = p
	}
}

// Convert returns a value that is in u in terms of another unit. It fails where no safe conversion exists.
func (u Unit) Convert(value float64, to Unit) (float64, bool) {
	measures := english().measures
	from, onto := measures[u.Symbol], measures[to.Symbol]
	fromPer, ontoPer := measures[u.PerSymbol], measures[to.PerSymbol]
	// A month's pay is not thirty days', and "per household" is not "per person".
	fixedPer := fromPer.dimension == Duration || fromPer.dimension == Unknown
	if u.Dimension != to.Dimension || from.currency != onto.currency ||
		fromPer.dimension != ontoPer.dimension || fromPer.currency != ontoPer.currency || fixedPer && u.PerSymbol != to.PerSymbol ||
		u.Dimension != Ratio && (u.Per == 0) != (to.Per == 0) {
		return 0, false
	}
	factor := size(u, from, fromPer) / size(to, onto, ontoPer)
	// Fifteen digits drop the binary noise of the quotient, so powers of ten stay exact.
	factor, _ = strconv.ParseFloat(strconv.FormatFloat(factor, 'e', 14, 64), 64)
	return Times(value, factor), true
}

func size(u Unit, numerator, denominator measure) float64 {
	return math.Pow10(u.Power) * cmp.Or(numerator.size, 1) / (cmp.Or(u.Per, 1) * cmp.Or(denominator.size, 1))
}
