package templates

import (
	"slices"

	"rigor/internal/quantity"
	"rigor/stat"
)

// compare sets named places side by side: over time for a span, else at the newest period they share.
func (j *job) compare() {
	defer j.noteLacking()
	if j.span != (stat.Span{}) && !j.span.Single() {
		j.Query.Order = ""
		j.series()
		return
	}
	for _, variable := range groupBy(j.readings, variableOf) {
		shared, places := crossSection(variable), groupBy(variable, reading.key)
		if len(shared) < len(places) {
			j.note("These places share no period and unit for “%s”, so each has its own newest figure.", variable[0].series.Variable.Name)
		}
		for _, place := range places {
			pick := newest(place)[0]
			if len(shared) == len(places) {
				pick = shared[slices.IndexFunc(shared, func(r reading) bool { return r.key() == pick.key() })]
			}
			j.Rows = append(j.Rows, pick.evidence())
		}
	}
}

// rank orders places, or one place's variables, on figures of one period.
func (j *job) rank() {
	readings := j.readings
	if j.Query.Template != stat.TemplateRankVariables {
		readings = j.leadingVariable()
	}
	j.Rows = evidenceOf(crossSection(readings))
	if left := len(j.Query.Variables) - len(j.Rows); left > 0 && j.Query.Template == stat.TemplateRankVariables {
		j.note("%d of the %d measures have no figure of this period and unit, and are left out.", left, len(j.Query.Variables))
	}
	j.order()
}

// leadingVariable keeps places from being ranked on a mixture of a topic's measures.
func (j *job) leadingVariable() []reading {
	for _, variable := range j.Query.Variables {
		own := slices.DeleteFunc(slices.Clone(j.readings), func(r reading) bool { return variableOf(r) != variable.DCID })
		if len(own) == 0 {
			continue
		}
		if len(j.Query.Variables) > 1 {
			j.note("The subject has several measures; the rows give “%s”.", variable.Name)
		}
		return own
	}
	return nil
}

func (j *job) order() {
	j.noteLacking()
	sortRows(j.Rows, j.Query.Order)
	switch at, limit := j.Query.Position, j.Query.Limit; {
	case at > len(j.Rows):
		j.decline(stat.ReasonNoData, "There is no number %d among the %d figures for %s.", at, len(j.Rows), j.subject())
	case at > 0:
		j.note("This is number %d of %d, counting from the %s.", at, len(j.Rows), j.Query.Order)
		j.Rows = j.Rows[at-1 : at]
	case limit > 0:
		j.Rows = j.Rows[:min(len(j.Rows), limit)]
	}
}

// filter keeps the places that meet the threshold.
func (j *job) filter() {
	section := crossSection(j.leadingVariable())
	threshold := j.Query.Threshold
	if threshold == nil {
		j.decline(stat.ReasonAmbiguous, "The question gives no figure to set the places against.")
		return
	}
	bound, high := threshold.Value, threshold.High
	if threshold.Unit != "" {
		var comparable bool
		if bound, comparable = quantity.ParseUnit(threshold.Unit).Convert(bound, section[0].unit()); !comparable {
			j.decline(stat.ReasonNotComparable, "A figure in %s cannot be set against %s.", threshold.Unit, j.subject())
			return
		}
		high, _ = quantity.ParseUnit(threshold.Unit).Convert(high, section[0].unit())
	}
	j.Rows = evidenceOf(section)
	j.noteLacking()
	j.Rows = slices.DeleteFunc(j.Rows, func(row stat.Evidence) bool { return !meets(row.Value, threshold.Op, bound, high) })
	sortRows(j.Rows, j.Query.Order)
	j.note("%d of the %d places with a figure for %s meet the condition.", len(j.Rows), len(section), section[0].period)
}

func meets(value float64, op string, bound, high float64) bool {
	switch op {
	case "between":
		return value >= bound && value <= high
	case ">":
		return value > bound
	case ">=":
		return value >= bound
	case "<":
		return value < bound
	default:
		return value <= bound
	}
}
