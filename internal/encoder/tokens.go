package encoder

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordRunes is the length beyond which BERT takes a word to be unknown.
const maxWordRunes = 100

// tokens is a text as BERT's uncased WordPiece tokenizer splits it. Its slices are reused.
type tokens struct {
	ids   []uint16
	words []wordSpan
	// text is the words' normalised spellings, end to end.
	text []byte

	vocabulary *vocabulary
	// pending counts the runes at the end of text that are not yet a word, from pendingStart.
	pending, pendingStart int
	decomposed, rest      []byte
}

// A wordSpan places a word in ids and in text.
type wordSpan struct{ start, end, textStart, textEnd int }

// read replaces the tokens by those of text. Marks such as "[SEP]" in it are only text.
func (t *tokens) read(v *vocabulary, text string) {
	t.vocabulary, t.ids, t.words, t.text, t.pendingStart = v, append(t.ids[:0], startID), t.words[:0], t.text[:0], 0
	for _, r := range text {
		if t.full() {
			break
		}
		t.normalize(r)
	}
	t.endWord()
	t.ids = append(t.ids, endID)
}

func (t *tokens) full() bool { return len(t.ids) == MaxTokens-1 }

func (t *tokens) normalize(r rune) {
	switch {
	case r == utf8.RuneError, r != '\t' && r != '\n' && r != '\r' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
	case unicode.IsSpace(r):
		t.endWord()
	case r < utf8.RuneSelf:
		t.add(r)
	default:
		t.rest = utf8.AppendRune(t.rest[:0], r)
		t.decomposed = norm.NFD.Append(t.decomposed[:0], t.rest...)
		for _, part := range string(t.decomposed) {
			if !unicode.Is(unicode.Mn, part) {
				t.add(part)
			}
		}
	}
}

func (t *tokens) add(r rune) {
	alone := standsAlone(r)
	if alone {
		t.endWord()
	}
	if t.pending <= maxWordRunes { // One rune more is enough to show that a word is too long.
		t.text = utf8.AppendRune(t.text, unicode.ToLower(r))
		t.pending++
	}
	if alone {
		t.endWord()
	}
}

// ideographs are the CJK blocks that BERT's tokenizer lists.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4dbf, Stride: 1}, {Lo: 0x4e00, Hi: 0x9fff, Stride: 1}, {Lo: 0xf900, Hi: 0xfaff, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2a6df, Stride: 1}, {Lo: 0x2a700, Hi: 0x2b81f, Stride: 1},
		{Lo: 0x2b920, Hi: 0x2ceaf, Stride: 1}, {Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1},
	},
}

func standsAlone(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r) || unicode.Is(ideographs, r)
}

func (t *tokens) endWord() {
	if t.pending > 0 && !t.full() {
		start := len(t.ids)
		if t.pending > maxWordRunes || !t.addPieces(t.text[t.pendingStart:]) {
			t.ids = append(t.ids[:start], unknownID)
		}
		t.ids = t.ids[:min(len(t.ids), MaxTokens-1)]
		t.words = append(t.words, wordSpan{start, len(t.ids), t.pendingStart, len(t.text)})
	}
	t.pending, t.pendingStart = 0, len(t.text)
}

// addPieces takes the longest piece each time, and reports whether they spelled the whole word.
func (t *tokens) addPieces(word []byte) bool {
	for prefix := ""; len(word) > 0; prefix = continuation {
		t.rest = append(append(t.rest[:0], prefix...), word...)
		p := t.vocabulary.longestPrefix(t.rest)
		if int(p.length) <= len(prefix) {
			return false
		}
		t.ids = append(t.ids, p.id)
		word = word[int(p.length)-len(prefix):]
	}
	return true
}
