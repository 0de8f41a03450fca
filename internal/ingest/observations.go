package ingest

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rigor/internal/quantity"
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
	// power is the power of ten that the value is still to be multiplied by.
	power int
}

// An observer reads one file's observations into the dataset.
type observer struct {
	*source
	// defaults fill the gaps of each observation's facet.
	defaults stat.Facet
	// usuallyPoint says that 1.234 has decimals where nothing shows otherwise. Spreadsheets use
	// semicolons between columns just where that is not so.
	usuallyPoint bool
	// commaGroups says that a value such as $1,200 has shown what a comma does, where no other shows it.
	commaGroups bool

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

// readObservations reads Data Commons' own layout. Rows that hold names are left to a sheet.
func readObservations(ctx context.Context, t *table) error {
	entity, variable, date, value := t.column("entity"), t.column("variable"), t.column("date"), t.column("value")
	s, err := newSheet(t)
	if err != nil {
		return err
	}
	defer s.spool.discard()
	if t.config != nil || !slices.ContainsFunc(s.fields, func(f *field) bool { return f.role.isPlace() && f.column != entity }) {
		s.keepIDs(map[column]role{entity: rolePlace, variable: roleMeasure, date: roleDate, value: roleValue, t.column("unit"): roleUnit})
	}
	return t.observe(func(o *observer, r row) error {
		obs := observation{r.line, r.get(entity), r.get(variable), r.get(date), r.get(value), t.facetOf(r), 0}
		if len(obs.facet.Unit) > 1 && isDigits(obs.facet.Unit) {
			return invalid("the unit %s is a number: put quotes around a value that holds %q", quoted(obs.facet.Unit), t.separator)
		}
		if _, around := splitAmount(obs.value); !s.keepsIDs || !isSurelyDCID(obs.entity) || !isSurelyDCID(obs.variable) || around != "" && around != "%" {
			return s.keep(r)
		}
		s.places.sawReal = s.places.sawReal || t.config == nil && hasPlacePrefix(bare(obs.entity))
		return o.add(obs)
	}, func(o *observer) error { return s.read(ctx, o) })
}

// isSurelyDCID is true of most DCIDs, and of no ordinary name.
func isSurelyDCID(cell string) bool {
	return cell == earth || strings.ContainsAny(cell, "/_:") && !strings.Contains(cell, " ")
}

// get gives a row's cell by its column's name.
func (t *table) get(r row, name string) string {
	c, known := t.columns[name]
	if !known {
		c = t.column(name)
		t.columns[name] = c
	}
	return r.get(c)
}

// observe reads a table whose rows give observations, at once or, with finish, when all have been seen.
func (t *table) observe(use func(*observer, row) error, finish ...func(*observer) error) error {
	o := newObserver(t.source, t.separator != ';')
	t.hasFootnotes = true
	if err := t.rows(func(r row) error { return use(o, r) }); err != nil {
		return err
	}
	for _, step := range finish {
		if err := step(o); err != nil {
			return err
		}
	}
	if err := o.settle(); err != nil {
		return err
	}
	if o.added == 0 && len(t.refusals.list) == 0 {
		return invalid("every value is empty or marked as missing")
	}
	return nil
}

// add stores an observation, or holds it back while it can be read in two ways.
func (o *observer) add(obs observation) error {
	mark, order := o.mark.style, o.order.style
	err := o.store(obs)
	if isAmbiguous(err) {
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
		if o.mark.style == "" && (o.commaGroups || o.usuallyPoint && strings.Contains(obs.value, ".")) {
			o.mark = habit{decimalPoint, obs.value}
		}
		if err := o.refusals.note(atLine(obs.line, o.store(obs))); err != nil {
			return err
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
	if isMissing(obs.value) {
		if isAmbiguous(dateErr) {
			return nil
		}
		return dateErr
	}
	number, isPercent := strings.CutSuffix(obs.value, "%")
	if o.sheet != "" && isPlainDecimal(number) { // A workbook keeps its numbers so in every language.
		if err := o.mark.learn(decimalPoint, number); err != nil {
			return err
		}
	}
	value, valueErr := parseNumber(strings.TrimSpace(number), &o.mark)
	facet, facetErr := o.completed(obs.facet, when, isPercent)
	if err := cmp.Or(facetErr, dateErr, valueErr); err != nil {
		return err
	}
	if obs.power != 0 {
		value = quantity.Times(value, math.Pow10(obs.power))
	}
	o.added++
	o.w.At(o.name, obs.line)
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
