package encoder

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var (
	toyPieces = slices.Concat(
		slices.Repeat([]string{"[unused]"}, unknownID),
		strings.Fields("[UNK] [CLS] [SEP] un unemp ##employ ##loy ##ed rat rate ##s cafe a ##a , % $ # [ ] sep 人"),
	)
	toyVocabulary = []byte(strings.Join(toyPieces, "\n") + "\n")
)

func readToy(text string) (t tokens, pieces []string) {
	v := vocabulary{text: make([]byte, len(toyVocabulary)), pieces: make([]piece, len(toyPieces))}
	v.fill(toyVocabulary)
	t.read(&v, "left over from an earlier call")
	t.read(&v, text)
	for _, id := range t.ids {
		pieces = append(pieces, toyPieces[id])
	}
	return t, pieces
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "",
		"Unemployed RATES":          "unemp ##loy ##ed rate ##s",
		"rats,$a%":                  "rat ##s , $ a %",
		"Café cafe\u0301":           "cafe cafe",
		"ra\u200b\x00\xffte\u00a0a": "rate a",
		"ratex rate":                "[UNK] rate",
		"a人人a":                      "a 人 人 a",
		"[SEP] ##s":                 "[ sep ] # # [UNK]",
		strings.Repeat("a", 100):    "a" + strings.Repeat(" ##a", 99),
		strings.Repeat("a", 101):    "[UNK]",
		strings.Repeat("aaa ", 999): strings.Repeat("a ##a ##a ", 84) + "a ##a",
	} {
		if _, got := readToy(text); !slices.Equal(got, strings.Fields("[CLS] "+want+" [SEP]")) {
			t.Errorf("%.40q gives %v, want %s", text, got, want)
		}
	}
}

// Words must cover the tokens between the marks, and be spelled by their pieces.
func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"Unemployed, 5%", "İ서울\xff人", strings.Repeat("rates,", 200), strings.Repeat("é", 300)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, pieces := readToy(text)
		next := 1
		for _, w := range got.words {
			word := string(got.text[w.textStart:w.textEnd])
			spelled := strings.ReplaceAll(strings.Join(pieces[w.start:w.end], " "), " "+continuation, "")
			cut := w.end == MaxTokens-1 && strings.HasPrefix(word, spelled)
			if w.start != next || w.end <= w.start || !utf8.ValidString(word) || spelled != word && spelled != "[UNK]" && !cut {
				t.Fatalf("the word %q at %+v is spelled %q", word, w, spelled)
			}
			next = w.end
		}
		if len(pieces) != next+1 || len(pieces) > MaxTokens || pieces[0] != "[CLS]" || pieces[next] != "[SEP]" {
			t.Fatalf("the words end at %d of %v", next, pieces)
		}
	})
}
