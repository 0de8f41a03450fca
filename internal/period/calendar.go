package period

import (
	"fmt"
	"time"

	"rigor/stat"
)

// name returns the period of the given grain that holds t.
func name(t time.Time, grain stat.Grain) string {
	switch grain {
	case stat.Yearly:
		return t.Format("2006")
	case stat.Quarterly:
		return fmt.Sprintf("%04d-Q%d", t.Year(), (t.Month()+2)/3)
	case stat.Monthly:
		return t.Format("2006-01")
	default:
		return t.Format(time.DateOnly)
	}
}

func single(date string) stat.Span { return stat.Span{From: date, To: date} }

func monthStart(year, month int) time.Time {
	return time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)
}

// monthsLater moves a date and keeps its grain. An open end stays open.
func monthsLater(date string, months int) string {
	start, err := time.Parse(time.DateOnly, stat.FirstDay(date))
	if err != nil {
		return date
	}
	return name(start.AddDate(0, months, 0), stat.GrainOf(date))
}

func periodsLater(date string, n int) string {
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		return name(day.AddDate(0, 0, n), stat.Daily)
	}
	return monthsLater(date, n*[...]int{stat.Yearly: 12, stat.Quarterly: 3, stat.Monthly: 1, stat.Daily: 0}[stat.GrainOf(date)])
}

// grainOfUnit gives the grain that a count of years, quarters or months is precise to.
func grainOfUnit(months int) stat.Grain {
	switch months {
	case 1:
		return stat.Monthly
	case 3:
		return stat.Quarterly
	}
	return stat.Yearly
}

func inYear(s stat.Span, year string) stat.Span {
	return stat.Span{From: year + s.From[4:], To: year + s.To[4:]}
}

// latestBy moves a part of a year to the latest year in which it starts by the end of limit.
func latestBy(s stat.Span, limit string) stat.Span {
	s = inYear(s, limit[:4])
	if stat.FirstDay(s.From) > stat.LastDay(limit) {
		return inYear(s, monthsLater(limit[:4], -12))
	}
	return s
}
