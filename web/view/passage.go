package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"rigor/internal/export"
	"rigor/stat"
)

// mostMarks is how many marks a passage takes before it ends with its sentence rather than its
// paragraph, so that a figure's panel opens near the figure.
const mostMarks = 8

// A Passage is one row of the two columns: a paragraph with marks, or all that lies between two such.
type Passage struct {
	Pieces []Piece
	// Opens says that a blank line, or nothing, comes before it.
	Opens bool
}

// A Piece is some text, which both columns share, and then perhaps a mark.
type Piece struct {
	Text string
	Mark *Mark
}

// A Mark is a number in the text, with its twin.
type Mark struct {
	// Figure is nil for a number that was not checked.
	Figure           *Figure
	Written, Checked string
	// Note is the official figure with its date, or why there is none.
	Note       string
	start, end int
}

// Plain says that nothing in the passage was checked, so both columns read the same.
func (p Passage) Plain() bool {
	return !slices.ContainsFunc(p.Pieces, func(piece Piece) bool { return piece.Mark != nil && piece.Mark.Figure != nil })
}

// Panels are the passage's figures that open in place.
func (p Passage) Panels() []*Figure {
	var figures []*Figure
	for _, piece := range p.Pieces {
		if m := piece.Mark; m != nil && m.Figure != nil && m.Figure.hasPanel {
			figures = append(figures, m.Figure)
		}
	}
	return figures
}

// marks returns a mark for every figure and unchecked number, in the text's order.
func marks(figures []*Figure, unchecked []stat.Unchecked) []*Mark {
	all := make([]*Mark, 0, len(figures)+len(unchecked))
	for _, f := range figures {
		all = append(all, &Mark{Figure: f, Note: officialNote(f.Claim), start: f.Phrase.Start, end: f.Phrase.End})
	}
	for _, u := range unchecked {
		all = append(all, &Mark{Note: u.Why, start: u.Start, end: u.End})
	}
	slices.SortStableFunc(all, func(a, b *Mark) int { return cmp.Compare(a.start, b.start) })
	return all
}

func officialNote(c *stat.Claim) string {
	if c.Evidence != nil {
		return cmp.Or(c.Official, export.Figure(*c.Evidence)) + " · " + period(c.Evidence.Date)
	}
	switch c.Reason {
	case stat.ReasonNoData, stat.ReasonDateNotCovered:
		return "no figure found"
	case stat.ReasonSourceError:
		return "lookup failed"
	case stat.ReasonBudget:
		return "not looked up"
	default:
		return "not matched"
	}
}

// passages cuts a text into rows around its marks. Where marks overlap, the first keeps the shared words.
func passages(text string, marks []*Mark) []Passage {
	points := []rune(text)
	layout := layout{current: Passage{Opens: true}}
	at := 0
	for _, m := range marks {
		start := min(max(m.start, at), len(points))
		end := min(max(m.end, start), len(points))
		if m.Figure == nil && start == end {
			continue
		}
		m.Written = string(points[start:end])
		m.Checked = m.Written
		if m.Figure != nil && m.Figure.Revision != nil {
			m.Checked = m.Figure.Revision.Text
		}
		layout.add(Piece{layout.breakRows(string(points[at:start])), m})
		at = end
	}
	layout.endRow(layout.breakRows(string(points[at:]) + "\n"))
	return layout.done
}

type layout struct {
	done    []Passage
	current Passage
}

func (l *layout) add(p Piece) { l.current.Pieces = append(l.current.Pieces, p) }

// breakRows ends rows within the text that lies between two marks, and returns what leads up to the second.
func (l *layout) breakRows(between string) string {
	first, last := strings.Index(between, "\n"), strings.LastIndex(between, "\n")
	if first < 0 {
		if stop := strings.Index(between, ". "); stop >= 0 && len(l.current.Pieces) >= mostMarks {
			l.endRow(between[:stop+1])
			return between[stop+2:]
		}
		return between
	}
	if len(l.current.Pieces) == 0 {
		first = 0
	}
	l.endRow(between[:first])
	lines := between[first : last+1]
	words := strings.TrimSpace(lines)
	before, after, _ := strings.Cut(lines, cmp.Or(words, lines))
	if words == "" {
		after = lines
	} else {
		l.current.Opens = l.current.Opens || hasBlankLine(before)
		l.endRow(words)
	}
	l.current.Opens = l.current.Opens || hasBlankLine(after)
	return between[last+1:]
}

func hasBlankLine(space string) bool { return strings.Count(space, "\n") > 1 }

// endRow closes the current row with its last words, unless it is empty.
func (l *layout) endRow(tail string) {
	if tail = strings.TrimRightFunc(tail, unicode.IsSpace); tail != "" {
		l.add(Piece{Text: tail})
	}
	if len(l.current.Pieces) > 0 {
		l.done, l.current = append(l.done, l.current), Passage{}
	}
}
