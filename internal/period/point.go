package period

import (
	"strconv"
	"strings"
	"time"

	"rigor/stat"
)

// Four digits outside these years are taken for an amount.
const firstYear, lastYear = 1750, 2100

// A point is one date, before a preposition or a range opens it.
type point struct {
	Mention
	// bareYear marks four digits that could as well be an amount.
	bareYear bool
	// yearless marks a month or quarter whose year was inferred.
	yearless bool
}

func absolute(from, to string) point {
	return point{Mention: Mention{Span: stat.Span{From: from, To: to}}}
}

// point reads one date. Led says that a preposition comes before it.
func (r reader) point(i int, led bool) (point, int) {
	if n := words("parts").Len(r.Tokens, i); n > 0 {
		if p, end := r.wholePoint(i+n, true); end > 0 {
			return p, end
		}
	}
	return r.wholePoint(i, led)
}

func (r reader) wholePoint(i int, led bool) (point, int) {
	if p, end := r.partOfYear(i, led); end > 0 {
		return p, end
	}
	for _, read := range [...]func(reader, int) (point, int){reader.fiscalYear, reader.decade, reader.numeric, reader.relative} {
		if p, end := read(r, i); end > 0 {
			return p, end
		}
	}
	return point{}, 0
}

func isYear(word string) bool {
	if len(word) != len("2006") || word[0] != '1' && word[0] != '2' {
		return false
	}
	year, err := strconv.Atoi(word)
	return err == nil && firstYear <= year && year <= lastYear
}

// number reads a word that is known to be digits, such as a list's meaning.
func number(word string) int {
	if word == "" || word[0] > '9' {
		return 0
	}
	n, _ := strconv.Atoi(word)
	return n
}

// numeric reads 2020, 2020-03, 2020-03-15, 2020 Q3, 2019-20 and 2010-15.
func (r reader) numeric(i int) (point, int) {
	named := words("year names").Len(r.Tokens, i)
	i += named
	year := r.Word(i)
	if !isYear(year) {
		return point{}, 0
	}
	if at := r.skip(i+1, "-"); len(r.Word(at)) == len("q1") {
		if quarter, ok := words("quarters").Meaning(r.Word(at)); ok {
			return absolute(year+"-Q"+quarter, year+"-Q"+quarter), at + 1
		}
	}
	if p, end := r.hyphenated(year, i+1); end > 0 {
		return p, end
	}
	p := absolute(year, year)
	p.bareYear = named == 0
	return p, i + 1
}

// hyphenated reads the two-digit groups after a year.
func (r reader) hyphenated(year string, i int) (point, int) {
	second := r.pairAfterDash(i)
	if second == "" {
		return point{}, 0
	}
	day := year + "-" + second + "-" + r.pairAfterDash(i+2)
	if _, err := time.Parse(time.DateOnly, day); err == nil {
		return absolute(day, day), i + 4
	}
	next := monthsLater(year, 12)
	switch month := number(second); {
	case second == next[2:]:
		p := absolute(year, next)
		p.Basis = stat.BasisFiscalYear
		return p, i + 2
	case 1 <= month && month <= 12:
		return absolute(year+"-"+second, year+"-"+second), i + 2
	case second > year[2:]:
		return absolute(year, year[:2]+second), i + 2
	}
	return point{}, 0
}

func (r reader) pairAfterDash(i int) string {
	pair := r.At(i + 1)
	if (r.Word(i) == "-" || r.Word(i) == "/") && r.Glued(i) && r.Glued(i+1) && len(pair.Word) == 2 && pair.IsNumber() {
		return pair.Word
	}
	return ""
}

// fiscalYear reads "fiscal 2023", "FY23" and "the 2022-23 financial year".
func (r reader) fiscalYear(i int) (p point, end int) {
	if digits, ok := strings.CutPrefix(r.Word(i), "fy"); ok && (isYear(digits) || isYear("20"+digits)) {
		year := ("20" + digits)[len(digits)-2:]
		if p, end = r.hyphenated(year, i+1); end == 0 {
			p, end = absolute(year, year), i+1
		}
	} else if n := words("fiscal").Len(r.Tokens, i); n > 0 {
		p, end = r.numeric(i + n)
	} else if p, end = r.numeric(r.skip(i, "the")); end > 0 {
		n := words("fiscal").Len(r.Tokens, end)
		if r.Word(end+n-1) != "year" {
			return point{}, 0
		}
		end += n
	}
	p.Basis, p.bareYear = stat.BasisFiscalYear, false
	return p, end
}

// decade reads "the 1990s" and "the '90s", but not an age: "in their 90s".
func (r reader) decade(i int) (point, int) {
	at := r.skip(r.skip(i, "the"), "'")
	start, ok := strings.CutSuffix(r.Word(at), "s")
	if len(start) == len("90") && at > i && start >= "30" {
		start = "19" + start
	}
	if !ok || !isYear(start) || start[3] != '0' {
		return point{}, 0
	}
	return absolute(start, start[:3]+"9"), at + 1
}

// skip steps over one optional word.
func (r reader) skip(i int, word string) int {
	if r.Word(i) == word {
		return i + 1
	}
	return i
}
