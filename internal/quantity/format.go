package quantity

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"rigor/stat"
)

// Format writes an official figure for readers: "1,450,935,791", "$3.57 trillion", "5.3%", "72.0 years".
func Format(value float64, facet stat.Facet, variable stat.Ref) string {
	switch facet.Unit {
	case stat.UnitTimes:
		return numeral{group: ","}.write(value, decimalsFor(value, 3)) + " times"
	case stat.UnitRank:
		return humanize.Ordinal(int(value))
	}
	return UnitOf(facet, variable).Format(value)
}

// Format writes a value that is in the unit. Counts are given in full, and large sums with a scale word.
func (u Unit) Format(value float64) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	size := Times(math.Abs(value), math.Pow10(u.Power))
	number := u.number(size)
	switch shown := english().measures[u.Symbol].shown; {
	case shown == "$" || shown == "€" || shown == "£" || shown == "¥" || shown == "₹":
		number = shown + number
	case u.Dimension == Ratio:
		number += shown
	case shown != "":
		number += " " + shown
	}
	if value < 0 {
		number = "-" + number
	}
	return number + u.denominator()
}

func (u Unit) number(size float64) string {
	var style numeral
	style.group = ","
	switch {
	case size >= 1e6 && u.Symbol != "" && u.Dimension != Ratio:
		power := namedPower(size)
		mantissa := size / math.Pow10(power)
		return style.write(mantissa, decimalsFor(max(1, mantissa), 3)) + " " + scaleWord(power)
	case size >= 1000, size == math.Trunc(size) && u.Dimension != Ratio:
		return style.write(size, 0)
	case u.Dimension == Money:
		return style.write(size, max(2, decimalsFor(size, 2)))
	case u.Symbol == "%":
		return style.write(size, max(1, decimalsFor(size, 2)))
	}
	return style.write(size, max(1, decimalsFor(size, 3)))
}

func (u Unit) denominator() string {
	if u.Per == 0 {
		return ""
	}
	var heads string
	if u.Of == "births" {
		heads = " live births"
	}
	if u.PerSymbol != perHead {
		heads = " " + cmp.Or(english().measures[u.PerSymbol].shown, u.PerSymbol)
	}
	switch {
	case u.Per != 1:
		return " per " + numeral{group: ","}.write(u.Per, 0) + heads
	case u.Dimension == Ratio:
		return "" // Per woman or per man: the variable's name says which.
	case u.PerSymbol == perHead:
		return " per person"
	}
	return " per " + singular(heads[1:])
}

// namedPower returns the power of the largest of million, billion and trillion that a size reaches once rounded.
func namedPower(size float64) int {
	return min(12, int(math.Log10(size/0.9995))/3*3)
}

func scaleWord(power int) string { return english().scale.spellings[strconv.Itoa(power)][0] }

// decimalsFor returns how many decimals show a size to so many significant digits.
func decimalsFor(size float64, significant int) int {
	if size == 0 {
		return 0
	}
	return max(0, significant-1-int(math.Floor(math.Log10(size))))
}

// write spells a size with the numeral's separators.
func (n numeral) write(size float64, decimals int) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(size, 'f', decimals, 64), ".")
	for at, width := len(whole)-3, 3; at > 0 && n.group != ""; at -= width {
		whole = whole[:at] + n.group + whole[at:]
		if n.indian {
			width = 2
		}
	}
	if fraction == "" {
		return whole
	}
	if n.group == "." {
		n.point = ","
	}
	return whole + cmp.Or(n.point, ".") + fraction
}
