// Package worldbank gives the World Bank's indicators and countries their DCIDs, for a sync and for
// an imported download alike.
package worldbank

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"rigor/stat"
)

//go:embed indicators.txt
var indicatorList string

// An Indicator is one of the Bank's series.
type Indicator struct {
	Code, DCID            string
	unit, scaling, method string
}

func readIndicator(line string) Indicator {
	cells := strings.Split(line+"||||", "|")
	return Indicator{cells[0], cmp.Or(cells[1], "worldBank/"+strings.ReplaceAll(cells[0], ".", "_")), cells[2], cells[3], cells[4]}
}

// Indicators lists those that a sync fetches. The list is shared: treat it as read-only.
var Indicators = sync.OnceValue(func() (all []Indicator) {
	for line := range strings.Lines(indicatorList) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			all = append(all, readIndicator(line))
		}
	}
	return all
})

var patterns = sync.OnceValue(func() (p struct{ code, constantPrices *regexp.Regexp }) {
	p.code = regexp.MustCompile(`^[A-Z]{2,3}(\.\w+)+$`)
	p.constantPrices = regexp.MustCompile(`constant \d{4} (US|international )\$`)
	return p
})

// withdrawn holds the DCID and unit of indicators that only older downloads have.
var withdrawn = map[string]string{"EN.ATM.CO2E.PC": "Amount_Emissions_CarbonDioxide_PerCapita|MetricTon"}

// Find returns the indicator with a code, listed or not, and whether the code has the form of the Bank's.
func Find(code string) (Indicator, bool) {
	if i := slices.IndexFunc(Indicators(), func(in Indicator) bool { return in.Code == code }); i >= 0 {
		return Indicators()[i], true
	}
	return readIndicator(code + "|" + withdrawn[code]), patterns().code.MatchString(code)
}

// Facet describes the indicator's rows. Its name gives the base year of constant prices, which moves
// with the Bank's editions.
func (in Indicator) Facet(name, updated string) stat.Facet {
	return stat.Facet{
		Source: "World Bank, World Development Indicators", URL: "https://data.worldbank.org/indicator/" + in.Code,
		Licence: "CC BY 4.0", Edition: "updated " + cmp.Or(updated, "on an unknown date"), Period: "P1Y",
		Unit: cmp.Or(in.unit, patterns().constantPrices.FindString(name)), ScalingFactor: in.scaling, Method: in.method,
	}
}

// otherCodes are those that the Bank uses, or once used, in place of ISO's.
var otherCodes = map[string]string{
	"ADO": "AND", "IMY": "IMN", "KSV": "XKS", "ROM": "ROU", "TMP": "TLS", "WBG": "PSE", "XKX": "XKS", "ZAR": "COD",
}

// Place returns the DCID of a three-letter code. It is empty for an aggregate other than the world,
// and for the Channel Islands, which are two places.
func Place(code string) string {
	switch region, err := language.ParseRegion(code); {
	case code == "WLD":
		return "Earth"
	case otherCodes[code] != "":
		return "country/" + otherCodes[code]
	case err == nil && region.ISO3() == code && region.IsCountry() && !region.IsPrivateUse() && region.Canonicalize() == region && region.M49() > 0:
		return "country/" + code
	}
	return ""
}
