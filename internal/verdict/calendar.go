package verdict

import (
	"strconv"
	"strings"
	"time"

	"rigor/stat"
)

// lengths are those of each stat.Grain, in years.
var lengths = [...]float64{stat.Yearly: 1, stat.Quarterly: 1.0 / 4, stat.Monthly: 1.0 / 12, stat.Daily: 1.0 / 372}

func length(period string) float64 { return lengths[stat.GrainOf(period)] }

// start places the beginning of a period on a line of years. Every month counts as 31 days.
func start(period string) float64 {
	year, rest, _ := strings.Cut(period, "-")
	y, _ := strconv.Atoi(year)
	if rest == "" {
		return float64(y)
	}
	part, day, _ := strings.Cut(rest, "-")
	n, _ := strconv.Atoi(strings.TrimPrefix(part, "Q"))
	if day == "" {
		return float64(y) + float64(n-1)*length(period)
	}
	d, _ := strconv.Atoi(day)
	return float64(y) + float64(n-1)*lengths[stat.Monthly] + float64(d-1)*lengths[stat.Daily]
}

func midpoint(period string) float64 { return start(period) + length(period)/2 }

// spoken names a period in words: "March 2021".
func spoken(period string) string {
	switch stat.GrainOf(period) {
	case stat.Quarterly:
		return period[5:] + " " + period[:4]
	case stat.Monthly:
		if t, err := time.Parse("2006-01", period); err == nil {
			return t.Format("January 2006")
		}
	case stat.Daily:
		if t, err := time.Parse(time.DateOnly, period); err == nil {
			return t.Format("2 January 2006")
		}
	default:
	}
	return period
}

func spokenSpan(span stat.Span) string {
	switch {
	case span.To == "":
		return "the time since " + spoken(span.From)
	case span.From == "":
		return "the time up to " + spoken(span.To)
	}
	return spoken(span.From) + " to " + spoken(span.To)
}
