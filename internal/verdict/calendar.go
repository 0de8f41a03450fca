package verdict

import (
	"strconv"
	"strings"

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

// stretch names a span as a noun: "2014 to 2020", "the time since 2014".
func stretch(span stat.Span) string {
	if span.From == "" || span.To == "" {
		return "the time " + span.Label()
	}
	return span.Label()
}
