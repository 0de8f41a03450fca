package quantity

import (
	"strings"
	"unicode"
)

// A figure is one number with its sign, scale and unit. Its positions are token indexes:
//
//   - US$        3.1         trillion    USD     per person
//     ^first           ^numeralAt  ^numeralEnd ^scaleEnd ^last    ^end
type figure struct {
	first, numeralAt, numeralEnd, scaleEnd, last, end int

	numeral
	// power is the scale word's power of ten.
	power    int
	negative bool
	unit     Unit
	// share and shareStep, in points, stand in for the numeral of a fraction.
	share, shareStep float64

	year, ordinal, multiple bool
}

func (f figure) scaled() numeral {
	n := f.numeral
	n.exponent += f.power
	return n
}

func (f figure) value() float64 {
	v := f.share
	if v == 0 {
		v = f.scaled().value()
	}
	if f.negative && v != 0 {
		return -v
	}
	return v
}

func (n numeral) yearLike() bool {
	return n.plain() && len(n.digits) == 4 && "1600" <= n.digits && n.digits <= "2100"
}

// figureAt reads the figure whose number starts at token i. Its prefixes reach no further back than floor.
func (s *scanner) figureAt(i, floor int) (figure, bool) {
	if t := s.at(i); t.kind != kindDigits && !s.words.openers[t.text] {
		return figure{}, false
	}
	if f, ok := s.fractionAt(i); ok {
		return f, true
	}
	n, end := s.numeralAt(i)
	if end == i {
		return s.wordFigureAt(i)
	}
	f := figure{first: i, numeralAt: i, numeralEnd: end, scaleEnd: end, last: end, end: end, numeral: n}
	s.readHalf(&f)
	s.readPrefixes(&f, floor)
	bare := f.first == i
	switch {
	case s.touches(end) && s.words.ordinalSuffix.starts(s.tokens, end):
		f.ordinal, f.last, f.end = true, end+1, end+1
	case bare && n.yearLike() && s.touches(end) && s.at(end).text == "s":
		f.year, f.last, f.end = true, end+1, end+1
	case bare && n.yearLike() && s.words.beforeYear.precedes(s.tokens, i),
		bare && n.yearLike() && s.yearAt(i-2) && s.at(i-1).kind != kindDigits && !s.words.unit.starts(s.tokens, end):
		f.year = true
	default:
		s.readSuffixes(&f)
		f.year = bare && n.yearLike() && f.end == end && f.unit.Of == ""
	}
	return f, len(n.digits) <= maxDigits && !s.isName(f)
}

// wordFigureAt reads "twice" and "third".
func (s *scanner) wordFigureAt(i int) (figure, bool) {
	f := figure{first: i, numeralAt: i, numeralEnd: i + 1, scaleEnd: i + 1, last: i + 1, end: i + 1}
	f.inWords = true
	if digits, n := s.words.multiple.after(s.tokens, i); n > 0 && !s.at(i+1).hyphened && !strings.HasPrefix(s.at(i+1).text, "digit") {
		f.digits, f.multiple = digits, true
	} else if digits, n := s.words.ordinal.after(s.tokens, i); n > 0 {
		f.digits, f.ordinal = digits, true
	}
	return f, f.digits != ""
}

// isName reports whether the figure is part of a name or an idiom: "COVID-19", "5G", "1.2.3", "one of".
func (s *scanner) isName(f figure) bool {
	before, next := s.at(f.first-1), s.at(f.end)
	switch {
	case f.inWords:
		return f.digits == "1" && f.end == f.first+1 && f.unit.Of == "" && len(s.tokens) > 1
	case next.kind == kindWord && s.touches(f.end) && f.end == f.numeralEnd:
		return true
	case next.text == "." && s.touches(f.end) && s.touches(f.end+1) && s.at(f.end+1).kind == kindDigits:
		return f.end == f.numeralEnd
	case before.text == "." && s.touches(f.first) && s.touches(f.first-1):
		return s.at(f.first-2).kind != kindWord || s.at(f.first-2).text == "pm2"
	}
	return isHyphen(before.text) && s.touches(f.first) && s.touches(f.first-1) &&
		s.at(f.first-2).kind == kindWord && !f.year && f.end == f.numeralEnd
}

// readHalf reads the end of "two and a half" and "2½".
func (s *scanner) readHalf(f *figure) {
	at := f.numeralEnd
	switch {
	case f.decimals > 0:
		return
	case s.at(at).text == "½":
		f.numeralEnd++
	case s.at(at).text == "and" && s.at(at+1).text == "a" && s.at(at+2).text == "half":
		f.numeralEnd += 3
	default:
		return
	}
	f.digits, f.decimals, f.exponent = f.digits+"5", 1, -1
}

// readPrefixes reads a sign and a currency, in either order.
func (s *scanner) readPrefixes(f *figure, floor int) {
	s.readSign(f, floor)
	symbol, n := s.words.unit.before(s.tokens, f.first)
	if start := f.first - n; n > 0 && start >= floor && s.words.measures[symbol].dimension == Money {
		written := s.text[s.at(start).start:s.at(f.first-1).end]
		if n > 1 && strings.HasSuffix(written, " $") && symbol != "USD" && symbol != "intl$" {
			symbol, start, written = "USD", f.first-1, "$" // "a $5 fee" is not Australian.
		}
		if code := !strings.ContainsFunc(written, unicode.IsLower) || strings.HasPrefix(written, "Rs") || written == "KSh"; code || strings.HasSuffix(written, "$") {
			f.unit, f.first = s.words.unitOf(symbol), start
			s.readSign(f, floor)
		}
	}
}

// readSign takes a dash for a minus only where it touches the figure and not what comes before.
func (s *scanner) readSign(f *figure, floor int) {
	at := f.first - 1
	if at < floor {
		return
	}
	t, before := s.at(at), s.at(at-1)
	free := !s.touches(at) || before.kind == kindSymbol && before.text != "%" && before.text != ")" && !isDash(before.text)
	switch word, n := s.words.sign.before(s.tokens, f.first); {
	case n > 0 && before.text != "or":
		f.negative, f.first = word == "-", at
	case t.text == "−" && free, isDash(t.text) && free && s.touches(f.first):
		f.negative, f.first = true, at
	case t.text == "+" && free && s.touches(f.first):
		f.first = at
	}
}

// readSuffixes reads the scale and the unit that follow the numeral.
func (s *scanner) readSuffixes(f *figure) {
	at := f.numeralEnd
	if power, n := s.words.letterScale.number(s.tokens, at); n > 0 && s.letterIsScale(*f) {
		f.power, at = power, at+n
	}
	for range 2 { // "lakh crore", "thousand million"
		power, n := s.words.scale.number(s.tokens, at)
		f.power, at = f.power+power, at+n
	}
	at = s.readLesserScale(f, at)
	f.scaleEnd, f.last, f.end = at, at, at
	if _, n := s.words.times.after(s.tokens, at); n > 0 && f.unit.Symbol == "" {
		f.multiple, f.last, f.end = true, at+n, at+n
		return
	}
	nameEnd := s.unitNameAt(&f.unit, at)
	if d := f.unit.Dimension; d == Ratio || d == Money || s.touches(at) {
		f.last = nameEnd
	}
	f.end = s.qualifiersAt(&f.unit, nameEnd)
	if f.end == at && s.at(at).text == "(" && f.unit.Symbol == "" && !f.yearLike() { // "55 (per 1,000)"
		var u Unit
		if end := s.qualifiersAt(&u, s.unitNameAt(&u, at+1)); end > at+1 && s.at(end).text == ")" {
			f.unit, f.end = u, end+1
		}
	}
}

// readLesserScale reads the rest of "1 billion 400 million" or "1 crore 20 lakh", and returns the index after it.
func (s *scanner) readLesserScale(f *figure, at int) int {
	rest := s.at(at)
	if f.power == 0 || !f.plain() || rest.kind != kindDigits || s.text[s.at(at-1).end:rest.start] != " " {
		return at
	}
	power, n := s.words.scale.number(s.tokens, at+1)
	width := f.power - power
	if n == 0 || len(rest.text) > width {
		return at
	}
	f.digits += strings.Repeat("0", width-len(rest.text)) + rest.text
	f.power, f.numeralEnd = power, at+1
	return at + 1 + n
}

// letterIsScale tells "39m people" and "$3t" from "8,849m" and "3 t".
func (s *scanner) letterIsScale(f figure) bool {
	at := f.numeralEnd
	letter := s.text[s.at(at).start:s.at(at).end]
	switch {
	case f.inWords, s.at(at+1).hyphened && !s.touches(at):
		return false
	case f.unit.Dimension == Money:
		return true
	case letter == "t", letter == "mm":
		return false
	case letter == "m" && s.touches(at):
		return f.numeral.value() < 1000 && !s.words.extent.starts(s.tokens, at+1) && s.at(at+1).text != "/"
	case letter == "m":
		return s.words.people.starts(s.tokens, at+1) || s.words.unit.starts(s.tokens, at+1)
	}
	return true
}
