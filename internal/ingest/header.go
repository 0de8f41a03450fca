package ingest

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var sheetLayout = layout{"observations", []string{"place", "date"}, readSheet}

// A field is one column of an ordinary spreadsheet.
type field struct {
	column
	role role
	// date is the date that the title gives to the column's values, and label the rest of the title.
	date, label string
	// month is a title that is only a month or a quarter, whose year is in another column.
	month string
	// unit is that of a title which names no measure.
	unit unit
	// What the rows show: how many cells are empty, and what the first filled ones hold.
	empty, numbers, words int
}

func (f *field) isDated() bool { return f.date != "" || f.month != "" }

func (f *field) isWords() bool { return f.words > 0 && !f.isNumeric() }

// isNumeric is generous, since a stray word is refused aloud and a column of words passed over.
func (f *field) isNumeric() bool { return f.numbers > 0 && 4*f.numbers >= f.words }

// fields reads a header's titles.
func (t *table) fields() []*field {
	fields := make([]*field, len(t.titles))
	taken := map[role]bool{}
	for i, title := range t.titles {
		f := &field{column: column(i), role: roleOf(title), label: titleWithoutMark(title)}
		if taken[f.role] && f.role != roleBreakdown && f.role != roleIgnored {
			f.role = roleOther
		}
		if f.role == roleOther {
			f.date, f.label = datedTitle(title)
		}
		fields[i], taken[f.role] = f, true
	}
	datedRows := slices.ContainsFunc(fields, func(f *field) bool { return f.role.isDate() })
	for i, f := range fields {
		switch {
		case taken[roleYear] && isMonthOrQuarter(f.label):
			f.month, f.label = f.label, ""
		case datedRows && f.label != "": // "Index 2015" is then a name.
			f.date, f.label = "", titleWithoutMark(t.titles[i])
		}
	}
	return fields
}

func isMonthOrQuarter(title string) bool {
	return title != "" && isLetter(title[0]) && isDate(title+" 2000")
}

// isSheetHeader tells a spreadsheet's header from its title lines and its rows.
func (t *table) isSheetHeader() bool {
	var places, dateColumns, dated int
	for _, f := range t.fields() {
		switch {
		case f.role.isPlace():
			places++
		case f.role.isDate():
			dateColumns++
		case f.date != "":
			dated++
		case looksNumeric(f.label):
			return false
		}
	}
	titles := len(t.filled())
	switch {
	case places > 0:
		return titles > 1 && dated > 0 || titles > 2 && dateColumns > 0 || titles > 1 && isDate(t.sheet)
	case dateColumns > 0:
		return titles > 2 && dated == 0
	}
	return dated > 1 && !slices.ContainsFunc(t.above, func(line *table) bool { return len(line.filled()) >= titles })
}

func (t *table) filled() []string {
	return slices.DeleteFunc(slices.Clone(t.titles), func(cell string) bool { return cell == "" })
}

// incompleteSheet explains a table of numbers that lacks a date or a place, if the lines hold one.
func incompleteSheet(lines []*table) error {
	lines = slices.DeleteFunc(slices.Clone(lines), func(t *table) bool { return len(t.filled()) < 2 })
	for i, t := range lines[:max(len(lines)-1, 0)] {
		if slices.ContainsFunc(t.titles, looksNumeric) || !slices.ContainsFunc(lines[i+1].titles, looksNumeric) {
			continue
		}
		header := quoted(strings.Join(t.filled(), ","))
		if slices.ContainsFunc(t.fields(), func(f *field) bool { return f.role.isDate() }) {
			return atLine(t.headerLine, noPlace(header))
		}
		return atLine(t.headerLine, invalid("the header %s gives no date: add a column headed Year or Date, "+
			`or put the year in each value's heading, as in "Population 2024"`, header))
	}
	return nil
}

func noPlace(header string) error {
	return invalid("the header %s gives no place: add a column headed Country, State, County, City or Name", header)
}

// caption names the measure of a sheet whose columns do not, and finds a unit in the lines above the header.
func (t *table) caption() (name string, u unit) {
	for _, line := range t.above {
		text := strings.Join(line.filled(), ", ")
		if text == "" {
			continue
		}
		_, said, _ := strings.Cut(text, ":")
		switch only := readUnit(withoutLeadIn(strings.Trim(cmp.Or(said, text), " ()[]."))); {
		case only.isPure():
			u = only
		case name == "" && (len(line.filled()) == 1 || strings.Count(line.titles[0], " ") > 1 && line.sheet == "") && !isFootnote(line.titles) && !strings.HasPrefix(text, "sep="):
			name = withoutTableWords(text)
		}
	}
	if generic := strings.TrimRight(heading(t.sheet), "0123456789"); name == "" && !isOneOf(generic, "sheet data table tabelle feuil hoja") && generic != "" {
		name = t.sheet
	}
	file := filepath.Base(strings.TrimSuffix(t.path, ".gz"))
	return cmp.Or(name, clean(strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(file, filepath.Ext(file)))), "Value"), u
}

// withoutLeadIn drops the start of "All figures in thousands".
func withoutLeadIn(text string) string {
	words := strings.Fields(text)
	for len(words) > 0 && isOneOf(words[0], "all figures values numbers amounts data are") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// withoutTableWords leaves the measure of "Table 2. Revenue by store, 2019-2023 (USD)".
func withoutTableWords(title string) string {
	return cmp.Or(clean(sheetPatterns().tableWords.ReplaceAllString(titleWithoutMark(title), "$1")), title)
}

// dateOf joins the cells that date a value.
func (s *sheet) dateOf(r row, f *field) string {
	if f.date != "" {
		return f.date
	}
	year, quarter, month, day := withoutMark(r.get(s.year)), r.get(s.quarter), r.get(s.month), r.get(s.day)
	month = cmp.Or(f.month, month)
	// The finest column that holds a whole date has the say.
	for _, cell := range [...]string{r.get(s.date), day, month, quarter} {
		if len(cell) >= len("2024") && strings.ContainsAny(cell, "12") {
			return withoutMark(cell)
		}
	}
	switch part := cmp.Or(month, quarter, r.get(s.date)); {
	case s.year == absent:
		return cmp.Or(part, day, s.sheetDate)
	case part == "":
		return year
	case month == "" && isDigits(quarter):
		return year + "-Q" + quarter
	case day != "":
		return year + "-" + monthNumber(part) + "-" + day
	default:
		return year + "-" + part
	}
}

func monthNumber(month string) string {
	if t, err := time.Parse("Jan", month[:min(len(month), len("Jan"))]); err == nil {
		return t.Format("1")
	}
	return month
}
