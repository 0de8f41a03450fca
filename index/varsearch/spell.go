package varsearch

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hbollon/go-edlib"

	"rigor/index/varsearch/meaning"
)

var lexiconWords = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(meaning.Vocabulary())) })

// spell returns the known word that an unknown one is a slip for. It takes no short words, keeps the
// first letter, and in a word of middling length lets only a vowel stand for another letter: most
// unknown words are rightly spelled, and "goats" are not "goals".
func (c *catalogue) spell(word, key string) string {
	if len(word) < 5 || c.frequency(key) > 0 {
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
			if len(known) < 5 || max(len(known)-len(word), len(word)-len(known)) > limit || len(word) < 9 && swapsConsonant(word, known) {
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

// swapsConsonant reports whether the words differ in one place, and there not by one vowel for another.
func swapsConsonant(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	places, vowels := 0, false
	for i := range len(a) {
		if a[i] != b[i] {
			places++
			vowels = strings.IndexByte("aeiouy", a[i]) >= 0 && strings.IndexByte("aeiouy", b[i]) >= 0
		}
	}
	return places == 1 && !vowels
}

// mended returns the phrase with its typing errors corrected, for the encoder.
func mended(phrase string, r meaning.Reading) string {
	for slip, word := range r.Corrections {
		phrase = strings.ReplaceAll(phrase, slip, word)
	}
	return phrase
}
