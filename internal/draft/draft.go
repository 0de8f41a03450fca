// Package draft holds a text that is being checked, apart from its markup.
package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rigor/internal/claim"
	"rigor/internal/markup"
	"rigor/internal/quantity"
	"rigor/stat"
)

// A Draft is a text without its markup, and the places where calls stood in it.
type Draft struct {
	Text  string
	Marks []claim.Mark
}

// With returns the draft with more pieces at its end. The draft itself is not changed.
func (d Draft) With(pieces ...markup.Piece) Draft {
	var text strings.Builder
	text.WriteString(d.Text)
	marks := slices.Clip(d.Marks)
	for _, piece := range pieces {
		start := text.Len()
		text.WriteString(strings.ToValidUTF8(piece.Text, "\uFFFD"))
		// A call that was cut before its figure may have only half a question, so it has nothing to check.
		if c := piece.Call; c != nil && (piece.Text != "" || c.Question != "" && !c.Cut) {
			marks = append(marks, claim.Mark{Start: start, End: text.Len(), Call: *piece.Call})
		}
	}
	return Draft{text.String(), marks}
}

// Points turns a byte offset into the code points that reports count in.
func (d Draft) Points(bytes int) int { return utf8.RuneCountInString(d.Text[:bytes]) }

// Bytes is the inverse of Points.
func (d Draft) Bytes(points int) int {
	for at := range d.Text {
		if points--; points < 0 {
			return at
		}
	}
	return len(d.Text)
}

// Excerpt cites the text between two byte offsets.
func (d Draft) Excerpt(start, end int) stat.Excerpt {
	return stat.Excerpt{Text: d.Text[start:end], Start: d.Points(start), End: d.Points(end)}
}

// Findings are what checking a draft gave.
type Findings struct {
	Claims    []stat.Claim
	Unchecked []stat.Unchecked
	Tables    []stat.Table
	// Calls has an entry for each of the draft's marks.
	Calls []Call
}

// A Call is what became of a mark: a claim, a table of rows, or both.
type Call struct {
	Claim *stat.Claim
	Table *stat.Table
}

// StandsAlone reports whether a mark is a call with no value between sentences: it asks for rows, and claims nothing.
func (d Draft) StandsAlone(m claim.Mark) bool {
	before := strings.TrimRight(d.Text[:m.Start], " ")
	return m.Call.Bare && !m.Call.Cut && (before == "" || strings.ContainsAny(before[len(before)-1:], ".!?\n"))
}

// FigureAt reads the number that covers a byte offset, unless it is a year, a rank or a label. The
// mention's offsets are the draft's.
func (d Draft) FigureAt(at int) (quantity.Mention, bool) {
	const reach = 40
	from := max(0, at-reach)
	for _, m := range quantity.Scan(d.Text[from:min(len(d.Text), at+2*reach)]) {
		if m.Start, m.End = from+m.Start, from+m.End; m.Start <= at && at < m.End {
			m.PhraseStart, m.PhraseEnd, m.CueStart, m.CueEnd = from+m.PhraseStart, from+m.PhraseEnd, from+m.CueStart, from+m.CueEnd
			return m, !m.Year && !m.Ordinal && !m.Label
		}
	}
	return quantity.Mention{}, false
}
