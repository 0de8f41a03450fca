package gazetteer

import (
	"slices"

	"rigor/stat"
)

// Named returns every place that has exactly this name or abbreviation, the most prominent first.
// Case, accents and marks are ignored, but no typing error is mended. A place that is only known to
// exist has no DCID.
func (x *Index) Named(name string) ([]stat.Place, error) {
	f := &finder{Index: x}
	key := keyOf(name)
	ranked := f.bearers(key)
	// A text means the city of Carson City, but a column of counties means the county.
	outranked := f.everyBearer(key).where(func(e entry) bool {
		return e.DCID != "" && !slices.ContainsFunc(ranked, func(kept entry) bool { return kept.DCID == e.DCID })
	})
	var places []stat.Place
	for _, e := range slices.Concat(ranked, outranked) {
		if e.role != asDemonym {
			places = append(places, e.Place)
		}
	}
	return places, f.err
}
