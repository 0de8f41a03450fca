package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"time"

	"github.com/dustin/go-humanize"

	"rigor/internal/export"
	"rigor/internal/quantity"
	"rigor/stat"
	"rigor/web/assets"
)

// notChecked stands beside the verdicts, for a number that was not taken for a statistic.
const notChecked stat.Verdict = "unchecked"

// mostCitations bounds the rows cited beside one figure: a change may rest on decades of rates.
const mostCitations = 4

var verdictWords = map[stat.Verdict]string{
	stat.Verified: "Verified", stat.Contradicted: "Contradicted", stat.Unverified: "Unverified", notChecked: "Not checked",
}

var reasonWords = map[stat.Reason]string{
	stat.ReasonAgrees:         "A source agrees",
	stat.ReasonDiffers:        "No source agrees",
	stat.ReasonOtherDate:      "True of another date",
	stat.ReasonScale:          "Off by a power of ten",
	stat.ReasonSign:           "The sign is reversed",
	stat.ReasonNoVariable:     "No measure matches",
	stat.ReasonNoPlace:        "No place matches",
	stat.ReasonAmbiguous:      "More than one reading",
	stat.ReasonClose:          "Too near to call wrong",
	stat.ReasonNoData:         "The sources have no figure",
	stat.ReasonDateNotCovered: "No figure for that date",
	stat.ReasonStaleData:      "The newest figure is too old",
	stat.ReasonNotComparable:  "Not comparable",
	stat.ReasonSourceError:    "The lookup failed",
	stat.ReasonBudget:         "Not looked up",
}

var stanceWords = map[stat.Stance]string{
	stat.StanceQuoted: "quoted", stat.StanceDenied: "denied", stat.StanceForecast: "a forecast",
}

var shapeWords = map[stat.Template]string{
	stat.TemplatePoint:         "One figure",
	stat.TemplateSeries:        "A measure over time",
	stat.TemplateCompare:       "A comparison of places",
	stat.TemplateContained:     "A measure across places",
	stat.TemplateRankPlaces:    "A ranking of places",
	stat.TemplateRankVariables: "A ranking of measures",
	stat.TemplateChange:        "A change between dates",
	stat.TemplateCorrelation:   "How two measures relate",
	stat.TemplateFilter:        "The places past a threshold",
	stat.TemplateTopic:         "An overview",
}

func functions() template.FuncMap {
	return template.FuncMap{
		"asset":       assets.URL,
		"examples":    Examples,
		"word":        func(verdict any) string { return verdictWords[stat.Verdict(fmt.Sprint(verdict))] },
		"reason":      func(r stat.Reason) string { return cmp.Or(reasonWords[r], string(r)) },
		"stance":      func(s stat.Stance) string { return stanceWords[s] },
		"day":         func(t time.Time) string { return t.Local().Format("2 January 2006") },
		"moment":      func(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04 MST") },
		"correlation": func(r float64) string { return fmt.Sprintf("%.2f", r) },
		"amount":      func(value float64, unit string) string { return quantity.ParseUnit(unit).Format(value) },
		"few":         func(rows []stat.Evidence) []stat.Evidence { return rows[:min(len(rows), mostCitations)] },
		"count":       count,
		"counts":      counts,
		"json":        jsonText,
		"names":       stat.Names,
		"official":    export.Figure,
		"period":      period,
		"shape":       shape,
		"link":        export.Link,
		"formats":     func() []export.Format { return export.Formats },
	}
}

func count(n int) string { return humanize.Comma(int64(n)) }

func jsonText(v any) (string, error) {
	data, err := json.Marshal(v)
	return string(data), err
}

func unitOf(e stat.Evidence) quantity.Unit {
	return quantity.UnitOf(e.Facet, stat.Ref{DCID: e.Variable, Name: e.VariableName})
}

func variableOf(e stat.Evidence) string { return cmp.Or(e.VariableName, e.Variable) }
func placeOf(e stat.Evidence) string    { return cmp.Or(e.PlaceName, e.Place) }

func period(notation string) string { return stat.ParseSpan(notation).Label() }

func shape(q stat.Query) string {
	if q.Order == "" {
		return shapeWords[q.Template]
	}
	return shapeWords[q.Template] + ": the " + string(q.Order)
}
