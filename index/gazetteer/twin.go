package gazetteer

import (
	"slices"
	"strings"
)

// A US county's DCID is its state's followed by three digits, which start at 510 for independent cities.
const (
	stateDCIDLength      = len("geoId/00")
	countyDCIDLength     = len("geoId/00000")
	firstIndependentCity = "510"
	alaska               = "geoId/02"
)

// cityStyles end the Census Bureau's name for a county that is a city: "Richmond city".
var cityStyles = []string{" city", " city and borough", " municipality"}

// withStyledTwins gives cities the twins that bear their name only in such a style.
func (f *finder) withStyledTwins(es entries, key string) entries {
	if !slices.ContainsFunc(es, func(e entry) bool { return e.is("City") && strings.HasPrefix(e.DCID, "geoId/") }) {
		return es
	}
	for _, style := range cityStyles {
		if !f.has(nameField, []byte(key+style)) {
			continue
		}
		for _, county := range f.everyBearer(key + style) {
			if at := slices.IndexFunc(es, func(e entry) bool { return e.fills(county) }); at >= 0 {
				es[at].twin = &county.Place
			}
		}
	}
	return es
}

// isTwin reports whether two bearers of a name are a US city and the county or equivalent of the same extent.
func (e entry) isTwin(other entry) bool { return e.fills(other) || other.fills(e) }

func (e entry) fills(county entry) bool {
	if !strings.HasPrefix(county.DCID, "geoId/") || len(county.DCID) != countyDCIDLength || !county.is("County") {
		return false
	}
	state, code := county.DCID[:stateDCIDLength], county.DCID[stateDCIDLength:]
	if !strings.HasPrefix(e.DCID, state) || !e.is("City") || e.is("County") || e.role != asName || county.role != asName {
		return false
	}
	cityAndBorough := state == alaska && (county.is("City") || slices.ContainsFunc(cityStyles, func(style string) bool {
		return strings.HasSuffix(strings.ToLower(county.Name), style)
	}))
	return code >= firstIndependentCity || cityAndBorough || e.Name == county.Name && strings.HasSuffix(e.Name, " County")
}
