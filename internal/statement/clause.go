// Package statement checks what an answer says without a number. Trends and comparisons become
// claims, which arithmetic settles; the rest is left to a model's judgement.
package statement

import (
	"regexp"
	"strings"

	"rigor/internal/claim/layout"
)

// token matches a word, a number with its separators, or punctuation that parts clauses.
var token = regexp.MustCompile(`\pN+(?:[.,]\pN+)*|\pL+|[,;:()—?]`)

// A word is a token in lower case, with its byte offsets.
type word struct {
	text string
	layout.Range
}

// A clause is a run of words between commas, or between words such as "so" and "but".
type clause []word

func (c clause) span() layout.Range { return layout.Range{Start: c[0].Start, End: c[len(c)-1].End} }

// sentences returns the sentences of a text's prose and lists.
func sentences(text string) []layout.Range {
	text = layout.Plain(text)
	var all []layout.Range
	for _, block := range layout.Blocks(text) {
		if block.Kind == layout.Heading || block.Kind == layout.Row {
			continue
		}
		for _, sentence := range layout.Sentences(text, block.Range) {
			all = append(all, sentence.Range)
		}
	}
	return all
}

// clausesOf splits a sentence. A question asserts nothing, so it has none.
func clausesOf(text string, sentence layout.Range) []clause {
	var all []clause
	open := false
	for _, at := range token.FindAllStringIndex(text[sentence.Start:sentence.End], -1) {
		w := word{Range: layout.Range{Start: sentence.Start + at[0], End: sentence.Start + at[1]}}
		switch w.text = strings.ToLower(text[w.Start:w.End]); {
		case w.text == "?":
			return nil
		case strings.Contains(",;:()—", w.text), words().roles[w.text] == joiner:
			open = false
		case open:
			all[len(all)-1] = append(all[len(all)-1], w)
		default:
			all, open = append(all, clause{w}), true
		}
	}
	return all
}

func overlap(a, b layout.Range) bool { return a.Start < b.End && b.Start < a.End }
