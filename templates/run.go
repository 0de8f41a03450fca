package templates

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rigor/stat"
)

// A job is one query being answered.
type job struct {
	stat.Answer
	Gathered
	span stat.Span
	// readings are the points inside the span.
	readings []reading
}

// Run answers a query. Where it has no rows, the answer's reason says why.
func (r *Runner) Run(ctx context.Context, q stat.Query) stat.Answer {
	j := job{
		Answer:   stat.Answer{Query: q, Rows: []stat.Evidence{}, Reason: q.Reason, Explanation: q.Explanation},
		Gathered: r.Gather(ctx, []stat.Query{q})[0],
		span:     stat.ParseSpan(q.Date),
	}
	switch {
	case q.Reason != "":
	case j.Err != nil:
		j.decline(stat.ReasonSourceError, "The lookup failed: %v.", j.Err)
	case len(j.Places) == 0:
		j.decline(stat.ReasonNoData, "rigor knows no place of the type %s in %s.", q.ChildType, stat.Names(q.Places))
	case len(j.Series) == 0:
		j.decline(stat.ReasonNoData, "The loaded data has no figures for %s.", j.subject())
	default:
		j.run()
	}
	return j.Answer
}

func (j *job) run() {
	if q := j.Query; q.Per > 0 && q.Denominator == nil && q.Template != stat.TemplateCorrelation {
		for i, s := range j.Series {
			j.Series[i] = rescaled(s, q.Per)
		}
	}
	if j.Query.Template == stat.TemplateChange {
		j.change() // Its first period can lie before the span.
		return
	}
	if j.readings = readingsOf(j.Series, j.span, j.Query.Basis); len(j.readings) == 0 {
		j.dateNotCovered("has no figure")
		return
	}
	switch j.Query.Template {
	case stat.TemplateSeries:
		j.series()
	case stat.TemplateCompare:
		j.compare()
	case stat.TemplateContained, stat.TemplateRankPlaces, stat.TemplateRankVariables:
		j.rank()
	case stat.TemplateFilter:
		j.filter()
	case stat.TemplateCorrelation:
		j.correlation()
	default:
		j.point()
	}
	j.noteSources()
}

func (j *job) decline(reason stat.Reason, format string, args ...any) {
	j.Rows, j.Reason, j.Explanation = []stat.Evidence{}, reason, fmt.Sprintf(format, args...)
}

func (j *job) note(format string, args ...any) {
	j.Notes = append(j.Notes, fmt.Sprintf(format, args...))
}

// dateNotCovered declines, offering the closest figure where the question is about one place.
func (j *job) dateNotCovered(lack string) {
	asked := j.span.Words()
	if j.Query.Basis != "" {
		asked += " on a " + strings.ReplaceAll(string(j.Query.Basis), "_", "-") + " basis"
	}
	all := readingsOf(j.Series, stat.Span{}, "")
	if len(all) == 0 {
		j.decline(stat.ReasonDateNotCovered, "The loaded data has only projections for %s.", j.subject())
		return
	}
	covered := stat.Span{From: slices.MinFunc(all, byTime).period, To: slices.MaxFunc(all, byTime).period}
	j.decline(stat.ReasonDateNotCovered, "The loaded data %s for %s %s; it has figures %s.", lack, j.subject(), asked, covered.Words())
	if len(j.Places) == 1 && len(j.Query.Variables) == 1 {
		target := j.span.From
		if target == "" {
			target = j.span.To
		}
		distance := func(r reading) int { return int(math.Abs(float64(midMonth(r.period) - midMonth(target)))) }
		nearest := slices.MinFunc(all, func(a, b reading) int { return distance(a) - distance(b) }).evidence()
		j.Nearest = &nearest
	}
}

// midMonth counts half-months up to the middle of a period.
func midMonth(period string) int {
	months := func(day string) int {
		year, _ := strconv.Atoi(day[:len(day)-6])
		month, _ := strconv.Atoi(day[len(day)-5 : len(day)-3])
		return year*12 + month
	}
	return months(stat.FirstDay(period)) + months(stat.LastDay(period))
}

func (j *job) subject() string {
	measure := "“" + stat.Names(j.Query.Variables) + "”"
	if len(j.Query.Variables) > 2 {
		measure = "these measures"
	}
	if d := j.Query.Denominator; d != nil {
		measure += " with a matching “" + d.Name + "”"
	}
	if j.Query.ChildType != "" {
		return fmt.Sprintf("%s by %s in %s", measure, j.Query.ChildType, stat.Names(j.Query.Places))
	}
	return measure + " in " + stat.Names(j.Query.Places)
}

// noteLacking counts the places without a row, and names them if they are few.
func (j *job) noteLacking() {
	answered := map[string]bool{}
	for _, row := range j.Rows {
		answered[row.Place] = true
	}
	lacking := slices.DeleteFunc(slices.Clone(j.Places), func(p stat.Ref) bool { return answered[p.DCID] })
	switch j.Lacking = len(lacking); {
	case j.Lacking > 3:
		j.note("%d of the %d places have no figure for this period and are left out.", j.Lacking, len(j.Places))
	case j.Lacking > 0:
		j.note("Left out, with no figure for this period: %s.", stat.Names(lacking))
	}
}

// noteSources warns where one variable's rows come from several sources.
func (j *job) noteSources() {
	first := map[string]stat.Facet{}
	for _, row := range j.Rows {
		facet, seen := first[row.Variable]
		if !seen {
			first[row.Variable] = row.Facet
		} else if facet.Source != row.Source || facet.Method != row.Method {
			j.note("The rows come from more than one source or method, which may not be fully comparable.")
			return
		}
	}
}
