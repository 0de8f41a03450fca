package ingest

import (
	"fmt"
	"strings"
	"testing"

	"rigor/internal/quantity"
	"rigor/stat"
)

// labels gives each title's bare name, and its unit as verdicts will read it.
var labels = map[string]string{
	"Revenue (USD millions)":          "Revenue|USD e6",
	"Revenue ($m)":                    "Revenue|USD e6",
	"Revenue, £bn":                    "Revenue|GBP e9",
	"Revenue [$000]":                  "Revenue|USD e3",
	"Revenue (in millions of euros)":  "Revenue|EUR e6",
	"Revenue (US$ '000)":              "Revenue|USD e3",
	"revenue_usd":                     "revenue|USD e0",
	"Visitors in thousands":           "Visitors| e3",
	"Visitors (000s)":                 "Visitors| e3",
	"Vacancies %":                     "Vacancies|% e0",
	"Output (million tonnes)":         "Output|t e6",
	"Floor space (m²)":                "Floor space|m2 e0",
	"Cases (per 100,000 people)":      "Cases|per 100000 e0",
	"Cases (per million)":             "|per 1000000 e0",
	"Debt (% of GDP)":                 "|% e0",
	"Tenants (thousands of families)": "| e3",
	"Towns (over 1 million)":          "Towns (over 1 million)| e0",
	"Towns over 1 million":            "Towns over 1 million| e0",
	"Hospital days":                   "Hospital days| e0",
	"Depth (m)":                       "Depth|m e0",
}

func TestLabelsGiveTheirUnits(t *testing.T) {
	for title, want := range labels {
		l := readLabel(title)
		u := quantity.UnitOf(stat.Facet{Unit: l.unit.String()}, stat.Ref{})
		if got := fmt.Sprintf("%s|%s e%d", l.bare, u, u.Power); got != want {
			t.Errorf("%s: got %s from %+v, want %s", title, got, l.unit, want)
		}
	}
}

func FuzzTitlesAndAmounts(f *testing.F) {
	for title := range labels {
		f.Add(title)
	}
	for _, cell := range []string{"$1,200", "(€ 5.5m)", "12 kg*", "Sales (2020)", "2019 [YR2019]"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = clean(text)
		datedTitle(text)
		looksNumeric(text)
		if l := readLabel(text); strings.Contains(slug(l.within("part").text), " ") {
			t.Errorf("the DCID of %q has a space", text)
		}
	})
}
