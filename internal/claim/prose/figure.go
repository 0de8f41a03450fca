package prose

import (
	"slices"
	"sort"
	"strings"

	"rigor/internal/claim/layout"
	"rigor/internal/quantity"
	"rigor/stat"
)

// A figure is a number, or a word that does the work of one. Its offsets are those of the whole text.
type figure struct {
	quantity.Mention
	// mark is the index of its mark, or -1.
	mark int
	// value is all that its mark holds, which may be more than the figure: "5% of GDP".
	value layout.Range
	// worded is set on "largest" and "higher", which are no numbers.
	worded bool
	// kind is set on a word that ranks or compares.
	kind  stat.Kind
	order stat.Order
	// ordinal is the "third" of "third largest".
	ordinal *figure
	// dated is the date that holds in its clause.
	dated stat.Span
	read  bool
}

func (f *figure) reading() Reading {
	if f.read = true; f.ordinal != nil {
		f.ordinal.read = true
	}
	r := Reading{
		Figure: layout.Range{Start: f.Start, End: f.End}, Phrase: layout.Range{Start: f.PhraseStart, End: f.PhraseEnd},
		Mark: f.mark, Worded: f.worded, Kind: stat.KindLevel, Stated: f.Stated,
	}
	if f.mark >= 0 {
		r.Figure, r.Phrase = f.value, layout.Range{Start: min(f.PhraseStart, f.value.Start), End: max(f.PhraseEnd, f.value.End)}
	}
	return r
}

func (f *figure) declined(why string) Reading {
	r := f.reading()
	r.Why = why
	return r
}

func (f *figure) isPercentage() bool { return f.Stated.Unit == "%" }

// isCount reports whether the figure is a number of things.
func (f *figure) isCount() bool { return f.Stated.Unit == "" && !f.Multiple && f.kind == "" }

func (f *figure) isSmallNumber() bool {
	const oldest = 120
	return f.Stated.Value != nil && *f.Stated.Value <= oldest && f.Stated.Step >= 1 && (f.Stated.Unit == "" || strings.HasPrefix(f.Stated.Unit, "y"))
}

// figuresIn returns the numbers and the marks of a stretch of the text, in order.
func (r *reader) figuresIn(at layout.Range) []*figure {
	var figures []*figure
	for _, m := range quantity.Scan(r.text[at.Start:at.End]) {
		for _, offset := range []*int{&m.Start, &m.End, &m.PhraseStart, &m.PhraseEnd, &m.CueStart, &m.CueEnd} {
			*offset += at.Start
		}
		figures = append(figures, &figure{Mention: m, mark: -1})
	}
	// A mark may start with blanks, or be empty and stand just past the end.
	from := sort.Search(len(r.marks), func(i int) bool { return r.marks[i].End >= at.Start })
	for i := max(from, r.nextMark); i < len(r.marks) && r.marks[i].Start <= at.End+1; i++ {
		if m := r.marks[i]; m.Start < at.End || m.Start == m.End {
			figures, r.nextMark = r.withMark(figures, i), i+1
		}
	}
	return figures
}

func (r *reader) bareMark(index int, at layout.Range) *figure {
	m := quantity.Mention{Start: at.Start, End: at.End, PhraseStart: at.Start, PhraseEnd: at.End, CueStart: at.Start, CueEnd: at.End}
	m.Stated = quantity.Parse(r.text[at.Start:at.End])
	return &figure{Mention: m, mark: index, value: at}
}

// withMark puts a mark in the place of the numbers inside it. It takes from the sentence the hedge,
// scale and unit that its value leaves out.
func (r *reader) withMark(figures []*figure, index int) []*figure {
	mark := r.marks[index]
	first := sort.Search(len(figures), func(i int) bool { return figures[i].End > mark.Start || figures[i].Start > mark.Start })
	if mark.Follows && mark.Start == mark.End && first > 0 && figures[first-1].mark < 0 {
		f := figures[first-1]
		f.mark, f.value = index, layout.Range{Start: f.Start, End: f.End}
		return figures
	}
	end := first
	for end < len(figures) && figures[end].Start < mark.End && figures[end].mark < 0 {
		end++
	}
	f := r.bareMark(index, mark.Range)
	inside := figures[first:end]
	if len(inside) > 1 && f.Stated.Value != nil {
		inside = slices.DeleteFunc(slices.Clone(inside), func(in *figure) bool { return in.Stated.Exact != f.Stated.Exact })
	}
	if f.Stated.Value != nil && len(inside) == 1 && !inside[0].Year {
		in := inside[0].Mention
		// Half of a range that the sentence completes is left as the call gave it.
		if in.Stated.Hedge != stat.HedgeRange || f.Stated.Hedge == stat.HedgeRange {
			f.Mention = in
			f.Label = false
		}
	}
	return slices.Replace(figures, first, end, f)
}
