package statement

import (
	_ "embed" // For the word lists.
	"strings"
	"sync"
)

//go:embed words.txt
var wordList string

// A role is what a word does in a clause.
type role string

// The roles are named as in words.txt, where a trend is a rise and a fall.
const (
	rise, fall     role = "rise", "fall"
	above, below   role = "above", "below"
	filler, joiner role = "filler", "joiner"
	doubt          role = "doubt"
)

type lexicon struct {
	roles     map[string]role
	opposites map[string]string
}

var words = sync.OnceValue(func() lexicon {
	l := lexicon{map[string]role{}, map[string]string{}}
	for line := range strings.Lines(wordList) {
		name, list, found := strings.Cut(strings.TrimSpace(line), ": ")
		if !found || name[0] == '#' {
			continue
		}
		for entry := range strings.SplitSeq(list, ", ") {
			if up, down, isTrend := strings.Cut(entry, " "); isTrend {
				l.roles[up], l.roles[down], l.opposites[up], l.opposites[down] = rise, fall, down, up
			} else {
				l.roles[entry] = role(name)
			}
		}
	}
	return l
})

// Opposite returns "fell" for "rose", and "" for a word that tells of no trend.
func Opposite(word string) string { return words().opposites[strings.ToLower(word)] }
