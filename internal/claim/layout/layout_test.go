package layout

import (
	"slices"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"It rose 2.5% in the U.S. last year.", "Dr. Okoro of St. Lucia agreed."},
		{"Prices fell in the U.S.", "The euro did not."},
		{`"Is it 5%?"`, "He thought so!", "3 others did not."},
		{"It had approx. 5 million (est.) people."},
	} {
		text := strings.Join(want, " ")
		var got []string
		for _, s := range Sentences(text, Range{0, len(text)}) {
			got = append(got, text[s.Start:s.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBlocks(t *testing.T) {
	text := Plain("## **Peru**\nA line that is wrapped\nin the middle.[1]\n\n* One\n  2. Two\n\n| a | b |\n|---|--:|\n| 1 | |\n> Said.\n\nChile")
	want := []struct {
		kind         Kind
		text         string
		level, cells int
	}{
		{Heading, "Peru", 2, 0}, {Paragraph, "A line that is wrapped\nin the middle.", 0, 0}, {Item, "One", 0, 0}, {Item, "Two", 2, 0},
		{Row, "| a | b |", 0, 2}, {Row, "| 1 | |", 0, 2}, {Paragraph, "Said.", 0, 0}, {Heading, "Chile", titleLevel, 0},
	}
	blocks := Blocks(text)
	if len(blocks) != len(want) {
		t.Fatalf("got %+v", blocks)
	}
	for i, b := range blocks {
		if w := want[i]; b.Kind != w.kind || text[b.Start:b.End] != w.text || b.Level != w.level || len(b.Cells) != w.cells {
			t.Errorf("got %+v %q, want %+v", b, text[b.Start:b.End], w)
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("LIMA, May 2 (AP) — Peru grew, and so did each of its neighbours that year.\n- *a* | b\n\tc\t1\n" + strings.Repeat("é", MaxSentence))
	f.Fuzz(func(t *testing.T, text string) {
		plain, end := Plain(text), 0
		if len(plain) != len(text) {
			t.Fatal("the offsets moved")
		}
		for _, b := range Blocks(plain) {
			for _, s := range Sentences(plain, b.Range) {
				if s.Start < end || s.End <= s.Start || s.End > b.End || s.End-s.Start > MaxSentence {
					t.Fatalf("%+v after %d in %+v", s, end, b)
				}
				end = s.End
			}
		}
	})
}
