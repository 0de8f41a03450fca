// Package claimtest runs cases that are kept as data.
package claimtest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the results in testdata")

// Cases checks every case of testdata/*.txt. A case is a text, then a line that starts with an arrow
// for each result, then a blank line. A pilcrow stands for a blank line inside the text.
func Cases(t *testing.T, results func(text string) []string) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		cases := strings.Split(strings.TrimSpace(string(data)), "\n\n")
		for i, want := range cases {
			text, _, _ := strings.Cut(want, "\n→")
			cases[i] = strings.Join(append([]string{text}, results(strings.ReplaceAll(text, "¶", ""))...), "\n→ ")
			if cases[i] != want && !*update {
				t.Errorf("got\n%s\nwant\n%s", cases[i], want)
			}
		}
		if *update {
			if err := os.WriteFile(file, []byte(strings.Join(cases, "\n\n")+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
