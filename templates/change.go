package templates

import (
	"fmt"
	"slices"
	"strconv"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A Change is two figures of one facet, the earlier first.
type Change struct {
	From, To stat.Evidence
}

// Relative is the change in percent. There is none from zero or from a negative figure.
func (c Change) Relative() (stat.Evidence, bool) {
	return c.derived((c.To.Value/c.From.Value-1)*100, "Percent"), c.From.Value > 0
}

// Absolute is the difference: in points for a percentage, else in the figures' own unit.
func (c Change) Absolute() stat.Evidence {
	difference := quantity.Plus(c.To.Value, -c.From.Value)
	if c.ofPercentage() {
		return c.derived(difference, "percentage points")
	}
	e := c.derived(difference, c.To.Unit)
	e.UnitLabel, e.ScalingFactor = c.To.UnitLabel, c.To.ScalingFactor
	return e
}

func (c Change) ofPercentage() bool {
	return quantity.UnitOf(c.To.Facet, stat.Ref{DCID: c.To.Variable, Name: c.To.VariableName}).String() == "%"
}

func (c Change) derived(value float64, unit string) stat.Evidence {
	e := c.To
	e.Value, e.Unit, e.UnitLabel, e.ScalingFactor = value, unit, "", ""
	e.Derivation = fmt.Sprintf("change from %s to %s", c.From.Date, c.To.Date)
	e.Inputs = []stat.Evidence{c.From, c.To}
	return e
}

// Changes returns one change for each place and facet that has both of the periods.
func Changes(series []stat.Series, from, to string) []Change {
	ends := append(readingsOf(series, stat.Span{From: from, To: from}, ""), readingsOf(series, stat.Span{From: to, To: to}, "")...)
	type track struct {
		stat.Key
		lineage
	}
	tracks := groupBy(ends, func(r reading) track { return track{r.key(), r.lineage()} })
	slices.SortStableFunc(tracks, func(a, b []reading) int { return byStrength(a[0], b[0]) })
	var changes []Change
	for _, pair := range tracks {
		if first, last := pair[0], pair[len(pair)-1]; first.period != last.period {
			changes = append(changes, Change{first.evidence(), last.evidence()})
		}
	}
	return changes
}

// change gives each place's growth between the same two periods.
func (j *job) change() {
	if j.readings = readingsOf(j.Series, stat.Span{To: j.span.To}, j.Query.Basis); len(j.readings) == 0 {
		j.dateNotCovered("has no figure")
		return
	}
	changes := j.firstChanges(oneGrain(j.leadingVariable(), j.span))
	if len(changes) == 0 {
		j.dateNotCovered("has no two figures of one source")
		return
	}
	// A percentage of a percentage misleads, so those change by points.
	relative := slices.ContainsFunc(changes, func(c Change) bool { return c.From.Value > 0 }) && !changes[0].ofPercentage()
	done := map[string]bool{}
	for _, c := range changes {
		row, ok := c.Absolute(), true
		if relative {
			row, ok = c.Relative()
		}
		if ok && !done[row.Place] {
			done[row.Place] = true
			j.Rows = append(j.Rows, row)
		}
	}
	j.note("The change is from %s to %s.", changes[0].From.Date, changes[0].To.Date)
	j.order()
}

// firstChanges settles the ends that the question leaves open: the newest period that will do,
// and one about ten years before it. A single date is set against the period before.
func (j *job) firstChanges(readings []reading) []Change {
	var periods []string
	for _, group := range groupBy(readings, periodOf) {
		periods = append(periods, group[0].period)
	}
	slices.Sort(periods)
	ends := []string{j.span.To}
	if j.span.To == "" {
		last, _ := slices.BinarySearch(periods, crossSection(readings)[0].period)
		ends = slices.Clone(periods[:last+1])
		slices.Reverse(ends)
	}
	for _, to := range ends {
		for _, from := range j.starts(periods, to) {
			if changes := Changes(j.Series, from, to); len(changes) > 0 && from < to {
				return slices.DeleteFunc(changes, func(c Change) bool { return c.To.Variable != variableOf(readings[0]) })
			}
		}
	}
	return nil
}

// starts lists the periods that a change up to the period to may start from, the best first.
func (j *job) starts(periods []string, to string) []string {
	end, _ := slices.BinarySearch(periods, to)
	earlier := periods[:end]
	year, _ := strconv.Atoi(to[:4])
	switch {
	case j.span.Single() && stat.GrainOf(to) == stat.Yearly:
		return []string{strconv.Itoa(year - 1)}
	case j.span.Single():
		return earlier[max(end-1, 0):]
	case j.span.From != "":
		return []string{j.span.From}
	}
	decade, _ := slices.BinarySearch(earlier, strconv.Itoa(year-10)+to[4:])
	return earlier[max(min(decade, end-1), 0):]
}
