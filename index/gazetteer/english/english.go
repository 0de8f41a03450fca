// Package english tells ordinary English words from names.
//
// words.txt is the lower-case entries of SCOWL 2020.12.07 (see COPYRIGHT), from Debian's wamerican:
//
//	grep -E '^[a-z]+$' /usr/share/dict/american-english | LC_ALL=C sort -u
package english

import (
	_ "embed"
	"sort"
	"strings"
)

//go:embed words.txt
var words string

// IsWord reports whether a word in lower case is in the dictionary. It searches the list where it
// lies, so that nothing is loaded at start-up.
func IsWord(word string) bool {
	_, found := sort.Find(len(words), func(at int) int {
		line, _, _ := strings.Cut(words[strings.LastIndexByte(words[:at], '\n')+1:], "\n")
		return strings.Compare(word, line)
	})
	return found
}
