package gazetteer

import "rigor/stat"

// Named returns every place that has exactly this name or abbreviation, the most prominent first.
// Case, accents and marks are ignored, but no typing error is mended. A place that is only known to
// exist has no DCID.
func (x *Index) Named(name string) ([]stat.Place, error) {
	f := &finder{Index: x}
	var places []stat.Place
	for _, e := range f.bearers(keyOf(name)) {
		if e.role != asDemonym {
			places = append(places, e.Place)
		}
	}
	return places, f.err
}
