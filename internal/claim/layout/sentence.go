package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxSentence is the most bytes that Sentences returns in one piece.
const MaxSentence = 1500

const closers = `"'”’)] `

var (
	abbreviations = strings.Fields(`mr mrs ms dr prof st ste ft mt gov sen sens rep gen lt col jr sr inc co corp ltd vs no approx ca est
		sq fig dem jan feb mar apr jun jul aug sep sept oct nov dec calif fla ill mich wis mass pa va ga rs pop`)
	// openers are the words that show an abbreviation to have ended its sentence.
	openers = strings.Fields("The It Its In That This But By A An As At There Meanwhile However About")
)

// A Sentence is one sentence, or one piece of a run of text too long to be one.
type Sentence struct {
	Range
	// Overlong is set on each piece of such a run.
	Overlong bool
}

// Sentences splits a block's text.
func Sentences(text string, block Range) []Sentence {
	var all []Sentence
	start := block.Start
	for at := start; at < block.End; at++ {
		end := at + 1
		if end < block.End && !runsTogether(text[at:block.End]) {
			if strings.IndexByte(".!?", text[at]) < 0 {
				continue
			}
			if end = sentenceEnd(text[:block.End], at); end == 0 {
				continue
			}
		}
		all = appendPieces(all, text, trimmed(text, Range{start, end}))
		start, at = end, end-1
	}
	return all
}

// runsTogether reports whether text that was copied from a page lost the break after its first byte: "menuThe rate".
func runsTogether(text string) bool {
	return 'a' <= text[0] && text[0] <= 'z' && strings.HasPrefix(text[1:], "The ")
}

// sentenceEnd returns the end of the sentence that a stop closes, or 0 if it closes none.
func sentenceEnd(text string, stop int) int {
	const reach = 24
	after := text[stop+1 : min(len(text), stop+reach)]
	next := strings.TrimLeft(after, closers+"\n\r\t")
	gap := after[:len(after)-len(next)]
	space := strings.IndexFunc(gap, unicode.IsSpace)
	first, _ := utf8.DecodeRuneInString(next)
	if space < 0 || unicode.IsLower(first) || strings.ContainsRune(",;:", first) {
		return 0
	}
	before := text[max(0, stop-reach):stop]
	word := before[len(strings.TrimRightFunc(before, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })):]
	initial := len(word) == 1 && unicode.IsLetter(rune(word[0]))
	if nextWord, _, _ := strings.Cut(next, " "); text[stop] == '.' &&
		(initial || slices.Contains(abbreviations, strings.ToLower(word))) && !slices.Contains(openers, nextWord) {
		return 0
	}
	return stop + 1 + space
}

func appendPieces(all []Sentence, text string, r Range) []Sentence {
	overlong := r.End-r.Start > MaxSentence
	for r.Start < r.End {
		end := min(r.End, r.Start+MaxSentence)
		if space := strings.LastIndexByte(text[r.Start:end], ' '); end < r.End && space > 0 {
			end = r.Start + space
		}
		for end < r.End && end > r.Start+1 && !utf8.RuneStart(text[end]) && r.Start+MaxSentence-end < utf8.UTFMax {
			end--
		}
		all = append(all, Sentence{Range{r.Start, end}, overlong})
		r.Start = end
	}
	return all
}
