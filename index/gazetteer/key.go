package gazetteer

import (
	_ "embed"
	"sync"

	"rigor/internal/lex"
)

//go:embed words.txt
var wordsFile string

var lexicon = sync.OnceValue(func() lex.Lexicon { return lex.ParseLexicon(wordsFile) })

func words(list string) lex.Phrases { return lexicon().List(list) }

// extend adds the token at i to a name's key, and reports whether a name can run through it.
// Keys ignore case, accents and marks, so "Saint-Louis", "St. Louis" and "st louis" share one.
func extend(key []byte, ts lex.Tokens, i int) ([]byte, bool) {
	word, before := ts.Word(i), ts.Word(i-1)
	switch word {
	case "-", "'":
		return key, ts.Glued(i) && ts.Glued(i+1)
	case ".":
		return key, ts.Glued(i) && (len(before) <= len("st") || before == "ste")
	case ",":
		return append(key, ','), true
	case "&":
		return append(key, " and"...), true
	}
	if !ts[i].IsWord() {
		return key, false
	}
	initials := before == "." && len(word) <= len("va") && len(ts.Word(i-2)) == 1
	if joined := ts.Glued(i) && (before == "'" || initials); len(key) > 0 && !joined {
		key = append(key, ' ')
	}
	if short, ok := words("spellings").Meaning(word); ok {
		word = short
	}
	return append(key, word...), true
}

// keysOf returns the key of a name, and those of its first word, its first two words and so on.
func keysOf(name string) (whole string, starts []string) {
	var key []byte
	ts := lex.Split(name)
	for i, token := range ts {
		if key, _ = extend(key, ts, i); token.IsWord() {
			starts = append(starts, string(key))
		}
	}
	if len(starts) == 0 {
		return "", nil
	}
	return starts[len(starts)-1], starts[:len(starts)-1]
}

func keyOf(name string) string {
	key, _ := keysOf(name)
	return key
}
