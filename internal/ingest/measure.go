package ingest

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"rigor/internal/quantity"
	"rigor/stat"
)

// ownPrefix starts the DCIDs that are made for a user's measures and entities.
const ownPrefix = "own/"

var signs = map[rune]string{'%': "percent", '$': "usd", '€': "eur", '£': "gbp", '<': "under", '>': "over", '+': "plus", '/': "per", '&': "and", '#': "number"}

// slug spells a name for a DCID. Signs are kept as words, since "<5" and ">5" are two measures.
func slug(name string) string {
	var spelt strings.Builder
	for _, r := range strings.ToLower(width.Fold.String(name)) {
		switch {
		case unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
			spelt.WriteRune(r)
		case signs[r] != "":
			spelt.WriteString(" " + signs[r] + " ")
		case unicode.IsSymbol(r):
			fmt.Fprintf(&spelt, " u%x ", r)
		default:
			spelt.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(spelt.String()), "_")
}

// A description is all that a sheet says of what one of its values measures.
type description struct {
	// name and code come from the row, and title from the column.
	name, code, title string
	breakdown         string
	unit, scale       string
	titleUnit         unit
}

// A measure is a description, understood.
type measure struct {
	label label
	// published is set where a publisher's code has settled the variable.
	published *published
	// first is the first cell read, and around what stood around its number.
	first, around string
	readings      map[string]reading
}

// A reading says where a measure's cells go that have the same signs around their numbers.
type reading struct {
	variable string
	facet    stat.Facet
	// power is the scale that the cell itself spells out, as "$1.2m" does.
	power int
	// grouped says that a comma can only part thousands, as in a count or after a dollar sign.
	grouped bool
}

func (s *sheet) measureOf(d description) (*measure, error) {
	if m := s.measures[d]; m != nil {
		return m, nil
	}
	m := &measure{readings: map[string]reading{}, published: s.published(d)}
	name := strings.Join(split(d.name+"\n"+d.title, "\n"), ", ")
	if d.name == "" && (s.column(roleMeasure) != absent || s.column(roleMeasureCode) != absent) {
		name = d.code
	}
	if name == "" {
		return nil, invalid("the measure is empty")
	}
	m.label = readLabel(name)
	if s.keepsIDs && !strings.Contains(name, " ") {
		m.label = label{text: bare(name), bare: bare(name)}
	} else if _, found, _ := s.known.set.Variable(bare(name)); found {
		m.label = label{text: bare(name), bare: bare(name)}
	}
	var err error
	for _, more := range []unit{d.titleUnit, readUnit(d.unit), readUnit(d.scale)} {
		if m.label.unit, err = m.label.unit.with(more); err != nil {
			return nil, err
		}
	}
	if m.label.unit == (unit{}) || m.label.unit.scale == "" && isMoney(m.label.unit.words) && isMoney(s.unit.words) {
		if m.label.unit, err = m.label.unit.with(s.unit); err != nil {
			return nil, err
		}
	}
	if d.breakdown != "" {
		m.label = m.label.within(d.breakdown)
	}
	s.measures[d] = m
	return m, nil
}

// within narrows a measure to one part of a breakdown.
func (l label) within(part string) label {
	if l.bare == "" {
		return label{text: l.text + ", " + part, unit: l.unit}
	}
	return label{l.bare + ", " + part + strings.TrimPrefix(l.text, l.bare), l.unit, l.bare + ", " + part}
}

// readingOf returns where a cell of a measure goes.
func (s *sheet) readingOf(m *measure, cell, around string) (reading, error) {
	if r, known := m.readings[around]; known {
		return r, nil
	}
	inCell, isUnit := readCellUnit(around)
	if !isUnit {
		return reading{}, notANumber(cell)
	}
	if m.first == "" {
		m.first, m.around = cell, around
	}
	if first, _ := readCellUnit(m.around); m.label.unit.words == "" && (first.words == "") != (inCell.words == "") {
		if !isMoney(first.words) { // Accountants write a currency only at the top of a column.
			return reading{}, invalid("of the values %s and %s only one has a unit: put the unit in the heading", quoted(m.first), quoted(cell))
		}
		inCell.words = first.words
	}
	if inCell.scale != "" && m.label.unit.scale != "" {
		return reading{}, invalid("the value %s has a scale, and so has its heading: keep one", quoted(cell))
	}
	u, err := m.label.unit.with(unit{words: inCell.words})
	if err != nil {
		return reading{}, err
	}
	r := reading{power: quantity.ParseUnit(inCell.scale).Power, facet: stat.Facet{Unit: u.String()}}
	if m.published != nil {
		r.variable, r.facet = m.published.variable.DCID, m.published.facet
		err = s.w.AddVariable(m.published.variable)
	} else {
		r.variable, err = s.variableFor(m.label, u)
	}
	of := quantity.UnitOf(r.facet, stat.Ref{DCID: r.variable})
	r.grouped = of.Power+r.power == 0 && of.Dimension == quantity.Count || strings.HasPrefix(around, "$") || strings.HasPrefix(around, "£")
	m.readings[around] = r
	return r, err
}

// variableFor returns the known variable that a label names, or else makes one.
func (s *sheet) variableFor(l label, u unit) (string, error) {
	isID := s.keepsIDs && !strings.Contains(l.text, " ")
	if isID && (s.config != nil || isSurelyDCID(l.text)) {
		return l.text, nil
	}
	for _, name := range []string{l.text, l.bare} {
		if dcid, err := s.known.variable(name, u); dcid != "" || err != nil {
			return dcid, err
		}
	}
	if isID {
		return l.text, nil
	}
	v := stat.Variable{Name: l.text}
	if u.String() == percent {
		if v.NoPerCapita = true; !strings.Contains(slug(v.Name), "percent") {
			v.Name += " (%)" // A count and a share may come under one heading.
		}
	}
	// Without its unit, a name that a known variable has would draw that one's questions.
	if v.Sentences = []string{v.Name}; l.bare != "" && l.bare != v.Name && s.known.variables[slug(l.bare)] == nil {
		v.Sentences = append(v.Sentences, l.bare)
	}
	v.DCID = ownPrefix + cmp.Or(slug(v.Name), "value")
	return v.DCID, s.w.AddVariable(v)
}
