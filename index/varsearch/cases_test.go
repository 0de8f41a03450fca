package varsearch

import (
	"os"
	"strings"
	"testing"

	"rigor/stat"
)

// A phraseCase asks for a variable, or has none that is right.
type phraseCase struct{ phrase, dcid string }

// readCases reads a file whose format testdata/described.txt explains.
func readCases(tb testing.TB, name string) (cases []phraseCase, described []stat.Variable) {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	dcid := ""
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		heading, isHeading := strings.CutPrefix(line, "= ")
		switch {
		case line == "" || line[0] == '#':
		case !isHeading:
			cases = append(cases, phraseCase{line, dcid})
		case heading == "none":
			dcid = ""
		default:
			var words string
			var found bool
			if dcid, words, found = strings.Cut(heading, " |"); found {
				described = append(described, stat.Variable{DCID: dcid, Name: strings.TrimSpace(words)})
			}
		}
	}
	return cases, described
}
