package varsearch

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hbollon/go-edlib"

	"rigor/index/varsearch/meaning"
)

const vowels, keyboard = "aeiouy", "qwertyuiop asdfghjkl zxcvbnm"

var lexiconWords = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(meaning.Vocabulary())) })

// spell returns the known word that an unknown one is a slip for. It leaves short words alone and keeps
// the first letter, because most unknown words are rightly spelled: "goats" are not "goals".
func (c *catalogue) spell(word, key string) string {
	if len(word) < 6 || c.frequency(key) > 0 {
		return ""
	}
	limit := 1
	if len(word) >= 11 {
		limit = 2
	}
	best, bestDistance := "", limit+1
	consider := func(sorted []string) {
		start, _ := slices.BinarySearch(sorted, word[:1])
		for _, known := range sorted[start:] {
			if known[0] != word[0] {
				return
			}
			if len(known) < 5 || max(len(known)-len(word), len(word)-len(known)) > limit || unlikelySlip(word, known) {
				continue
			}
			if distance := edlib.OSADamerauLevenshteinDistance(word, known); distance < bestDistance {
				best, bestDistance = known, distance
			}
		}
	}
	consider(lexiconWords())
	for _, s := range c.shards {
		consider(s.Spellings)
	}
	return best
}

// unlikelySlip reports whether the words differ by one letter that no ear or finger would take for the other.
func unlikelySlip(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	places, likely := 0, false
	for i := range len(a) {
		if a[i] != b[i] {
			places++
			alike := strings.IndexByte(vowels, a[i]) >= 0 && strings.IndexByte(vowels, b[i]) >= 0
			neighbours := strings.Contains(keyboard, string([]byte{a[i], b[i]})) || strings.Contains(keyboard, string([]byte{b[i], a[i]}))
			likely = alike || neighbours && len(a) >= 7
		}
	}
	return places == 1 && !likely
}

// mended returns the phrase with its typing errors corrected, for the encoder.
func mended(phrase string, r meaning.Reading) string {
	for slip, word := range r.Corrections {
		phrase = strings.ReplaceAll(phrase, slip, word)
	}
	return phrase
}
