package quantity

import (
	"math"
	"strconv"
	"strings"
)

// maxDigits is past any statistic. A longer run is an identifier.
const maxDigits = 24

// A numeral is a number without its sign or unit: digits × 10^exponent.
type numeral struct {
	digits   string
	exponent int
	// decimals counts the digits after the decimal mark.
	decimals int
	// group and point are the separators as written; either may be empty.
	group, point string
	indian       bool
	inWords      bool
}

func (n numeral) value() float64 {
	v, _ := strconv.ParseFloat(n.digits+"e"+strconv.Itoa(n.exponent), 64)
	return v
}

func (n numeral) step() float64 { return math.Pow10(n.exponent) }

// rounding is the worth of the last digit before a whole number's trailing zeros, or 0.
func (n numeral) rounding() float64 {
	zeros := len(n.digits) - len(strings.TrimRight(n.digits, "0"))
	if n.decimals > 0 || zeros == 0 || zeros == len(n.digits) {
		return 0
	}
	return math.Pow10(n.exponent + zeros)
}

// plain reports whether the numeral is only a run of digits.
func (n numeral) plain() bool { return !n.inWords && n.exponent == 0 && n.group == "" && n.point == "" }

// numeralAt reads digits or number words, and returns the index after them: i where there are none.
func (s *scanner) numeralAt(i int) (numeral, int) {
	switch t := s.at(i); {
	case t.kind == kindDigits:
		return s.powerOfTen(s.digitsAt(i))
	case t.text == "." && s.at(i+1).kind == kindDigits && s.touches(i+1) && (!s.touches(i) || s.at(i-1).text == "$"):
		digits := s.at(i + 1).text
		return numeral{digits: digits, exponent: -len(digits), decimals: len(digits), point: "."}, i + 2
	}
	return s.wordsAt(i)
}

// digitsAt reads groups of thousands and then a decimal part. A lone mark before three digits
// is read as English has it: "1,234" is whole and "1.234" is not.
func (s *scanner) digitsAt(i int) (numeral, int) {
	n := numeral{digits: s.at(i).text}
	end := s.groups(&n, i)
	mark, fraction := s.separatorAt(end)
	if (mark != "." && mark != "," && mark != "·") || mark == n.group {
		return n, end
	}
	digits := s.at(fraction).text
	if next, _ := s.separatorAt(fraction + 1); mark == "," && n.group == "" {
		// "1,2,3" and "2019,2020" are lists.
		previous, _ := s.separatorAt(i - 1)
		if next == "," || previous == "," && s.at(i-2).kind == kindDigits || len(digits) > 2 && len(n.digits) > 3 {
			return n, end
		}
	}
	n.digits, n.point, n.decimals, n.exponent = n.digits+digits, mark, len(digits), -len(digits)
	return n, fraction + 1
}

// groups adds the groups of thousands that follow token i, and returns the index after them.
func (s *scanner) groups(n *numeral, i int) int {
	if len(n.digits) > 3 || n.digits[0] == '0' {
		return i + 1
	}
	mark, _ := s.separatorAt(i + 1)
	if mark == "" || mark == "·" || mark == " " && s.words.label.precedes(s.tokens, i) {
		return i + 1
	}
	read, end, count := *n, i+1, 0
	for at := end; len(read.digits) <= maxDigits; {
		next, group := s.separatorAt(at)
		size := len(s.at(group).text)
		pair := size == 2 && mark == "," && count == 0 && len(s.at(i).text) < 3
		if next != mark || size != 3 && !pair {
			break
		}
		read.digits, read.group, read.indian, at = read.digits+s.at(group).text, mark, read.indian || pair, group+1
		if !pair {
			count++
			if after, _ := s.separatorAt(at); mark != "." || count > 1 || after == "," {
				*n, end = read, at
			}
		}
	}
	return end
}

// separatorAt returns what parts the token before i from the next run of digits, and that run's index.
func (s *scanner) separatorAt(i int) (mark string, digits int) {
	t := s.at(i)
	switch {
	case t.kind == kindDigits && i > 0:
		switch gap := s.text[s.at(i-1).end:t.start]; gap {
		case " ", "\u00a0", "\u2009", "\u202f", "\u2007":
			return gap, i
		}
	case s.at(i+1).kind == kindDigits && s.touches(i) && s.touches(i+1):
		switch t.text {
		case ",", ".", "'", "’", "·":
			return t.text, i + 1
		}
	}
	return "", i
}

// powerOfTen reads scientific notation: "1.4e9", "1.4e+09", "1.4 × 10^9".
func (s *scanner) powerOfTen(n numeral, i int) (numeral, int) {
	var power string
	end := i
	switch t := s.at(i); {
	case t.text == "e" && s.touches(i) && s.touches(i+2) && (s.at(i+1).text == "+" || s.at(i+1).text == "-"):
		power, end = s.at(i+1).text+s.at(i+2).text, i+3
	case strings.HasPrefix(t.text, "e") && s.touches(i):
		power, end = t.text[1:], i+1
	case (t.text == "×" || t.text == "x") && s.at(i+1).text == "10" && s.at(i+2).text == "^":
		power, end = s.at(i+3).text, i+4
	}
	if end == i {
		return n, i
	}
	p, err := strconv.Atoi(power)
	if err != nil || p < -maxDigits || p > maxDigits {
		return n, i
	}
	n.exponent += p
	return n, end
}

// wordsAt reads "thirty-nine", "two hundred and five", "a million", "one point four" and
// "two million three hundred thousand". It leaves a last scale word for the caller.
func (s *scanner) wordsAt(i int) (numeral, int) {
	value, end := s.hundredsAt(i)
	if end == i {
		return numeral{}, i
	}
	total, power, ceiling := 0, 0, 13
	for {
		p, n := s.words.scale.number(s.tokens, end)
		start := end + n
		if s.at(start).text == "and" && p == 3 {
			start++
		}
		rest, next := s.hundredsAt(start)
		following, _ := s.words.scale.number(s.tokens, next)
		if n == 0 || p >= ceiling || next == start || following >= p || s.at(start).text == "a" {
			break
		}
		total, value, end, power, ceiling = total+value*int(math.Pow10(p)), rest, next, following, p
	}
	n := numeral{digits: strconv.Itoa(total/int(math.Pow10(power)) + value), inWords: true}
	if s.at(end).text == "point" {
		for at := end + 1; n.decimals < maxDigits; at++ {
			digit, length := s.words.number.number(s.tokens, at)
			if length != 1 || digit > 9 {
				break
			}
			n.digits, n.decimals, n.exponent, end = n.digits+strconv.Itoa(digit), n.decimals+1, n.exponent-1, at+1
		}
	}
	return n, end
}

func (s *scanner) hundredsAt(i int) (value, end int) {
	value, end = s.tensAt(i)
	if end == i && s.at(i).text == "a" && s.words.scale.starts(s.tokens, i+1) {
		value, end = 1, i+1
	}
	if end == i || s.at(end).text != "hundred" {
		return value, end
	}
	value, end = value*100, end+1
	start := end
	if s.at(start).text == "and" {
		start++
	}
	if rest, next := s.tensAt(start); next > start && s.at(next).text != "hundred" {
		return value + rest, next
	}
	return value, end
}

func (s *scanner) tensAt(i int) (value, end int) {
	value, n := s.words.number.number(s.tokens, i)
	if value >= 20 && value%10 == 0 {
		if ones, length := s.words.number.number(s.tokens, i+n); length == 1 && 0 < ones && ones < 10 {
			return value + ones, i + n + 1
		}
	}
	return value, i + n
}
