package mirror

import (
	"slices"
	"strings"

	"rigor/internal/dataset"
	"rigor/stat"
)

// An atlas is the built-in places, which those of Data Commons must not upset. It files overseas
// territories under Europe, counts former states and parts of states as countries, and calls
// Dallas County "Dallas".
type atlas struct {
	byDCID map[string]stat.Place
	// byName is keyed by names and aliases in lower case.
	byName map[string][]stat.Place
}

func readAtlas(builtIn *dataset.Dataset) (atlas, error) {
	a := atlas{map[string]stat.Place{}, map[string][]stat.Place{}}
	for p, err := range builtIn.Places() {
		if err != nil {
			return a, err
		}
		a.byDCID[p.DCID] = p
		for _, name := range slices.Concat(namesOf(p), p.Abbreviations) {
			key := strings.ToLower(name)
			a.byName[key] = append(a.byName[key], p)
		}
	}
	return a, nil
}

func namesOf(p stat.Place) []string { return append([]string{p.Name}, p.Aliases...) }

// add writes what a place of Data Commons adds to the atlas.
func (a atlas) add(w *dataset.Writer, p stat.Place) error {
	_, known := a.byDCID[p.DCID]
	parents := slices.DeleteFunc(slices.Clone(p.Parents), func(dcid string) bool {
		_, parentKnown := a.byDCID[dcid]
		return known && parentKnown || !parentKnown && strings.HasPrefix(dcid, "country/")
	})
	if known {
		// All that it gains is a part in new places, such as a census region.
		return w.AddPlace(stat.Place{DCID: p.DCID, Parents: parents})
	}
	names := slices.DeleteFunc(namesOf(p), func(name string) bool { return a.taken(name, p) })
	if len(names) == 0 {
		return nil
	}
	p.Name, p.Aliases, p.Parents = names[0], names[1:], parents
	if slices.Contains(p.Types, "Country") {
		// It can still be asked about, but is not ranked or counted among today's countries.
		p.Types = []string{"Place"}
	}
	return w.AddPlace(p)
}

// taken reports whether a built-in place bears the name, and nothing in a text could tell it from p.
func (a atlas) taken(name string, p stat.Place) bool {
	return slices.ContainsFunc(a.byName[strings.ToLower(name)], func(other stat.Place) bool {
		sibling := len(other.Parents) > 0 && len(other.Types) > 0 &&
			slices.Contains(p.Parents, other.Parents[0]) && slices.Contains(p.Types, other.Types[0])
		return sibling || national(p) && national(other)
	})
}

func national(p stat.Place) bool {
	return slices.ContainsFunc(p.Types, func(t string) bool { return t == "Country" || t == "Continent" || t == "GeoRegion" })
}
