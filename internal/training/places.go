package training

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"rigor/internal/dataset"
	"rigor/stat"
)

// placesInScene is the most places that a wording names.
const placesInScene = 5

// A place is named as a user would name it. Its DCID is empty where the name alone is known.
type place struct {
	name, dcid, adjective string
	population            int64
}

var takesArticle = regexp.MustCompile(`^(United|District|Netherlands|Philippines|Bahamas|Gambia|Maldives|World)\b|(Republic|Islands)\b`)

func (p place) bare() string { return strings.TrimPrefix(p.name, "the ") }

func (p place) withArticle() string {
	if takesArticle.MatchString(p.name) {
		return "the " + p.bare()
	}
	return p.name
}

// An atlas holds places by type. Large places are asked about more often.
type atlas map[string]*lottery[place]

// pools gives the types that each kind's "places" draws from. A type is repeated to draw it more often.
var pools = map[string][]string{
	"":          append(slices.Repeat([]string{"Country"}, 11), "State", "State", "County", "County", "City", "City", "other_place", "short_name"),
	"countries": append(slices.Repeat([]string{"Country"}, 14), "short_name"),
	"local":     {"State", "County", "City"},
	"world":     {"world"},
}

func readAtlas(data *dataset.Dataset, w wording) (atlas, error) {
	var all []stat.Place
	states := map[string]stat.Place{}
	for p, err := range data.Places() {
		if err != nil {
			return nil, err
		}
		if all = append(all, p); slices.Contains(p.Types, "State") {
			states[p.DCID] = p
		}
	}
	a := atlas{}
	for _, p := range all {
		for _, name := range namesOf(p, states) {
			named := place{name: name, dcid: p.DCID, population: p.Population}
			if len(p.Demonyms) > 0 {
				named.adjective = p.Demonyms[0]
			}
			a.add(p.Types[0], named, math.Pow(float64(p.Population), 0.4))
		}
	}
	for _, list := range []string{"other_place", "short_name"} {
		for _, name := range w.lists[list] {
			a.add(list, place{name: name}, 1)
		}
	}
	a.add("world", place{name: "the world"}, 1)
	return a, nil
}

// namesOf lists a town with and without its state, which a call must keep where the user gave it.
func namesOf(p stat.Place, states map[string]stat.Place) []string {
	names := []string{p.Name}
	for _, parent := range p.Parents {
		state := states[parent]
		if state.Name != "" {
			names = append(names, p.Name+", "+state.Name)
		}
		for _, code := range state.Abbreviations {
			if !strings.Contains(code, ".") {
				names = append(names, p.Name+", "+code)
			}
		}
	}
	return names
}

func (a atlas) add(placeType string, p place, weight float64) {
	if a[placeType] == nil {
		a[placeType] = &lottery[place]{}
	}
	a[placeType].add(p, weight)
}

// draw returns places of one type, but for a short name such as "the UK", which is set beside countries.
func (a atlas) draw(rng *rand.Rand, pool string) []place {
	placeType := pick(rng, pools[pool])
	places := []place{a[placeType].draw(rng)}
	if placeType == "short_name" || placeType == "world" {
		placeType = "Country"
	}
	for len(places) < placesInScene {
		next := a[placeType].draw(rng)
		if !slices.ContainsFunc(places, func(p place) bool { return p.name == next.name || p.dcid != "" && p.dcid == next.dcid }) {
			places = append(places, next)
		}
	}
	return places
}
