package english

import (
	"strings"
	"testing"
)

func TestEveryListedWordIsFoundAndNamesAreNot(t *testing.T) {
	for word := range strings.FieldsSeq(words) {
		if !IsWord(word) {
			t.Fatalf("%q is not found", word)
		}
	}
	for _, name := range []string{"", "sunnyvale", "kenya", "zzzz"} {
		if IsWord(name) {
			t.Errorf("%q is taken for a word", name)
		}
	}
}
