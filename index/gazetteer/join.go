package gazetteer

import (
	"cmp"
	"slices"
	"strings"
)

// join widens each span over the words that say which place it is: its type, a part of it, its container.
func (f *finder) join(spans []span) []span {
	joined := spans[:0]
	floor := 0
	for i := 0; i < len(spans); i++ {
		s := spans[i]
		if s.first < floor {
			continue
		}
		s = f.withType(s, floor)
		for i+1 < len(spans) && spans[i+1].first < s.end {
			i++
		}
		for ; i+1 < len(spans); i++ {
			wider, ok := f.withContainer(s, f.withType(spans[i+1], s.end), f.inList(spans, i))
			if !ok {
				break
			}
			s = wider
		}
		// A word such as "Central" may be a town to the scan, and yet belong to the next name.
		for n := len(joined); n > 0 && words("parts before").Has(joined[n-1].key) && s.first-joined[n-1].end <= 1; n-- {
			joined, floor = joined[:n-1], min(floor, joined[n-1].first)
		}
		s = f.withPart(s, floor)
		if joined = append(joined, s); s.certain {
			floor = s.end
		}
	}
	return joined
}

// withType reads "the state of Georgia", "Georgia (country)", "Atlantis County" and "Marin and Napa counties".
func (f *finder) withType(s span, floor int) span {
	if s.certain || s.lead().role != asName {
		return s
	}
	wider := s
	kind, ok := words("types").Meaning(f.Word(s.first - 2))
	switch {
	case ok && f.Word(s.first-1) == "of" && s.first-2 >= floor:
		wider.first -= 2
	case f.Word(s.end) == "(" && f.Word(s.end+2) == ")":
		kind, ok = words("types").Meaning(f.Word(s.end + 1))
		wider.end += 3
	case f.Word(s.end) == "the" && f.Question && !f.At(s.end+2).IsWord():
		kind, ok = words("types").Meaning(f.Word(s.end + 1))
		wider.end += 2
	default:
		kind, ok = words("types").Meaning(f.Word(s.end))
		wider.end++
	}
	if !ok {
		return f.withSharedType(s)
	}
	wider.certain, wider.guessed, wider.typed = true, false, true
	wider.entries = s.entries.where(func(e entry) bool { return e.role == asName && e.fits(kind) })
	if known := wider.entries.where(func(e entry) bool { return e.DCID != "" }); len(known) > 0 && kind != "City" {
		wider.entries = known
	}
	if kind == "County" && len(wider.entries) == 0 && wider.first < s.first {
		wider.entries = f.bearers(s.key + " " + f.Word(wider.first))
	}
	if wider.entries.lacking() && wider.first == s.first && len(s.lookups) > 0 {
		// Abroad the type is often part of the name: "Nakuru County".
		wider.entries = wider.entries.joined(f.inquire(&wider.inquiry, f.words(wider), bearing(keyOf(f.words(wider)))))
	}
	// "Texas city" and "the state of Kenya" describe something else, and "coal state" is no name.
	capitals := f.At(s.first).Capitalised() && f.At(wider.end-1).Capitalised() && wider.end > s.end
	namesCounty := capitals && kind == "County"
	if major := s.lead().major(); major && len(wider.entries) == 0 && !namesCounty || !major && f.isPlainWord(s) && !capitals {
		return s
	}
	return wider
}

// withSharedType gives "Marin" the "counties" that ends its list.
func (f *finder) withSharedType(s span) span {
	const reach = 8
	listed := words("joiners").Precedes(f.Tokens, s.first) && !s.lead().major()
	for i := s.end; i < s.end+reach && (i > s.end || listed || words("joiners").Starts(f.Tokens, i)); i++ {
		if kind, ok := words("plural types").Meaning(f.Word(i)); ok && !s.lead().major() && !f.isPlainWord(s) {
			if counties := f.bearers(s.key + " " + kind); len(counties) > 0 {
				s.entries, s.certain, s.guessed = counties, true, false
				if i == s.end {
					s.end++
				}
			}
			break
		}
		if words("cues").Has(f.Word(i)) && !words("joiners").Has(f.Word(i)) {
			break
		}
	}
	return s
}

// withPart makes an unknown place of "northern Nigeria" and "the Boston metro area".
func (f *finder) withPart(s span, floor int) span {
	if !s.certain && (s.guessed || f.isPlainWord(s) && !s.lead().major()) {
		return s
	}
	part := span{first: s.first, end: s.end + words("parts after").Len(f.Tokens, s.end), certain: true}
	if f.Word(part.end) == "area" && f.Word(s.first-1) == "the" && !s.lead().major() {
		part.end++
	}
	for {
		at := part.first
		if f.Word(at-1) == "-" {
			at--
		}
		_, n := words("parts before").Before(f.Tokens, at)
		// In "lower US inflation" the word is only an adjective.
		adjective := strings.HasSuffix(f.Word(at-1), "er") && !f.At(at-1).Capitalised() && (s.lead().national() || s.lead().role != asName)
		if n == 0 || at-n < floor || adjective {
			break
		}
		part.first = at - n
	}
	if part.first == s.first && part.end == s.end {
		return s
	}
	return part
}

// inList reports whether the spans at i and i+1 are two of three or more.
func (f *finder) inList(spans []span, i int) bool {
	return i > 0 && f.listed(spans[i-1], spans[i]) && spans[i-1].lead().major() ||
		i+2 < len(spans) && f.listed(spans[i+1], spans[i+2]) && spans[i+2].lead().major()
}

// withContainer reads "Portland, Maine", "mobile alabama", "Salem in Oregon" and "Ohio's Lake County".
func (f *finder) withContainer(s, next span, inList bool) (span, bool) {
	if next.first < s.end || next.first > s.end+2 {
		return s, false
	}
	whole := span{first: s.first, end: next.end, key: s.key, certain: true, typed: s.typed}
	var link string
	for _, token := range f.Tokens[s.end:next.first] {
		link += token.Word
	}
	if link == "'s" {
		whole.entries = next.entries.within(s.entries)
		return whole, len(s.entries) > 0 && (next.certain || len(whole.entries) > 0 && !f.isPlainWord(next)) && !next.lead().major()
	}
	containers := next.entries.where(func(e entry) bool { return e.role != asDemonym && (e.major() || e.is("County")) })
	if len(containers) == 0 && link == "," && s.open() && next.open() && !next.guessed && !inList {
		// Only the service can tell whether "Amritsar, Punjab" is one place.
		whole.inquiry = inquiry{slices.Concat(s.lookups, next.lookups), s.pending || next.pending, cmp.Or(s.failure, next.failure)}
		return whole, true
	}
	if len(containers) == 0 || containers[0].DCID == "Earth" || !f.canLink(s, next, link) {
		return s, false
	}
	if link == "(" && f.Word(whole.end) == ")" || f.Word(whole.end) == "." && containers[0].role == asCode && f.At(whole.end+1).Word == "," {
		whole.end++
	}
	whole.entries = f.reachedWithin(&whole.inquiry, s, containers)
	stateCode := containers[0].role == asCode && !containers[0].national()
	if s.lead().major() {
		// "Delaware, Ohio" is a town, but not in "Delaware, Ohio and Iowa" or in "Mexico, USA".
		town := link == "," && !containers[0].national() && !inList || stateCode && link != "in"
		return whole, len(whole.entries) > 0 && (town || !inList && slices.ContainsFunc(whole.entries, entry.prominent))
	}
	// "Paris, Kenya" is an unknown place, not two places.
	misplaced := link == "," && !inList && (stateCode || !f.At(whole.end).IsWord() || f.Question) &&
		(f.cueBefore(s.first) != noCue || !s.guessed) && !f.isPlainWord(s) && s.lead().role == asName
	awaited := whole.open() && f.mayBeRemote(s)
	return whole, len(whole.entries) > 0 || misplaced || awaited
}

// canLink reports whether the words between a name and its container may mean "within".
func (f *finder) canLink(s, container span, link string) bool {
	if !slices.Contains([]string{",", "(", "", "in", "inthe"}, link) {
		return false
	}
	if s.lead().role == asCode && !s.certain && (link != "," || !f.At(s.first).Upper()) {
		return false
	}
	if s.certain || !f.isPlainWord(s) {
		return true
	}
	// There is an Energy in Illinois.
	capital := f.At(s.first).Capitalised() && !f.opensSentence(s.first)
	notable := slices.ContainsFunc(s.entries.within(container.entries), func(e entry) bool { return e.Population >= notablePopulation })
	if link == "," || link == "(" {
		return f.Question || f.At(s.first).Capitalised()
	}
	return capital && f.cueBefore(s.first) != noCue && !f.isMeasureWord(s) || link == "" && f.Question && (notable || !f.isMeasureWord(s) && f.cueBefore(s.first) != noCue)
}
