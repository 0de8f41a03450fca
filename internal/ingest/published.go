package ingest

import (
	"cmp"
	"slices"
	"strings"

	"rigor/internal/ingest/worldbank"
	"rigor/stat"
)

// A publisher is a site whose downloads are read as they come.
type publisher string

const (
	theWorldBank   publisher = "the World Bank"
	ourWorldInData publisher = "Our World in Data"
)

// otherCountryCodes are those that stand for the World Bank's.
var otherCountryCodes = map[string]string{"OWID_WRL": "WLD", "OWID_KOS": "XKX", "XKS": "XKX", "XKK": "XKX"}

// countryDCID is empty for anything but the code of a country or of the world.
func countryDCID(code string) string { return worldbank.Place(cmp.Or(otherCountryCodes[code], code)) }

// isWorldBankNotes knows the files and sheets that come beside the data in the Bank's downloads.
func isWorldBankNotes(name string) bool {
	stem := strings.TrimSuffix(heading(name), "csv")
	return strings.HasPrefix(name, "Metadata_") || strings.HasPrefix(name, "Metadata - ") || strings.Contains(name, "Series - Metadata") ||
		strings.Contains(name, "Definition and Source") || isOneOf(stem, "wdicountry wdicountryseries wdifootnote wdiseries wdiseriestime")
}

// publisher recognises a download by its header.
func (s *sheet) publisher() publisher {
	has := func(headings ...string) bool {
		return !slices.ContainsFunc(headings, func(h string) bool { return !slices.Contains(s.headings, h) })
	}
	coded := func(title string) bool {
		_, code := cutCode(title)
		return code != ""
	}
	switch {
	case has("countryname", "countrycode") && (s.field(roleMeasureCode) != nil || slices.ContainsFunc(s.titles, coded)):
		return theWorldBank
	case has("entity", "code"), has("country", "year", "isocode"):
		return ourWorldInData
	}
	return ""
}

// cutCode parts DataBank's "Population, total [SP.POP.TOTL]".
func cutCode(title string) (name, code string) {
	if i := strings.LastIndex(title, " ["); i > 0 && strings.HasSuffix(title, "]") {
		if in, found := worldbank.Find(title[i+len(" [") : len(title)-1]); found {
			return title[:i], in.Code
		}
	}
	return title, ""
}

// A published measure is one that the World Bank's code has settled.
type published struct {
	variable stat.Variable
	facet    stat.Facet
}

func (s *sheet) published(d description) *published {
	name, code := d.name, d.code
	if code == "" {
		name, code = cutCode(cmp.Or(d.title, d.name))
	}
	in, found := worldbank.Find(code)
	if !found || s.places.publisher != theWorldBank {
		return nil
	}
	updated := ""
	for _, line := range s.above {
		if cells := line.filled(); len(cells) == 2 && heading(cells[0]) == "lastupdateddate" {
			updated = cells[1]
		}
	}
	return &published{stat.Variable{DCID: in.DCID, Name: name}, in.Facet(name, updated)}
}

// resolvePublished takes a download's rows by their codes and leaves out its aggregates, whose members
// differ from publisher to publisher. It reports whether the table had any country, as a download does.
func (l *locator) resolvePublished() (bool, error) {
	t := l.tiers[0]
	if !slices.ContainsFunc(l.spots, func(s *spot) bool { return countryDCID(s.get(t.code)) != "" }) && l.publisher != theWorldBank {
		l.publisher = ""
		return false, nil
	}
	for _, s := range l.spots {
		name, code := s.get(t.name), s.get(t.code)
		if s.dcid = countryDCID(code); name == "World" {
			s.dcid = earth
		}
		if _, known, err := l.known.set.Place(s.dcid); err != nil {
			return true, err
		} else if s.dcid != "" && !known {
			if err := l.w.AddPlace(stat.Place{DCID: s.dcid, Name: name}); err != nil {
				return true, err
			}
		}
	}
	return true, nil
}
