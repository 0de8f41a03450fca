package decode

import (
	"strings"
	"unicode"

	"rigor/internal/draft"
	"rigor/internal/markup"
)

const (
	mostRepeats = 3
	// leastLoop is the bytes that a repetition must fill, and longestCycle the most that one round of it may.
	leastLoop, longestCycle = 120, 600
)

// repeats notices a model that goes round in circles. It counts how often each call was asked.
type repeats map[string]int

// in reports whether the answer, which has just been given the piece, has begun to loop.
func (r *repeats) in(d draft.Draft, added markup.Piece) bool {
	if added.Call != nil {
		if *r == nil {
			*r = repeats{}
		}
		// With the words before it, since one question may serve for several years.
		start := len(d.Text) - min(len(added.Text), len(d.Text))
		key := strings.TrimLeft(lastSentence(d.Text[:start]), "0123456789. ") + added.Call.Question
		(*r)[key]++
		return (*r)[key] > mostRepeats
	}
	return cycles(d.Text)
}

// cycles reports whether a text ends in the same stretch over and over. A rule of dashes may be long.
func cycles(text string) bool {
	for cycle := 1; cycle <= longestCycle; cycle++ {
		length := max(leastLoop, mostRepeats*cycle)
		if length > len(text) {
			break
		}
		if tail := text[len(text)-length:]; tail[cycle:] == tail[:length-cycle] && (strings.ContainsFunc(tail, unicode.IsLetter) || length >= longestCycle) {
			return true
		}
	}
	return false
}
