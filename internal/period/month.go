package period

import (
	"fmt"
	"strings"

	"rigor/stat"
)

// leapYear stands in for the year of a month or day until that is known.
const leapYear = "2000"

// partOfYear reads a month, day, quarter or half, with its year or without.
func (r reader) partOfYear(i int, led bool) (point, int) {
	past := r.Word(i) == "last"
	if past || r.Word(i) == "the" || r.Word(i) == "this" {
		i++
	}
	span, end := r.quarters(i)
	plain := end > 0 && span.Single() && r.Word(end) != "of"
	if end == 0 {
		span, end = r.monthAndDay(i)
		plain = end > 0 && r.isMonthAlone(i, end, led || past)
	}
	if end == 0 {
		return point{}, 0
	}
	if year, yearEnd := r.yearOfPart(end); yearEnd > 0 {
		year.Span = inYear(span, year.Span.From)
		return year, yearEnd
	}
	if !plain {
		return point{}, 0
	}
	limit := name(r.asOf, stat.Daily)
	if past || stat.GrainOf(span.From) == stat.Quarterly {
		// A quarter's figures come out after it has ended.
		limit = periodsLater(name(r.asOf, stat.GrainOf(span.From)), -1)
	}
	return point{Mention: Mention{Span: latestBy(span, limit), Anchor: AsOf}, yearless: true}, end
}

func (r reader) quarters(i int) (stat.Span, int) {
	if quarter, n := words("quarters").Match(r.Tokens, i); n > 0 {
		return single(leapYear + "-Q" + quarter), i + n
	}
	if r.Word(i-1) == "the" && r.Word(i) == "last" && r.Word(i+1) == "quarter" && r.Word(i+2) == "of" {
		return single(leapYear + "-Q4"), i + 2
	}
	if quarter, n := words("halves").Match(r.Tokens, i); n > 0 {
		from := leapYear + "-Q" + quarter
		return stat.Span{From: from, To: periodsLater(from, 1)}, i + n
	}
	return stat.Span{}, 0
}

// monthAndDay reads "March", "Mar. 5th" and "5 March".
func (r reader) monthAndDay(i int) (stat.Span, int) {
	day := dayNumber(r.Word(i))
	if day > 0 && r.Word(i) != r.Word(i+1) {
		i = r.skip(i+1, "of")
	}
	meaning, ok := words("months").Meaning(r.Word(i))
	if !ok {
		return stat.Span{}, 0
	}
	month, end := monthStart(number(leapYear), number(meaning)), i+1
	if abbreviated := len(r.Word(i)) < len(month.Month().String()); abbreviated && r.At(end+1).IsNumber() {
		end = r.skip(end, ".")
	}
	if after := dayNumber(r.Word(end)); day == 0 && after > 0 && !r.countsSomething(end+1) {
		day, end = after, end+1
	}
	if day == 0 || month.AddDate(0, 0, day-1).Month() != month.Month() {
		return single(name(month, stat.Monthly)), end
	}
	return single(fmt.Sprintf("%s-%02d", name(month, stat.Monthly), day)), end
}

func dayNumber(word string) int {
	digits := strings.TrimRight(word, "stndrh")
	if day := number(digits); len(digits) <= 2 && 1 <= day && day <= 31 {
		return day
	}
	return 0
}

// isMonthAlone tells "in March" from "may", "a protest march" and "April Jones".
func (r reader) isMonthAlone(i, end int, led bool) bool {
	word, next := r.At(i), r.At(end)
	switch {
	case end > i+1:
		return word.Capitalised() || r.At(end-1).Capitalised() || led
	case led:
		return word.Capitalised() || r.Word(i-1) != "the" && (word.Word != "may" || !next.IsWord())
	}
	before := r.At(i - 1)
	return word.Capitalised() && len(word.Word) > len("may") && before.IsWord() && !before.Capitalised() && !next.Capitalised()
}

// yearOfPart reads the year after a month or quarter: ", 2020", "of last year", "of fiscal 2023".
func (r reader) yearOfPart(i int) (point, int) {
	at := r.skip(r.skip(r.skip(r.skip(i, ","), "of"), "in"), "-")
	if isYear(r.Word(at)) && !words("after amounts").Starts(r.Tokens, at+1) {
		return absolute(r.Word(at), r.Word(at)), at + 1
	}
	if r.Word(i) == "," {
		return point{}, 0
	}
	if year, end := r.fiscalYear(at); end > 0 {
		return year, end
	}
	if year, end := r.relative(at); end > 0 && year.Anchor == AsOf && stat.GrainOf(year.Span.From) == stat.Yearly {
		return year, end
	}
	return point{}, 0
}
