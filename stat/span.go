package stat

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Span is an inclusive stretch of time. Each end is YYYY, YYYY-Qn, YYYY-MM or YYYY-MM-DD;
// an empty end is open. The zero Span is "undated".
type Span struct {
	From, To string
}

// ParseSpan reads a query's date notation: "2018", "2014/2020", "2014/.." or "../2019".
func ParseSpan(notation string) Span {
	from, to, isRange := strings.Cut(notation, "/")
	if !isRange {
		return Span{from, from}
	}
	return Span{strings.TrimPrefix(from, ".."), strings.TrimPrefix(to, "..")}
}

// String is the notation that ParseSpan reads.
func (s Span) String() string {
	switch {
	case s.From == s.To:
		return s.From
	case s.From == "":
		return "../" + s.To
	case s.To == "":
		return s.From + "/.."
	}
	return s.From + "/" + s.To
}

// Valid reports whether the span has an end, and its ends are real dates in order.
func (s Span) Valid() bool {
	for _, end := range []string{s.From, s.To} {
		if _, err := time.Parse(time.DateOnly, FirstDay(end)); end != "" && err != nil {
			return false
		}
	}
	return s != Span{} && (s.To == "" || FirstDay(s.From) <= LastDay(s.To))
}

// Single reports whether the span is one named period.
func (s Span) Single() bool { return s.From != "" && s.From == s.To }

// Contains reports whether the whole period named by date lies inside the span.
func (s Span) Contains(date string) bool {
	return (s.From == "" || FirstDay(date) >= FirstDay(s.From)) && (s.To == "" || LastDay(date) <= LastDay(s.To))
}

// A Grain is the length of the period that a date names.
type Grain int

// Grains, coarsest first.
const (
	Yearly Grain = iota
	Quarterly
	Monthly
	Daily
)

// GrainOf returns the grain of a date as it is written.
func GrainOf(date string) Grain {
	switch {
	case len(date) <= len("2006"):
		return Yearly
	case len(date) == len("2006-Q1") && date[5] == 'Q':
		return Quarterly
	case len(date) <= len("2006-01"):
		return Monthly
	}
	return Daily
}

// ValidDate reports whether date is a YYYY, YYYY-MM or YYYY-MM-DD of the calendar.
func ValidDate(date string) bool {
	if !slices.Contains([]int{len("2006"), len("2006-01"), len(time.DateOnly)}, len(date)) {
		return false
	}
	_, err := time.Parse(time.DateOnly[:len(date)], date)
	return err == nil
}

// PeriodOf names the period that one of the facet's points covers.
// Data Commons dates a quarter by one of its months.
func (f Facet) PeriodOf(p Point) string {
	if f.Period == "P3M" && len(p.Date) == len("2006-01") && GrainOf(p.Date) == Monthly {
		month := int(p.Date[5]-'0')*10 + int(p.Date[6]-'0')
		return fmt.Sprintf("%s-Q%d", p.Date[:4], (month+2)/3)
	}
	return p.Date
}

// FirstDay returns a key that sorts as the first day of the period named by date.
func FirstDay(date string) string { return day(date, 2, "-01-01") }

// LastDay returns a key that sorts as the last day of that period. Every month ends on "31".
func LastDay(date string) string { return day(date, 0, "-12-31") }

func day(date string, monthsBeforeQuarterEnd int, monthAndDay string) string {
	switch GrainOf(date) {
	case Yearly:
		return date + monthAndDay
	case Quarterly:
		return fmt.Sprintf("%s-%02d%s", date[:4], int(date[6]-'0')*3-monthsBeforeQuarterEnd, monthAndDay[3:])
	case Monthly:
		return date + monthAndDay[3:]
	default:
		return date
	}
}
