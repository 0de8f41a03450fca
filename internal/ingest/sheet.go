package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rigor/stat"
)

// sampleCells is how many of a column's cells show whether it holds numbers.
const sampleCells = 500

// A sheet is an ordinary table of observations, long or wide, whose places and measures go by name.
type sheet struct {
	*table
	observer *observer
	spool    *spool
	fields   []*field
	// keepsIDs is set in Data Commons' own layout, where a cell without spaces may be a new DCID.
	keepsIDs bool

	date, year, quarter, month, day column
	basis                           stat.Basis
	sheetDate                       string
	// name and unit are those of the measure, where the columns give none.
	name string
	unit unit

	values, breakdowns []*field
	places             *locator
	measures           map[description]*measure
}

func readSheet(ctx context.Context, t *table) error {
	s, err := newSheet(t)
	if err != nil {
		return err
	}
	defer s.spool.discard()
	return t.observe(func(_ *observer, r row) error { return s.keep(r) }, func(o *observer) error { return s.read(ctx, o) })
}

func newSheet(t *table) (s *sheet, err error) {
	s = &sheet{table: t, fields: t.fields(), measures: map[description]*measure{}}
	s.name, s.unit = t.caption()
	if isDate(t.sheet) {
		s.sheetDate = t.sheet
	}
	s.places = &locator{source: t.source, lacking: map[[2]string]bool{}}
	s.spool, err = newSpool(t.w.Scratch())
	return s, err
}

// keepIDs reads the table as Data Commons' own layout, in which only these columns count.
func (s *sheet) keepIDs(roles map[column]role) {
	s.keepsIDs, s.places.keepsIDs = true, true
	for _, f := range s.fields {
		*f = field{column: f.column, role: cmp.Or(roles[f.column], roleIgnored)}
	}
}

// field returns the column with a role, or nil.
func (s *sheet) field(r role) *field {
	if i := slices.IndexFunc(s.fields, func(f *field) bool { return f.role == r }); i >= 0 {
		return s.fields[i]
	}
	return nil
}

func (s *sheet) column(r role) column {
	if f := s.field(r); f != nil {
		return f.column
	}
	return absent
}

// keep sets a row aside until all have been seen, and notes what its columns hold.
func (s *sheet) keep(r row) error {
	if s.spool.rows == 0 && s.takeUnits(r) {
		return nil
	}
	for _, f := range s.fields {
		switch cell := r.get(f.column); {
		case cell == "":
			f.empty++
		case f.numbers+f.words >= sampleCells, isMissing(cell):
		case looksNumeric(cell), f.role == roleOther && strings.ContainsAny(cell[:1], "<>~#"): // Those are refused, not passed over.
			f.numbers++
		default:
			f.words++
		}
	}
	s.spool.add(r)
	return nil
}

// takeUnits reads a row of units under the header into the columns' labels, and reports whether r is one.
func (s *sheet) takeUnits(r row) bool {
	if slices.ContainsFunc(r.cells, func(cell string) bool { return looksNumeric(cell) && !readUnit(cell).isPure() }) ||
		!slices.ContainsFunc(s.fields, func(f *field) bool {
			return f.role.isPlace() && r.get(f.column) == "" || isOneOf(r.get(f.column), "unit units")
		}) {
		return false
	}
	for _, f := range s.fields {
		if cell := strings.Trim(r.get(f.column), "()[]"); readUnit(cell).isKnown() && readLabel(f.label).unit == (unit{}) {
			f.label = strings.TrimSpace(f.label + " (" + cell + ")")
		}
	}
	return true
}

// read turns the rows that were kept into observations.
func (s *sheet) read(ctx context.Context, o *observer) error {
	if s.spool.rows == 0 {
		return nil
	}
	s.observer = o
	s.date, s.year, s.quarter, s.month, s.day = s.column(roleDate), s.column(roleYear), s.column(roleQuarter), s.column(roleMonth), s.column(roleDay)
	if s.year != absent && isOneOf(s.headings[s.year], "fiscalyear fy") {
		s.basis = stat.BasisFiscalYear
	}
	if err := s.chooseColumns(ctx); err != nil {
		return err
	}
	if err := s.places.resolve(ctx); err != nil {
		return err
	}
	columns := [...]column{s.column(roleMeasure), s.column(roleMeasureCode), s.column(roleUnit), s.column(roleScale), s.column(roleSource)}
	return s.eachRow(ctx, func(r row) error {
		d := description{name: r.get(columns[0]), code: r.get(columns[1]), unit: r.get(columns[2]), scale: r.get(columns[3]), breakdown: s.breakdownOf(r)}
		return s.refusals.note(atLine(r.line, s.readRow(r, d, r.get(columns[4]))))
	})
}

// eachRow passes over the rows without values, such as notes and the headings of sections.
func (s *sheet) eachRow(ctx context.Context, use func(row) error) error {
	return s.spool.each(ctx, func(r row) error {
		if !slices.ContainsFunc(s.values, func(f *field) bool { return !isMissing(r.get(f.column)) }) {
			return nil
		}
		return use(r)
	})
}

func (s *sheet) breakdownOf(r row) string {
	var parts []string
	for _, f := range s.breakdowns {
		switch cell := r.get(f.column); {
		case cell == "", isOneOf(heading(cell), "total all both bothsexes allages"):
		case f.isNumeric(), isOneOf(cell, "yes no true false y n m f"):
			parts = append(parts, f.label+" "+cell)
		default:
			parts = append(parts, cell)
		}
	}
	return strings.Join(parts, ", ")
}

func (s *sheet) readRow(r row, d description, source string) error {
	where := s.places.spotOf(r)
	if where.dcid == "" {
		return where.err
	}
	for _, f := range s.values {
		cell, date := withoutMark(r.get(f.column)), s.dateOf(r, f)
		if isMissing(cell) || s.leavesOut(date) {
			continue
		}
		d.title, d.titleUnit = f.label, f.unit
		m, err := s.measureOf(d)
		if err != nil {
			return err
		}
		number, around := splitAmount(cell)
		reading, err := s.readingOf(m, cell, around)
		if err != nil {
			return err
		}
		if s.keepsIDs {
			given := s.facetOf(r)
			given.Unit = reading.facet.Unit
			reading.facet = given
		}
		s.observer.commaGroups = s.observer.commaGroups || reading.grouped && strings.Contains(number, ",")
		reading.facet.Basis = s.basis
		reading.facet.Source = cmp.Or(source, reading.facet.Source)
		err = s.observer.add(observation{r.line, where.dcid, reading.variable, date, number, reading.facet, reading.power})
		if err != nil {
			return err
		}
	}
	return nil
}

// leavesOut is true of the dates of rows that hold no observation that rigor can use.
func (s *sheet) leavesOut(date string) bool {
	if date != "" && isLetter(date[0]) {
		return isTotal(date)
	}
	// Our World in Data's series reach back to 10,000 BC.
	return s.places.publisher != "" && (len(date) < len("1000") && date != "" || strings.HasPrefix(date, "-"))
}

// facetOf reads the facet of a row in Data Commons' own layout.
func (t *table) facetOf(r row) stat.Facet {
	return facetFrom(func(name string) string { return t.get(r, name) })
}
