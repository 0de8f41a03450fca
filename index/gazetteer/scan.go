package gazetteer

import (
	"slices"
	"strings"

	"rigor/index/gazetteer/english"
)

const (
	// longestName is in tokens.
	longestName = 24
	// shortestMended is the length below which a slip is as likely to be another name.
	shortestMended = 7
	// mostMended bounds the fuzzy searches of one text, each of which costs as much as a page of it.
	mostMended = 40
)

// A span is a run of tokens that may name a place. It has no entries if the place is unknown.
type span struct {
	first, end int
	key        string
	entries    entries
	// certain is set where the words can only be a place: a DCID, or a name with its type or container.
	certain bool
	// guessed is set on a word that is known as neither a place nor anything else.
	guessed bool
	// doubtful is set on a span that was kept only for want of another place.
	doubtful bool
	// vouched is set where the service knows a name that the index lacks.
	vouched bool
	// typed is set where the text says what type of place it is.
	typed bool
	// bearers are the entries before they were settled, if there were several.
	bearers entries
	inquiry
}

func (s span) lead() entry {
	if len(s.entries) == 0 {
		return entry{}
	}
	return s.entries[0]
}

// scan lists every stretch that could be a place, the longest at each word.
func (f *finder) scan() []span {
	var spans []span
	for i := 0; i < len(f.Tokens); {
		s := f.spanAt(i)
		ofPlaces := s.end > 0 && words("members").Starts(f.Tokens, s.end) // "Asian countries" are in Asia.
		if n := words("not places").Len(f.Tokens, i); n > 0 && i+n >= s.end && !ofPlaces {
			i += n
		} else if s.end > 0 {
			spans, i = append(spans, f.reached(s)), s.end
		} else {
			i++
		}
	}
	return spans
}

func (f *finder) spanAt(i int) span {
	if !f.Tokens[i].IsWord() || f.Word(i-1) == "'" && f.Glued(i) && f.Glued(i-1) {
		return span{}
	}
	if s := f.dcidAt(i); s.end > 0 {
		return s
	}
	s := f.nameAt(i)
	if s.lead().role == asCode && !f.mayBeCode(s) {
		return span{}
	}
	if n := words("regions").Len(f.Tokens, i); n > 0 && i+n >= s.end && !s.lead().major() && f.isRegion(i, i+n) {
		return span{first: i, end: i + n, certain: true}
	}
	if s.end <= i+1 {
		if mended := f.misspeltAt(i, s.end > 0); mended.end > 0 {
			return mended
		}
	}
	if s.end == 0 && f.isStrange(i) {
		return f.strangerAt(i)
	}
	return s
}

// mayBeCode tells the "or" of "salem, or" from that of "Salem or Boston".
func (f *finder) mayBeCode(s span) bool {
	token := f.At(s.first)
	if token.Capitalised() || !english.IsWord(token.Word) || s.lead().national() {
		return true
	}
	afterComma := f.Word(s.first-1) == ","
	ends := !f.At(s.end).IsWord() || words("cues").Has(f.Word(s.end)) && (afterComma || !words("joiners").Has(token.Word))
	return f.Question && ends && (afterComma || token.Word != "in")
}

// isRegion keeps "the South" from taking the first word of "the South Sudanese" or "the west wing".
func (f *finder) isRegion(first, end int) bool {
	return f.Word(first) != "the" || f.nameAt(first+1).end <= end && (f.Question || f.At(end-1).Capitalised())
}

func (f *finder) nameAt(first int) (longest span) {
	var buffer [96]byte
	key := buffer[:0]
	for i := first; i < min(len(f.Tokens), first+longestName); i++ {
		var ok bool
		if key, ok = extend(key, f.Tokens, i); !ok {
			break
		}
		if !f.Tokens[i].IsWord() {
			continue
		}
		possessive := i == first+2 && longest.end > 0 && f.isPossessive(i-1)
		if !possessive && f.has(nameField, key) {
			longest.first, longest.end, longest.key = first, i+1, string(key)
		}
		if !f.has(startField, key) {
			break
		}
		// A question may leave "County" off a name that nothing else bears: "Miami-Dade".
		if county := append(key, " county"...); f.Question && longest.end <= i && !possessive && !english.IsWord(f.Word(i)) && f.has(nameField, county) {
			longest.first, longest.end, longest.key = first, i+1, string(county)
		}
	}
	// A bare number is a ZIP code only if it is called one.
	if longest.end == 0 || f.At(first).IsNumber() && longest.end == first+1 && f.Word(first-1) != "zip" && f.Word(first-2) != "zip" {
		return span{}
	}
	if longest.entries = f.bearers(longest.key); f.Word(longest.end-2) == "." && f.Word(longest.end) == "." && len(f.Word(longest.end-1)) == 1 {
		longest.end++ // The last stop of "U.S."
	}
	if kind, _ := words("types").Meaning(f.Word(longest.end - 1)); kind == "County" && longest.end > first+1 {
		longest.certain = f.Question || f.At(first).Capitalised()
	}
	return longest
}

func (f *finder) isPossessive(i int) bool {
	return f.Word(i) == "'" && f.Glued(i) && (f.Word(i+1) == "s" || !f.Glued(i+1))
}

// dcidAt reads "geoId/06". One that the gazetteer lacks is an unknown place.
func (f *finder) dcidAt(i int) span {
	if f.Word(i+1) != "/" || !f.Glued(i+1) || !f.Glued(i+2) || !f.At(i+2).IsWord() {
		return span{}
	}
	s := span{first: i, end: i + 3, certain: true}
	if place, found := f.place(f.words(s)); found {
		s.entries = entries{{Place: place}}
	} else if id := f.At(i + 2); !words("namespaces").Has(f.Word(i)) || !id.Upper() && english.IsWord(id.Word) {
		return span{}
	} else {
		s.entries = f.inquire(&s.inquiry, f.words(s), func(e entry) bool { return e.DCID == f.words(s) && len(e.Types) > 0 })
	}
	return s
}

func (f *finder) words(s span) string { return f.text[f.At(s.first).Start:f.At(s.end-1).End] }

// isStrange reports whether the token is a word of neither the language nor any measure.
func (f *finder) isStrange(i int) bool {
	t := f.At(i)
	return len(t.Word) > 2 && t.IsWord() && (f.Question || t.Capitalised()) && !t.Upper() &&
		!strings.ContainsAny(t.Word, "0123456789") && !f.isOrdinary(t.Word)
}

func (f *finder) isOrdinary(word string) bool {
	return english.IsWord(word) || f.Measure != nil && f.Measure(word)
}

// misspeltAt reads a famous name of one or two words that has a single slip in it.
func (f *finder) misspeltAt(i int, named bool) span {
	if !f.Question && f.cueBefore(i) == noCue {
		return span{}
	}
	strange := !named && f.isStrange(i)
	if strange && f.At(i+1).IsWord() || f.has(startField, []byte(f.Word(i))) && f.isStrange(i+1) && f.nameAt(i+1).end == 0 {
		if s := f.mended(i, i+2); s.end > 0 {
			return s
		}
	}
	if strange {
		return f.mended(i, i+1)
	}
	return span{}
}

func (f *finder) mended(first, end int) span {
	s := span{first: first, end: end}
	typed := keyOf(f.words(s))
	if len(typed) < shortestMended || len(typed) > 4*shortestMended || f.mendings == mostMended {
		return span{}
	}
	f.mendings++
	var names []string
	for _, shard := range f.shards {
		near, err := shard.near(typed)
		f.check(err)
		names = append(names, near...)
	}
	slices.Sort(names)
	// A different ending makes another word: "Romani" is not Romania.
	if names = slices.Compact(names); len(names) != 1 || strings.HasPrefix(names[0], typed) || strings.HasPrefix(typed, names[0]) {
		return span{}
	}
	s.key, s.entries = names[0], f.bearers(names[0]).where(entry.prominent)
	return s
}

// strangerAt reads a run of unknown words.
func (f *finder) strangerAt(i int) span {
	s := span{first: i, end: i + 1, guessed: true}
	for s.end < i+3 && f.isStrange(s.end) && f.nameAt(s.end).end == 0 {
		s.end++
	}
	s.key = keyOf(f.words(s))
	return s
}
