package ingest

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A role is what a spreadsheet's column holds. headings.txt lists the headings of each.
type role string

const (
	roleOther role = ""

	roleCountry role = "country"
	roleState   role = "state"
	roleCounty  role = "county"
	roleCity    role = "city"
	rolePlace   role = "place"
	roleOwn     role = "own"
	// roleID holds codes that can only be places', and roleCode ones that may be anything's.
	roleID   role = "id"
	roleCode role = "code"

	roleDate    role = "date"
	roleYear    role = "year"
	roleQuarter role = "quarter"
	roleMonth   role = "month"
	roleDay     role = "day"

	roleMeasure     role = "measure"
	roleMeasureCode role = "measurecode"
	roleValue       role = "value"
	roleUnit        role = "unit"
	roleScale       role = "scale"
	roleSource      role = "source"
	roleBreakdown   role = "breakdown"
	roleIgnored     role = "ignored"
)

// levels are the roles of the columns that name places, the widest first.
var levels = []role{roleCountry, roleState, roleCounty, roleCity, rolePlace, roleOwn}

// codes is the role of a column with the codes of r's places.
func (r role) codes() role { return r + roleCode }

func (r role) level() role { return role(strings.TrimSuffix(string(r), string(roleCode))) }

//go:embed headings.txt
var headingsFile string

var roleOfHeading = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for line := range strings.Lines(headingsFile) {
		if name, headings, _ := strings.Cut(line, ":"); !isComment(strings.TrimSpace(line)) {
			for heading := range strings.FieldsSeq(headings) {
				roles[heading] = role(name)
			}
		}
	}
	for heading, r := range placeHeadings(roles) {
		if _, listed := roles[heading]; !listed {
			roles[heading] = r
		}
	}
	return roles
})

// placeHeadings derives "State name" and "County FIPS" from "State" and "County".
func placeHeadings(roles map[string]role) map[string]role {
	derived := map[string]role{}
	for heading, r := range roles {
		if !r.isLevel() {
			continue
		}
		derived[heading+"name"] = r
		for ending := range strings.FieldsSeq("code id number no fips fipscode fp iso iso2 iso3 isocode abbr abbrev abbreviation postal postalcode") {
			derived[heading+ending] = r.codes()
		}
	}
	return derived
}

func (r role) isLevel() bool { return slices.Contains(levels, r) }

func (r role) isPlace() bool { return r == roleID || r == roleCode || r.level().isLevel() }

func (r role) isDate() bool {
	return r == roleDate || r == roleYear || r == roleQuarter || r == roleMonth || r == roleDay
}

func roleOf(title string) role {
	title = withoutMark(title)
	if r, known := roleOfHeading()[heading(title)]; known {
		return r
	}
	if m := readLabel(title); m.bare != "" && roleOfHeading()[heading(m.bare)] == roleValue {
		return roleValue
	}
	return roleOther
}

var sheetPatterns = sync.OnceValue(func() (p struct{ mark, note, footnote, year, dateInTitle, span, total, tableWords *regexp.Regexp }) {
	const marks = `[*†‡]+|[⁰¹²³⁴-⁹]+|\[\w{1,2}\]|\((?:\d|[a-z]|est\.?|prov\.?|estimated?|provisional|preliminary|revised)\)`
	const year = `(?:1[7-9]|20)\d\d`
	p.mark = regexp.MustCompile(`(\S) ?(?:` + marks + `)$`)
	p.note = regexp.MustCompile(`(?i)^(?:data )?(?:sources?|notes?|footnotes?|last updated|data from database) ?:`)
	p.footnote = regexp.MustCompile(`^(?:` + marks + `|#|\d[).]?) ?\pL.* `)
	p.year = regexp.MustCompile(`(?:^|\D)` + year + `(?:\D|$)|^` + year + `[01]\d[0-3]\d$|^2100$`)
	p.dateInTitle = regexp.MustCompile(`^(?:(` + year + `)[ _:,-]+(\D.*)|(.*?[^\d(])(?: in |[ _:,-]*)\(?(` + year + `)\)?( \(.*\))?)$`)
	p.span = regexp.MustCompile(`^(?:FY ?)?` + year + `[-–/]\d\d(?:\d\d)?$`)
	p.tableWords = regexp.MustCompile(`(?i)^table [\w.-]*\w[.:] |,? by (?:country|state|county|city|region|store|year|month)(?: and (?:year|month))?\b|,? (?:in )?` +
		year + `(?: ?(?:-|–|to) ?\d{2,4})?( \(|$)`)
	p.total = regexp.MustCompile(`(?i)^(?:(?:grand |sub-?)?totals?|sum|average):?$`)
	return p
})

// withoutMark drops a reference to a footnote from the end of a cell: "Kenya*", "12.5 (p)".
func withoutMark(cell string) string {
	if cell == "" || isDigits(cell[len(cell)-1:]) || strings.HasSuffix(cell, "m²") || strings.HasSuffix(cell, "m³") {
		return cell
	}
	if last := cell[len(cell)-1]; last != '*' && last != ')' && last != ']' && last < 0x80 {
		return cell
	}
	return sheetPatterns().mark.ReplaceAllString(cell, "$1")
}

// titleWithoutMark keeps letters in brackets, which in a title are a unit: "Pupils (k)", "Weight [kg]".
func titleWithoutMark(title string) string {
	plain := withoutMark(title)
	if mark := strings.Trim(title[len(plain):], " ()[]"); len(mark) <= len("kg") && mark != "" && isLetter(mark[0]) && !isDate(plain) {
		return title
	}
	return plain
}

// isFootnote knows the lines that follow a table, whose own commas may have split them into cells.
func isFootnote(cells []string) bool {
	first := cells[0]
	if strings.Contains(first, ":") && sheetPatterns().note.MatchString(first) {
		return true
	}
	return first != "" && !isLetter(first[0]) && sheetPatterns().footnote.MatchString(first) && !slices.ContainsFunc(cells[1:], looksNumeric)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isTotal(cell string) bool { return sheetPatterns().total.MatchString(cell) }

// datedTitle splits a column's title into its date and the rest: "2019", "2019 [YR2019]", "Sales 2019".
func datedTitle(title string) (date, rest string) {
	if title = titleWithoutMark(title); strings.HasPrefix(strings.ToUpper(title[min(len("2019"), len(title)):]), " [YR") {
		title = title[:len("2019")]
	}
	if !sheetPatterns().year.MatchString(title) {
		return "", title
	}
	if isDate(title) {
		return title, ""
	}
	parts := sheetPatterns().dateInTitle.FindStringSubmatch(title)
	if parts == nil {
		return "", title
	}
	date, rest = parts[1]+parts[4], strings.TrimSpace(parts[2]+parts[3]+parts[5])
	switch heading(rest) {
	case "x", "y", "yr", "year": // Statistics packages want a name to start with a letter.
		return date, ""
	case "fy":
		return title, "" // It is refused as a date, since a fiscal year may start in any month.
	}
	if sheetPatterns().year.MatchString(parts[2] + parts[3]) {
		return "", title
	}
	return date, rest
}

func isDate(cell string) bool {
	_, err := parseDate(cell, &habit{})
	return err == nil || isAmbiguous(err)
}
