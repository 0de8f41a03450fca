package gazetteer

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"rigor/stat"
)

// overwhelmingPopulation makes a place what its name means, whoever else has data.
const overwhelmingPopulation = 1_000_000

// IsEntity reports whether a place is a thing of the user's, such as a store, and no area of the map.
func IsEntity(p stat.Place) bool { return len(p.Types) > 0 && !slices.ContainsFunc(p.Types, isArea) }

func isArea(placeType string) bool {
	placeType = strings.ToLower(placeType)
	return words("areas").Has(placeType) || slices.ContainsFunc([]string{"administrativearea", "eurostat", "census", "district", "region"},
		func(part string) bool { return strings.Contains(placeType, part) })
}

func (e entry) own() bool { return e.role == asName && (stat.IsOwn(e.DCID) || IsEntity(e.Place)) }

// namesOwn weighs a name that the user gave, which may well be made of ordinary words.
func (f *finder) namesOwn(s span, cue cue) bool {
	if !slices.ContainsFunc(s.entries, entry.own) || s.end == s.first+1 && f.namesSomeoneElse(s) {
		return false
	}
	capital := f.At(s.first).Capitalised()
	if s.end > s.first+1 || !f.isPlainWord(s) {
		return capital || f.Question
	}
	alone := f.standsAlone(s) || words("cues after").Starts(f.Tokens, s.end)
	return capital && (alone || !f.opensSentence(s.first) && !f.At(s.end).Capitalised()) || f.Question && cue != noCue && alone
}

// kindKeys are the words for entities of a type, singular and plural: "power plant", "power plants".
func kindKeys(placeType string) []string {
	var spaced strings.Builder
	for i, r := range placeType {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(placeType[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	one := keyOf(spaced.String())
	if stem, ok := strings.CutSuffix(one, "y"); ok {
		return []string{one, one + "s", stem + "ies"}
	}
	return []string{one, one + "s", one + "es"}
}

// Kind returns the type of imported entities that the words stand for, or "", and whether they are a plural.
func (x *Index) Kind(words string) (placeType string, plural bool, err error) {
	f, key := &finder{Index: x}, keyOf(words)
	if key == "" || !f.has(kindField, []byte(key)) {
		return "", false, f.err
	}
	for _, dcid := range f.filed(kindField, key) {
		place, _ := f.place(dcid)
		for _, t := range place.Types {
			if at := slices.Index(kindKeys(t), key); at >= 0 {
				return t, at > 0 || strings.HasSuffix(key, "s"), f.err
			}
		}
	}
	return "", false, f.err
}

// Children lists the places of a type inside parent, in order of DCID. An entity need name only its
// nearest container, and lies on Earth without any.
func (x *Index) Children(_ context.Context, parent, childType string) ([]stat.Place, error) {
	if isArea(childType) {
		return x.set.Children(parent, childType)
	}
	f := &finder{Index: x}
	within := func(dcid string) bool {
		container, _ := f.place(dcid)
		return dcid == parent || slices.Contains(container.Parents, parent)
	}
	var children []stat.Place
	for _, dcid := range f.filed(kindField, kindKeys(childType)[0]) {
		if place, _ := f.place(dcid); slices.Contains(place.Types, childType) && (parent == "Earth" || slices.ContainsFunc(place.Parents, within)) {
			children = append(children, place)
		}
	}
	return children, f.err
}
