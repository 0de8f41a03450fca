package ingest

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/width"
)

// A date is in Data Commons' notation, where a quarter goes by its last month.
type date struct {
	text    string
	quarter bool
}

// dateLayouts are the spellings that can be read in one way only, after tidyDate, by what they give.
var dateLayouts = map[string][]string{
	"2006":        {"2006"},
	"2006-01":     {"2006-1", "2006M1", "1-2006", "Jan-2006", "January-2006", "2006-Jan", "2006-January"},
	time.DateOnly: {"2006-1-2", "20060102", "2-Jan-2006", "2-January-2006", "Jan-2-2006", "January-2-2006"},
}

var datePatterns = sync.OnceValue(func() (p struct{ midnight, yearAsNumber, quarter *regexp.Regexp }) {
	p.midnight = regexp.MustCompile(`[ T]0?0:00(:00(\.0+)?)?(Z|[-+]\d\d:?\d\d)?$`)
	p.yearAsNumber = regexp.MustCompile(`^(\d{4})[.,]0+$`)
	p.quarter = regexp.MustCompile(`^(?:(\d{4})-?Q([1-4])|Q([1-4])-?(\d{4}))$`)
	return p
})

// tidyDate drops what spreadsheets and data frames add to a date, and joins its parts with hyphens.
func tidyDate(cell string) string {
	text := datePatterns().midnight.ReplaceAllString(strings.ToUpper(width.Fold.String(cell)), "")
	text = datePatterns().yearAsNumber.ReplaceAllString(text, "$1")
	return strings.Join(split(text, "-/., "), "-")
}

// parseDate reads a clean cell, in the order of day and month that the file has shown or now shows.
func parseDate(cell string, order *habit) (date, error) {
	text := tidyDate(cell)
	if q := datePatterns().quarter.FindStringSubmatch(text); q != nil {
		return date{fmt.Sprintf("%s-%02d", q[1]+q[4], 3*((q[2] + q[3])[0]-'0')), true}, nil
	}
	for notation, layouts := range dateLayouts {
		for _, layout := range layouts {
			if t, err := time.Parse(layout, text); err == nil && !onlyLooksLikeMonth(cell, t) {
				return date{text: t.Format(notation)}, nil
			}
		}
	}
	return parseDayAndMonth(cell, text, order)
}

// onlyLooksLikeMonth is true of 2019.5, which may be mid-year, and of 2010/11, a fiscal year.
func onlyLooksLikeMonth(cell string, read time.Time) bool {
	year := read.Year()
	return cell == fmt.Sprintf("%d/%02d", year, (year+1)%100) || (read.Month() < 10 && strings.ReplaceAll(cell, ",", ".") == read.Format("2006.1"))
}

func parseDayAndMonth(cell, text string, order *habit) (date, error) {
	byDay, dayErr := time.Parse("2-1-2006", text)
	byMonth, monthErr := time.Parse("1-2-2006", text)
	var err error
	switch {
	case dayErr != nil && monthErr != nil:
		return date{}, notADate(cell)
	case monthErr != nil:
		err = order.learn(dayFirst, cell)
	case dayErr != nil:
		err = order.learn(monthFirst, cell)
	case order.style == "" && !byDay.Equal(byMonth):
		err = ambiguity{invalid("the date %s may have the day or the month first, and no other date shows which: write it as YYYY-MM-DD", quoted(cell))}
	}
	if order.style == monthFirst {
		return date{text: byMonth.Format(time.DateOnly)}, err
	}
	return date{text: byDay.Format(time.DateOnly)}, err
}

func notADate(cell string) error {
	switch {
	case cell == "":
		return invalid("the date is empty")
	case len(cell) == len("45322") && isDigits(cell):
		return invalid("the date %s looks like a spreadsheet's count of days: format the column as YYYY-MM-DD", quoted(cell))
	}
	return invalid("the date %s is not a year, quarter, month or day: write it as 2024, 2024-Q1, 2024-01 or 2024-01-31", quoted(cell))
}
