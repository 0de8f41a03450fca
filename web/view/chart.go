package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A Chart describes a drawing to assets/static/js/charts.js.
type Chart struct {
	Kind string `json:"kind"`
	// Summary stands in for the drawing, for a reader who cannot see it.
	Summary string `json:"-"`
	Caption string `json:"-"`
	Series  []Line `json:"series"`
	// Stated is the figure as written, on a claim's chart.
	Stated *Dot `json:"stated,omitempty"`
	X      Axis `json:"x"`
	Y      Axis `json:"y"`
	// Atlas names a map's shapes.
	Atlas string `json:"atlas,omitempty"`
}

// A Line is a named run of dots.
type Line struct {
	Name   string `json:"name"`
	Points []Dot  `json:"points"`
}

// A Dot is one value, with the words that are shown on pointing at it.
type Dot struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Label string  `json:"label"`
	Text  string  `json:"text"`
	Place string  `json:"place,omitempty"`
}

// An Axis is one of a chart's scales.
type Axis struct {
	Title string `json:"title,omitempty"`
	Log   bool   `json:"log,omitempty"`
}

// dot plots a value multiplied out, so that an axis never reads "5K" for 5,000 million.
func dot(unit quantity.Unit, value float64, label string) Dot {
	return Dot{Y: value * math.Pow10(unit.Power), Label: label, Text: unit.Format(value)}
}

func datedDot(unit quantity.Unit, value float64, date string) Dot {
	d := dot(unit, value, period(date))
	d.X = yearOf(date)
	return d
}

// yearOf places the start of a period on an axis of years.
func yearOf(date string) float64 {
	var year float64
	perYear := []float64{1, 12, 12 * 31}
	for i, part := range strings.SplitN(stat.FirstDay(date), "-", len(perYear)) {
		n, _ := strconv.Atoi(part)
		year += float64(n-min(i, 1)) / perYear[i]
	}
	return year
}

// Chart draws the evidence's series with the stated value on it. It is nil without a series.
func (f *Figure) Chart() *Chart {
	if f.Evidence == nil || len(f.History) < 2 {
		return nil
	}
	series := *f.Evidence
	unit := unitOf(series)
	if series.Unit == stat.UnitTimes {
		unit = quantity.Unit{} // A multiple is a bare number, whatever its measure is in.
	}
	line := Line{Name: "Official"}
	for _, p := range f.History {
		line.Points = append(line.Points, datedDot(unit, p.Value, series.PeriodOf(p)))
	}
	first, last := line.Points[0], line.Points[len(line.Points)-1]
	return &Chart{
		Kind: "line", Series: []Line{line}, Stated: f.statedDot(unit), Y: Axis{Title: unit.String()},
		Summary: fmt.Sprintf("%s in %s went from %s in %s to %s in %s.",
			variableOf(series), placeOf(series), first.Text, first.Label, last.Text, last.Label),
	}
}

// statedDot is nil where the stated figure does not belong on the series' scale.
func (f *Figure) statedDot(unit quantity.Unit) *Dot {
	if f.Stated.Value == nil || f.Reason == stat.ReasonNotComparable {
		return nil
	}
	value, converted := quantity.StatedUnit(f.Stated).Convert(*f.Stated.Value, unit)
	if !converted {
		value = *f.Stated.Value / math.Pow10(unit.Power)
	}
	date := f.Evidence.Date
	if span := stat.ParseSpan(f.Query.Date); span.Single() {
		date = span.From
	}
	d := datedDot(unit, value, date)
	d.Text = "As written: " + f.Phrase.Text
	return &d
}

// captioned starts a chart of the first so many of something, and says if more were left out.
func captioned(kind string, first stat.Evidence, shown, all int) Chart {
	chart := Chart{Kind: kind, Y: Axis{Title: unitOf(first).String()}, Caption: variableOf(first)}
	if shown < all {
		chart.Caption += fmt.Sprintf(": the first %d of %s", shown, count(all))
	}
	chart.Summary = "A chart of the table below. " + chart.Caption
	return chart
}

// lineChart draws a line for each place's rows.
func lineChart(places [][]stat.Evidence) Chart {
	shown := min(len(places), mostLines)
	chart := captioned("line", places[0][0], shown, len(places))
	for _, run := range places[:shown] {
		line, unit := Line{Name: placeOf(run[0])}, unitOf(run[0])
		for _, row := range run {
			d := datedDot(unit, row.Value, row.Date)
			d.Label = line.Name + ", " + d.Label
			line.Points = append(line.Points, d)
		}
		slices.SortStableFunc(line.Points, func(a, b Dot) int { return cmp.Compare(a.X, b.X) })
		chart.Series = append(chart.Series, line)
	}
	return chart
}

func namedDots(rows []stat.Evidence, name func(stat.Evidence) string) []Line {
	dots := make([]Dot, len(rows))
	for i, row := range rows {
		dots[i] = dot(unitOf(row), row.Value, name(row))
		dots[i].Text += " · " + period(row.Date)
		dots[i].Place = row.Place
	}
	return []Line{{Points: dots}}
}

func barChart(rows []stat.Evidence, name func(stat.Evidence) string) Chart {
	shown := min(len(rows), mostBars)
	chart := captioned("bars", rows[0], shown, len(rows))
	chart.Series = namedDots(rows[:shown], name)
	return chart
}

// atlasOf names the shapes that fit a kind of place, if there are any.
func atlasOf(rows []stat.Evidence) string {
	isCountry := func(dcid string) bool { return strings.HasPrefix(dcid, "country/") }
	isState := func(dcid string) bool { return strings.HasPrefix(dcid, "geoId/") && len(dcid) == len("geoId/06") }
	for atlas, holds := range map[string]func(string) bool{"countries": isCountry, "us-states": isState} {
		if !slices.ContainsFunc(rows, func(row stat.Evidence) bool { return !holds(row.Place) }) {
			return atlas
		}
	}
	return ""
}

func mapChart(rows []stat.Evidence, atlas string) Chart {
	return Chart{Kind: "map", Atlas: atlas, Series: namedDots(rows, placeOf), Summary: "A map of the table below."}
}

// scatterChart takes rows in pairs: a place's first variable, then its second.
func scatterChart(rows []stat.Evidence) Chart {
	var dots []Dot
	var xs, ys []float64
	for i := 0; i+1 < len(rows); i += 2 {
		across, up := dot(unitOf(rows[i]), rows[i].Value, ""), dot(unitOf(rows[i+1]), rows[i+1].Value, "")
		dots = append(dots, Dot{X: across.Y, Y: up.Y, Label: placeOf(rows[i]) + ", " + period(rows[i].Date), Text: across.Text + " · " + up.Text})
		xs, ys = append(xs, across.Y), append(ys, up.Y)
	}
	return Chart{
		Kind: "scatter", Series: []Line{{Points: dots}}, Summary: "A scatter plot of the table below.",
		X: Axis{variableOf(rows[0]), spansPowersOfTen(xs)}, Y: Axis{variableOf(rows[1]), spansPowersOfTen(ys)},
	}
}

// spansPowersOfTen says that a linear axis would crowd most of the values into one corner.
func spansPowersOfTen(values []float64) bool {
	least := slices.Min(values)
	return least > 0 && slices.Max(values) > 200*least
}
