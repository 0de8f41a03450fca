package period

import "rigor/stat"

// longestCount keeps a count of periods within the calendar.
const longestCount = 12 * 300

// relative reads "last year", "two years ago", "a year earlier" and "the previous month".
func (r reader) relative(i int) (point, int) {
	if n := words("same period").Len(r.Tokens, i); n > 0 {
		if p, end := r.counted(i + n); end > 0 {
			p.Anchor = OtherDate
			return p, end
		}
	}
	return r.counted(i)
}

func (r reader) counted(i int) (point, int) {
	if step, n := words("steps").Match(r.Tokens, i); n > 0 {
		return r.stepped(i+n, number(step), AsOf)
	}
	if step, n := words("text steps").Match(r.Tokens, i); n > 0 {
		return r.stepped(i+n, number(step), OtherDate)
	}
	count, unit, end := r.duration(r.skip(i, "the"))
	if end == 0 {
		return point{}, 0
	}
	if r.Word(end) == "ago" {
		return r.back(count, unit, AsOf), end + 1
	}
	if r.Word(end) == "before" && r.Word(end+1) == "last" {
		return r.back(2, unit, AsOf), end + 2
	}
	direction, n := words("text directions").Match(r.Tokens, end)
	// "A year before the war" and "two years earlier than men" count from something else.
	if next := r.Word(end + n); n == 0 || next == "than" || next == "to" || r.Word(end) == "before" && r.At(end+n).IsWord() {
		return point{}, 0
	}
	return r.back(count*number(direction), unit, OtherDate), end + n
}

// stepped reads the unit after "last" or "the previous".
func (r reader) stepped(i, step int, anchor Anchor) (point, int) {
	if n := words("fiscal").Len(r.Tokens, i); n > 0 && r.Word(i+n-1) == "year" {
		p := r.back(step, 12, anchor)
		p.Basis = stat.BasisFiscalYear
		return p, i + n
	}
	unit, n := words("units").Match(r.Tokens, i)
	// "The last year of school" is no date.
	if n == 0 || number(unit) > 12 || r.Word(i+n) == "of" || r.Word(i-2) == "the" && r.Word(i-1) == "last" {
		return point{}, 0
	}
	return r.back(step, number(unit), anchor), i + n
}

// duration reads "five years" or "decade" as a count, and its unit in months.
func (r reader) duration(i int) (count, unit, end int) {
	count = 1
	if meaning, n := words("counts").Match(r.Tokens, i); n > 0 {
		count, i = number(meaning), i+n
	} else if r.At(i).IsNumber() {
		count, i = number(r.Word(i)), i+1
	} else if word := r.Word(i); word == "" || word[len(word)-1] == 's' {
		return 0, 0, 0 // "Years ago" names no date.
	}
	meaning, n := words("units").Match(r.Tokens, i)
	if n == 0 || count < 1 || count > longestCount/number(meaning) {
		return 0, 0, 0
	}
	return count, number(meaning), i + n
}

func (r reader) back(count, unit int, anchor Anchor) point {
	date := name(monthStart(r.asOf.Year(), int(r.asOf.Month())-count*unit), grainOfUnit(unit))
	return point{Mention: Mention{Span: single(date), Anchor: anchor, monthsBack: count * unit}}
}

// trailing reads "the past five years" as a span with an open end.
func (r reader) trailing(i int, bound string) (Mention, int) {
	n := words("trailing").Len(r.Tokens, i)
	if n == 0 {
		return Mention{}, 0
	}
	count, unit, end := r.duration(i + n)
	lastYear := r.Word(i) == "last" && end == i+2 && unit <= 12
	if end == 0 || lastYear || r.Word(end) == "of" || bound == "before" || bound == "until" {
		return Mention{}, 0
	}
	m := r.back(count, unit, AsOf).Mention
	m.Trailing = true
	switch {
	case count*unit != 12:
		m.Span.To = ""
	case r.recently("moves", i):
		m.Span.To, m.Basis = "", stat.BasisTwelveMonth
	case unit == 1 || r.recently("surveyed", i):
		return Mention{}, 0
	}
	return m, end
}
