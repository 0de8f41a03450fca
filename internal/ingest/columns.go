package ingest

import (
	"context"
	"slices"
	"strings"
)

// chooseColumns decides, from the headings and from what the rows hold, which columns give the values,
// the places and the breakdowns.
func (s *sheet) chooseColumns(ctx context.Context) error {
	if err := s.choosePlaceColumn(); err != nil {
		return atLine(s.headerLine, err)
	}
	if err := s.chooseValues(); err != nil {
		return atLine(s.headerLine, err)
	}
	s.places.publisher = s.publisher()
	s.places.use(s.fields)
	varies, err := s.survey(ctx)
	if err != nil {
		return err
	}
	if f := s.field(rolePlace); f != nil && s.places.onlyGroups() {
		f.role = roleIgnored
		s.places.use(s.fields)
		if varies, err = s.survey(ctx); err != nil {
			return err
		}
	}
	for _, f := range s.fields {
		if v := varies[f]; v != nil && (f.role == roleBreakdown || v.withinPlace && f.empty == 0 || !v.atAll && f.empty == 0) {
			s.breakdowns = append(s.breakdowns, f)
		}
	}
	return nil
}

// choosePlaceColumn falls back on the first column of words, where no heading names a place.
func (s *sheet) choosePlaceColumn() error {
	if f := s.field(rolePlace); f != nil && f.isNumeric() && heading(f.label) == "area" {
		f.role = roleOther
	}
	if slices.ContainsFunc(s.fields, func(f *field) bool { return f.role.isPlace() && f.role != roleCode }) {
		return nil
	}
	for _, f := range s.fields {
		if (f.role == roleOther || f.role == roleBreakdown && isOneOf(f.label, "product")) && !f.isDated() && f.isWords() {
			f.role = rolePlace
			return nil
		}
	}
	if s.field(roleCode) != nil {
		return nil
	}
	return noPlace(quoted(strings.Join(s.filled(), ",")))
}

// chooseValues also leaves in each one's label only what tells its measure from the row's.
func (s *sheet) chooseValues() error {
	wide := slices.ContainsFunc(s.fields, (*field).isDated)
	named := s.field(roleMeasure) != nil || s.field(roleMeasureCode) != nil
	for _, f := range s.fields {
		switch {
		case wide && !f.isDated():
			if f.role == roleOther && f.isNumeric() && sheetPatterns().span.MatchString(f.label) {
				return notADate(f.label)
			}
		case named && s.field(roleValue) != nil && !wide && f.role != roleValue:
		case wide, f.role == roleValue, f.role == roleOther && f.isNumeric() && f.label != "" && !strings.HasSuffix(strings.ToLower(" "+f.label), " id"):
			s.values = append(s.values, f)
		}
	}
	if len(s.values) == 0 {
		return invalid("no column under the header %s holds numbers", quoted(strings.Join(s.filled(), ",")))
	}
	if title := readLabel(s.name); s.unit == (unit{}) && len(s.above) > 0 && s.haveOneLabel() {
		s.unit = title.unit
	}
	for _, f := range s.values {
		s.nameValues(f, named)
	}
	return nil
}

func (s *sheet) haveOneLabel() bool {
	return !slices.ContainsFunc(s.values, func(f *field) bool { return f.label != s.values[0].label })
}

// nameValues replaces a title that names no measure, such as "Value (USD)" or "2019", but keeps its unit.
func (s *sheet) nameValues(f *field, namedByRow bool) {
	if l := readLabel(f.label); f.label == "" || l.bare == "" && l.unit.isPure() || roleOf(f.label) == roleValue {
		f.label, f.unit = "", l.unit
	}
	if f.label == "" && !namedByRow {
		f.label = s.name
	}
}

// A variety says how a column of words changes from row to row.
type variety struct {
	first              string
	atAll, withinPlace bool
}

// survey finds the distinct places, and how the columns of unknown meaning vary. One that each place keeps
// to describes the place. Any other may split a measure, as a column of sexes would.
func (s *sheet) survey(ctx context.Context) (map[*field]*variety, error) {
	var watched []*field
	varies := map[*field]*variety{}
	for _, f := range s.fields {
		unknown := f.role == roleOther && f.isWords() && f.label != "" && !slices.Contains(s.values, f)
		if !s.keepsIDs && s.places.publisher == "" && (unknown || f.role == roleBreakdown) {
			watched, varies[f] = append(watched, f), &variety{}
		}
	}
	return varies, s.eachRow(ctx, func(r row) error {
		where := s.places.spotOf(r)
		for _, f := range watched {
			v, cell := varies[f], r.get(f.column)
			if v.first == "" {
				v.first = cell
			}
			v.atAll = v.atAll || cell != v.first
			v.withinPlace = v.withinPlace || cell != where.cells[f.column]
		}
		return nil
	})
}
