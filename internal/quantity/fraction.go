package quantity

import (
	"math"
	"strconv"
	"strings"
)

// fractionAt reads "a third", "two-fifths", "half", "3/4", "1 in 5" and "half a million".
func (s *scanner) fractionAt(i int) (figure, bool) {
	parts, whole, end := s.partsAt(i)
	if end == i || parts <= 0 || parts >= whole {
		return figure{}, false
	}
	f := figure{first: i, numeralAt: i, numeralEnd: end, scaleEnd: end, last: end, end: end}
	at := end
	if s.at(at).text == "of" {
		at++
	}
	if s.at(at).text == "a" || s.at(at).text == "one" {
		at++
	}
	if s.words.scale.starts(s.tokens, at) || at > end && s.percentAt(at) {
		digits := strings.TrimRight(strconv.FormatFloat(parts/whole, 'f', 2, 64)[2:], "0")
		f.numeral = numeral{digits: digits, exponent: -len(digits), decimals: len(digits), inWords: true}
		f.numeralEnd = at
		s.readSuffixes(&f)
		return f, true
	}
	f.share, f.shareStep = 100*parts/whole, shareStep(parts, whole)
	f.inWords, f.unit = s.at(i).kind == kindWord, s.words.unitOf("%")
	return f, true
}

func (s *scanner) percentAt(i int) bool {
	symbol, _ := s.words.unit.after(s.tokens, i)
	return symbol == "%" || symbol == "pp"
}

// shareStep stands in for the last written digit of a fraction, in points. "Three in ten" is
// rounded to tenths; other fractions reach about halfway to the next that a writer would choose.
func shareStep(parts, whole float64) float64 {
	share := 100 * parts / whole
	switch {
	case whole == 10 && parts > 1:
		return min(10, 0.3*share)
	case whole > 10:
		return 0.1 * share
	}
	return min(5, 0.2*share)
}

// partsAt returns a fraction's two terms and the index after it: i where there is none.
func (s *scanner) partsAt(i int) (parts, whole float64, end int) {
	if vulgar, n := s.words.vulgar.after(s.tokens, i); n > 0 {
		return float64(vulgar[0] - '0'), float64(vulgar[2] - '0'), i + n
	}
	if s.at(i).text == "half" {
		if s.words.periodHalf.precedes(s.tokens, i) || s.words.timespan.starts(s.tokens, i+1) {
			return 0, 0, i
		}
		return 1, 2, i + 1
	}
	top, next := s.numeralAt(i)
	if s.at(i).text == "a" && next == i {
		top, next = numeral{digits: "1", inWords: true}, i+1
	}
	if next == i || top.exponent != 0 || len(top.digits) > 2 {
		return 0, 0, i
	}
	if denominator, n := s.words.part.number(s.tokens, next); n > 0 && top.inWords && s.endsFraction(i, next+n) {
		return top.value(), float64(denominator), next + n
	}
	if s.at(next).text == "/" && s.touches(next) && s.at(i-1).text != "/" && s.at(next+2).text != "/" {
		if bottom, end := s.numeralAt(next + 1); bottom.plain() && len(bottom.digits) == 1 {
			return top.value(), bottom.value(), end
		}
	}
	if whole, end := s.outOfAt(next); end > next && s.at(i).text != "a" && (top.value() == 1 || whole <= 20) {
		return top.value(), whole, end
	}
	return 0, 0, i
}

// endsFraction tells "a third of voters" from "a third term" and "three quarters in a row".
func (s *scanner) endsFraction(start, end int) bool {
	next := s.at(end)
	return next.text == "of" && !s.words.timespan.starts(s.tokens, end+1) || next.kind != kindWord ||
		s.at(end-1).hyphened || s.at(start-1).text == "by" || s.words.hedge.precedes(s.tokens, start) ||
		s.words.scale.starts(s.tokens, end) || s.at(start).text == "one" ||
		s.at(end-1).text != "quarters" && s.words.stop.starts(s.tokens, end)
}

// outOfAt reads the "in 5" of "1 in 5". The "in 2019" of "7 in 2019" is a date.
func (s *scanner) outOfAt(i int) (whole float64, end int) {
	_, n := s.words.outOf.after(s.tokens, i)
	if n == 0 {
		return 0, i
	}
	if isHyphen(s.at(i+n).text) && s.touches(i+n) {
		n++
	}
	bottom, end := s.numeralAt(i + n)
	if end == i+n || bottom.decimals > 0 || n == 1 && bottom.yearLike() {
		return 0, i
	}
	power, length := s.words.scale.number(s.tokens, end)
	return bottom.value() * math.Pow10(power), end + length
}
