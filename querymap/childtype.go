package querymap

import (
	"fmt"
	"slices"
	"strings"

	"rigor/index/gazetteer"
	"rigor/internal/lex"
	"rigor/stat"
)

const (
	earth = "Earth"
	usa   = "country/USA"
)

// childType finds the words for the type of place that is asked about.
func (p phrase) childType() cue {
	for c := p.find("types", 0); c.found(); c = p.find("types", c.end) {
		if !words("not types").Precedes(p.Tokens, c.first) {
			return c
		}
	}
	for c := p.find("singular types", 0); c.found(); c = p.find("singular types", c.end) {
		if p.Word(c.end) == "of" && (p.Word(c.end+1) == "birth" || p.Word(c.end+1) == "origin") {
			continue
		}
		if p.standsForAll(c) {
			return c
		}
	}
	return cue{}
}

// standsForAll reports whether a type in the singular means every place of it.
func (p phrase) standsForAll(c cue) bool {
	at := c.first
	for p.taken(at - 1) {
		at-- // "Which US state", "the largest African country".
	}
	order := reading{left: p}.superlative(0)
	ranked := order.found() && (order.end == at || order.end == at-1 && order.meaning == "highest" || order.first > c.first && words("parts").Has(p.Word(c.end)))
	return words("each").Precedes(p.Tokens, at) || at == 0 && c.first > 0 && order.found() || ranked || p.Word(c.end) == "level"
}

// likelyChildType is the type as far as it can be told before the places are known.
func (p phrase) likelyChildType() string {
	return typeWithin(stat.Place{DCID: usa}, p.childType().meaning)
}

// withChildType takes out the type of place asked about. "Countries" need no container.
func (m *Mapper) withChildType(r reading) (reading, error) {
	c := r.left.childType()
	if r.left.Word(c.first) == "states" && r.left.Word(c.first-1) == "the" && r.left.At(c.first).Capitalised() {
		return r, nil
	}
	economies := !c.found() && r.left.has("orders") && slices.ContainsFunc(r.left.Tokens, isEconomies)
	if economies {
		at := slices.IndexFunc(r.left.Tokens, isEconomies)
		c, r.implied = cue{"Country", at, at + 1}, "GDP"
	}
	if !c.found() {
		return r, nil
	}
	return m.withType(r, c)
}

// entityReadings take a word such as "stores" for the type of some imported entities. It may as well
// be what is counted, so they are only tried.
func (m *Mapper) entityReadings(r reading, question string) ([]reading, error) {
	const longestKind = 3
	if !m.hasImports() {
		return nil, nil
	}
	for first := range r.left.Tokens {
		for end := min(first+longestKind, len(r.left.Tokens)); end > first && r.left.At(first).IsWord(); end-- {
			if !r.left.At(end - 1).IsWord() {
				continue
			}
			kind, plural, err := m.places.Kind(phrase{r.left.Tokens[first:end]}.String())
			if err != nil {
				return nil, err
			}
			if kind == "" || !plural && !r.left.standsForAll(cue{kind, first, end}) {
				continue
			}
			typed, err := m.withType(r, cue{kind, first, end})
			readings := typed.shaped(question)
			for i := range readings {
				readings[i].main, readings[i].needsData = false, true
			}
			return readings, err
		}
	}
	return nil, nil
}

func (m *Mapper) withType(r reading, c cue) (reading, error) {
	r.left = r.left.clone()
	r.typeWords = phrase{r.left.Tokens[c.first:c.end]}.String()
	if before := r.left.Word(c.first - 1); words("groups").Has(before) && !words("orders").Precedes(r.left.Tokens, c.first-1) {
		r.doubt = &doubt{stat.ReasonNoPlace, fmt.Sprintf("rigor has no list of “%s %s”.", before, r.typeWords)}
		c.first--
	}
	if r.left.Word(c.end) == "level" {
		c.end++
	}
	r.left.take(c.first, c.end)
	for r.left.taken(c.first - 1) {
		c.first--
	}
	r.countsPlaces = r.left.takeBefore("counts", c.first) < c.first
	r.left.takeBefore("type attachments", c.first)
	if len(r.Places) == 0 && (c.meaning == "Country" || c.meaning == "Continent" || isEntityType(c.meaning)) {
		world, found, err := m.set.Place(earth)
		if err != nil {
			return r, err
		}
		if found {
			r.Places = []gazetteer.Mention{{Place: world}}
		}
	}
	var err error
	r.ChildType, err = m.typeOfChildren(r, c.meaning)
	return r, err
}

// typeOfChildren prefers Data Commons' type for a level, but imported areas may have another: "Province".
func (m *Mapper) typeOfChildren(r reading, kind string) (string, error) {
	usual := typeWithin(r.container(), kind)
	if !isLevel(kind) || !m.hasImports() {
		return usual, nil
	}
	types := []string{usual, typeCalled(r.typeWords)}
	if kind == "1" {
		types = append(types, "AdministrativeArea1", "State", "Province")
	}
	for _, t := range types {
		if children, err := m.set.Children(r.container().DCID, t); len(children) > 0 || err != nil {
			return t, err
		}
	}
	return usual, nil
}

// typeCalled spells "provinces" or "counties" as a type.
func typeCalled(word string) string {
	word = strings.ToLower(word)
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		word = stem + "y"
	}
	return strings.ToUpper(word[:1]) + strings.TrimSuffix(word[1:], "s")
}

func isEntityType(kind string) bool {
	return !isLevel(kind) && gazetteer.IsEntity(stat.Place{Types: []string{kind}})
}

func isLevel(kind string) bool { return kind == "1" || kind == "2" || kind == "any" }

func isEconomies(t lex.Token) bool { return t.Word == "economies" }

// container is the first place, or the US where none is known, which only decides how a type is spelt.
func (r reading) container() stat.Place {
	if len(r.Places) == 0 || r.Places[0].Reason != "" {
		return stat.Place{DCID: usa}
	}
	return r.Places[0].Place
}

// typeWithin gives Data Commons' type for a level of the container's areas. "Any" is the next one down.
func typeWithin(container stat.Place, kind string) string {
	if !isLevel(kind) {
		return kind
	}
	lineage := append([]string{container.DCID}, container.Parents...)
	at := slices.IndexFunc(lineage, func(dcid string) bool { return strings.HasPrefix(dcid, "country/") })
	if at < 0 && kind != "2" {
		return "Country"
	}
	levels := [2]string{"AdministrativeArea1", "AdministrativeArea2"}
	switch country := lineage[max(at, 0)]; {
	case country == usa:
		levels = [2]string{"State", "County"}
	case country == "country/PAK":
		levels[1] = "AdministrativeArea3"
	case words("eurostat").Has(strings.ToLower(strings.TrimPrefix(country, "country/"))):
		levels = [2]string{"EurostatNUTS2", "EurostatNUTS3"}
	}
	switch {
	case kind == "1", kind == "any" && at == 0:
		return levels[0]
	case kind == "any" && slices.Contains(container.Types, levels[1]):
		return "City"
	}
	return levels[1]
}
