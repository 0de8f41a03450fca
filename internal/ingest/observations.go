package ingest

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"rigor/stat"
)

// maxWaiting bounds the observations that wait for a later one to show how they are to be read.
const maxWaiting = 100_000

const percent = "Percent"

// An observation is one as a file writes it.
type observation struct {
	line                          int
	entity, variable, date, value string
	facet                         stat.Facet
}

// An observer reads one file's observations into the dataset.
type observer struct {
	*source
	// defaults fill the gaps of each observation's facet.
	defaults stat.Facet
	// usuallyPoint says that 1.234 has decimals where nothing shows otherwise. Spreadsheets use
	// semicolons between columns just where that is not so.
	usuallyPoint bool

	mark, order habit
	dates       map[string]date
	waiting     []observation
	added       int
}

func newObserver(src *source, usuallyPoint bool) *observer {
	o := &observer{source: src, usuallyPoint: usuallyPoint, dates: map[string]date{}, defaults: src.config.facet()}
	o.defaults.Source = cmp.Or(o.defaults.Source, clean(strings.TrimSuffix(filepath.Base(src.path), ".gz")))
	return o
}

// facetFrom reads a facet from the properties of a row, a node or a configuration.
func facetFrom(get func(property string) string) stat.Facet {
	return stat.Facet{
		Source: get("provenance"), Unit: get("unit"), ScalingFactor: get("scalingFactor"),
		Method: get("measurementMethod"), Period: get("observationPeriod"),
	}
}

func readObservations(t *table) error {
	entity, variable, date, value := t.column("entity"), t.column("variable"), t.column("date"), t.column("value")
	get := t.getter()
	return t.observe(func(o *observer, r row) error {
		facet := facetFrom(func(name string) string { return get(r, name) })
		if len(facet.Unit) > 1 && isDigits(facet.Unit) {
			return invalid("the unit %s is a number: put quotes around a value that holds %q", quoted(facet.Unit), t.separator)
		}
		return o.add(observation{r.line, r.get(entity), r.get(variable), r.get(date), r.get(value), facet})
	})
}

// getter returns a function that gives a row's cell by its column's name.
func (t *table) getter() func(r row, name string) string {
	columns := map[string]column{}
	return func(r row, name string) string {
		c, known := columns[name]
		if !known {
			c = t.column(name)
			columns[name] = c
		}
		return r.get(c)
	}
}

// observe reads a table whose rows give observations.
func (t *table) observe(use func(*observer, row) error) error {
	o := newObserver(t.source, t.separator != ';')
	if err := t.rows(func(r row) error { return use(o, r) }); err != nil {
		return err
	}
	if err := o.settle(); err != nil {
		return err
	}
	if o.added == 0 {
		return invalid("every value is empty or marked as missing")
	}
	return nil
}

// add stores an observation, or holds it back while it can be read in two ways.
func (o *observer) add(obs observation) error {
	mark, order := o.mark.style, o.order.style
	err := o.store(obs)
	if _, ambiguous := errors.AsType[ambiguity](err); ambiguous {
		o.waiting, err = append(o.waiting, obs), nil
	}
	switch {
	case err != nil:
		return atLine(obs.line, err)
	case len(o.waiting) > maxWaiting:
		return o.settle()
	case mark == o.mark.style && order == o.order.style:
		return nil
	}
	waiting := o.waiting
	o.waiting = nil
	for _, obs := range waiting {
		if err := o.add(obs); err != nil {
			return err
		}
	}
	return nil
}

// settle stores or refuses the observations that are still waiting.
func (o *observer) settle() error {
	for _, obs := range o.waiting {
		if o.usuallyPoint && o.mark.style == "" && strings.Contains(obs.value, ".") {
			o.mark = habit{decimalPoint, obs.value}
		}
		if err := o.store(obs); err != nil {
			return atLine(obs.line, err)
		}
	}
	o.waiting = nil
	return nil
}

func (o *observer) store(obs observation) error {
	place, placeErr := asDCID("entity", obs.entity)
	variable, variableErr := asDCID("variable", obs.variable)
	if err := cmp.Or(placeErr, variableErr); err != nil {
		return err
	}
	when, dateErr := o.readDate(obs.date)
	// Data Commons' own importer takes NaN for a missing value, so its folders may hold it.
	if isMissing(obs.value) || (o.config != nil && strings.EqualFold(obs.value, "NaN")) {
		if _, ambiguous := errors.AsType[ambiguity](dateErr); ambiguous {
			return nil
		}
		return dateErr
	}
	number, isPercent := strings.CutSuffix(obs.value, "%")
	value, valueErr := parseNumber(strings.TrimSpace(number), &o.mark)
	facet, facetErr := o.completed(obs.facet, when, isPercent)
	if err := cmp.Or(facetErr, dateErr, valueErr); err != nil {
		return err
	}
	o.added++
	o.w.At(o.path, obs.line)
	return o.w.AddObservation(stat.Key{Variable: variable, Place: place}, facet, stat.Point{Date: when.text, Value: value})
}

func (o *observer) readDate(cell string) (date, error) {
	if when, known := o.dates[cell]; known {
		return when, nil
	}
	when, err := parseDate(cell, &o.order)
	if err == nil {
		o.dates[strings.Clone(cell)] = when
	}
	return when, err
}

// completed fills a facet from the file's defaults, and from how the date and value are written.
func (o *observer) completed(f stat.Facet, when date, isPercent bool) (stat.Facet, error) {
	f.Source = provenanceName(cmp.Or(f.Source, o.defaults.Source))
	f.Unit = unitDCID(cmp.Or(f.Unit, o.defaults.Unit))
	f.ScalingFactor = strings.TrimSuffix(cmp.Or(f.ScalingFactor, o.defaults.ScalingFactor), ".0")
	f.Method = bare(cmp.Or(f.Method, o.defaults.Method))
	f.Period = cmp.Or(f.Period, o.defaults.Period)
	if strings.HasPrefix(f.Period, "p") {
		f.Period = strings.ToUpper(f.Period)
	}
	if when.quarter {
		f.Period = cmp.Or(f.Period, "P3M")
	}
	if isPercent {
		if f.Unit = cmp.Or(f.Unit, percent); f.Unit != percent {
			return f, invalid("the value has a %% sign, but its unit is %s", quoted(f.Unit))
		}
	}
	return f, nil
}

func provenanceName(cell string) string { return strings.TrimPrefix(bare(cell), "provenance/") }

func unitDCID(cell string) string {
	if cell == "%" || strings.EqualFold(cell, percent) {
		return percent
	}
	return bare(cell)
}
