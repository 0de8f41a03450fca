// Package prose reads what each figure of a text is about: its measure, place and date.
//
// A sentence is tagged, cut into chunks at commas and conjunctions, and the chunks are grouped into one
// statement for each figure. What is left of a statement without its figure, place, date and a closed
// class of filler is the measure. So a word that the grammar does not know is never lost: it reaches
// the variable search, which declines what it cannot match.
package prose

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/claim/layout"
	"rigor/stat"
)

// A Place is a place as a text names it, known or not.
type Place = gazetteer.Mention

// An Atlas returns the places that a text names, in order. Those named before may settle a namesake.
type Atlas func(text string, before []stat.Place) []Place

// A Mark is the value of a call in the markup.
type Mark struct {
	layout.Range
	// Follows says that the value is the figure just before the range.
	Follows bool
}

// A Reading is what a text says with one figure, or with one word that ranks or compares.
type Reading struct {
	Figure, Phrase layout.Range
	// Mark is the index of the figure's mark, or -1.
	Mark int
	// Worded is set where the figure is a word such as "largest", and no number.
	Worded bool
	// Why says what kept the sentence from being understood. The rest may then be incomplete.
	Why string

	Kind    stat.Kind
	Stance  stat.Stance
	Stated  stat.Stated
	Caveats []stat.Caveat

	Measure string
	// Base is the part of the measure that says what a percentage is of: "percent of GDP".
	Base string
	// Growth names the measure's own series of growth rates, which a change is also judged by.
	Growth string
	// AsRate says that Measure is such a series, and that the change is one of its values.
	AsRate bool
	Place  *Place
	// Other is the place that is compared with, or ranked in.
	Other     *Place
	ChildType string
	Order     stat.Order
	Span      stat.Span
	Basis     stat.Basis

	// Own says what the figure's own clause gives, rather than its context.
	Own struct{ Measure, Place, Date, Now bool }
	// Supposed is set on a figure inside a condition.
	Supposed bool
	// Plain is set where the clause has the shape of a statistic, whatever its measure.
	Plain bool
	// Groups are the words of the measure that narrow its population or its prices.
	Groups []string
	// Sentence is the text round the figure.
	Sentence layout.Range
}

// A Skipped number is one that is not to be checked.
type Skipped struct {
	layout.Range
	Why string
}

// mostFigures bounds the work on one sentence, each of whose figures may look at all of the others.
const mostFigures = 40

// The reasons for leaving a number unchecked.
const (
	WhyDescribes    = "It describes or names something, and is not a measurement."
	WhyADate        = "It is a date."
	whyOverlong     = "Its sentence is too long to be read."
	whyNoMeasure    = "The text does not say what it measures."
	whyPointer      = "What it measures is named elsewhere, or is not a place's."
	WhyHypothetical = "It is a supposition or a goal."
	whySample       = "It comes from a poll or a study, not from a count of the place."
	whyPart         = "It is about part of a place or of a group."
	whyDates        = "The text gives it more than one date."
	whyDifference   = "It is a difference from something that cannot be looked up."
	whyAverage      = "It is an average change over several periods."
	whyRow          = "It seems to stand in a table whose columns cannot be told apart."
	whyList         = "It could not be paired with one item of the list."

	WhyPlaces  = "It involves more than one place."
	WhyNoDate  = "The text does not say when it was true."
	WhyNoPlace = "The text does not say which place it is about."
)

type reader struct {
	// text is free of emphasis, at the offsets of the original.
	text  string
	marks []Mark
	atlas Atlas
	asOf  time.Time

	// nextMark is the first mark that no sentence has taken.
	nextMark int
	scene    scene
	quotes   quotes
	readings []Reading
	skipped  []Skipped
}

// Read returns a reading for every mark of a text and every figure that may be a statistic, in order,
// and the numbers that cannot be one. The marks must be in order too.
func Read(ctx context.Context, text string, marks []Mark, atlas Atlas, asOf time.Time) ([]Reading, []Skipped, error) {
	r := reader{text: layout.Plain(text), marks: marks, atlas: atlas, asOf: asOf}
	for blocks := layout.Blocks(r.text); len(blocks) > 0; {
		n := 1
		if blocks[0].Kind == layout.Row {
			for n < len(blocks) && blocks[n].Kind == layout.Row && adjacent(r.text, blocks[n-1], blocks[n]) {
				n++
			}
			r.table(ctx, blocks[:n])
		} else {
			r.block(ctx, blocks[0])
		}
		blocks = blocks[n:]
	}
	r.addStrayMarks()
	slices.SortStableFunc(r.readings, func(a, b Reading) int {
		return cmp.Or(a.Figure.Start-b.Figure.Start, a.Figure.End-b.Figure.End, a.Mark-b.Mark)
	})
	return r.readings, r.skipped, ctx.Err()
}

// add keeps a reading that is whole, or that has a call, or that lacks only a place which a person could supply.
func (r *reader) add(found Reading) {
	switch {
	case found.Why == "", found.Mark >= 0, found.Why == WhyNoPlace && found.Plain && found.Kind == stat.KindLevel:
		r.readings = append(r.readings, found)
	case !found.Worded:
		r.skipped = append(r.skipped, Skipped{found.Figure, found.Why})
	}
}

func (r *reader) block(ctx context.Context, b layout.Block) {
	r.scene.enter(b)
	r.quotes = quotesIn(r.text, b)
	var last pieces
	for _, s := range layout.Sentences(r.text, b.Range) {
		if ctx.Err() != nil {
			return
		}
		if s.Overlong {
			r.overlong(s.Range)
			continue
		}
		last = r.tag(s.Range)
		r.sentence(s.Range, last)
	}
	r.scene.leave(b, last)
}

func (r *reader) overlong(at layout.Range) {
	r.scene.forget()
	for _, f := range r.figuresIn(at) {
		r.unread(f)
	}
}

// unread adds a figure without its sentence, which may have dated it.
func (r *reader) unread(f *figure) {
	found := f.declined(whyOverlong)
	found.Caveats = []stat.Caveat{stat.CaveatPast}
	r.add(found)
}

// sentence reads each statement, and accounts for every other number.
func (r *reader) sentence(at layout.Range, ps pieces) {
	first := len(r.readings)
	if figures := ps.only(piece.isFigure); len(figures) > mostFigures {
		r.scene.forget()
		for _, p := range figures {
			r.unread(p.figure)
		}
	} else {
		s := sentence{reader: r, all: ps}
		s.read()
	}
	r.listOthers(ps, first)
	for i := range r.readings[first:] {
		r.readings[first+i].Sentence = at
	}
}

// listOthers adds the numbers among the pieces that no reading since the first has taken.
func (r *reader) listOthers(ps pieces, first int) {
	checked := slices.ContainsFunc(r.readings[first:], func(found Reading) bool { return found.Why == "" || found.Mark >= 0 })
	for _, p := range ps {
		switch {
		case p.figure != nil && !p.figure.read && !p.figure.worded:
			p.figure.read = true
			r.add(p.figure.declined(WhyDescribes))
		case p.isDate() && !checked:
			if year := slices.IndexFunc(p.tokens, isYear); year >= 0 {
				at := layout.Range{Start: p.tokens[year].Start, End: p.tokens[year].End}
				r.add(Reading{Figure: at, Phrase: at, Mark: -1, Why: WhyADate})
			}
		}
	}
}

// addStrayMarks reads the marks that lie in no sentence, such as an empty one on a line of its own.
func (r *reader) addStrayMarks() {
	taken := make([]bool, len(r.marks))
	for _, found := range r.readings {
		if found.Mark >= 0 {
			taken[found.Mark] = true
		}
	}
	for i, m := range r.marks {
		if !taken[i] {
			r.add(r.bareMark(i, m.Range).declined(whyNoMeasure))
		}
	}
}
