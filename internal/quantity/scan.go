// Package quantity reads the figures in prose, works out the units of series, and writes figures for readers.
package quantity

import (
	"strconv"

	"rigor/stat"
)

// A Mention is one number in a text. Its offsets count bytes.
type Mention struct {
	// Start and End hold the figure with its sign, currency, scale word and percent sign: "$3.1T".
	Start, End int
	// PhraseStart and PhraseEnd add the hedge and unit: "more than 9 per 1,000 live births".
	PhraseStart, PhraseEnd int
	// CueStart and CueEnd add the words that give Stated.Direction: "fell by about 2%".
	CueStart, CueEnd int

	Stated stat.Stated

	// Year is set on what looks like a bare year or decade: "2019", "1990s".
	Year bool
	// Ordinal is set on "3rd" and "third".
	Ordinal bool
	// Words is set on a number that is spelt out.
	Words bool
	// Multiple is set on "twice", "3 times" and "tenfold".
	Multiple bool
	// Fraction is set on "a third" and "1 in 5", which are stated as percentages.
	Fraction bool
	// Label is set on a number that names or describes something: "aged 65", "top 10", "5-year", "May 5".
	Label bool
}

type scanner struct {
	tokens
	text  string
	words *lexicon
}

func newScanner(text string) *scanner { return &scanner{tokenize(text), text, english()} }

// A reading is a figure, or the two ends of a range, with the words round it. Positions are token indexes.
type reading struct {
	figure
	// upper is the second figure of a range.
	upper *figure
	// margin is the half-width of a range that is written with "±".
	margin                 float64
	hedge                  stat.Hedge
	direction              stat.Direction
	phraseStart, phraseEnd int
	cueStart, cueEnd       int
}

// Scan returns the numbers in a text, in order and without overlap. It takes linear time.
func Scan(text string) []Mention {
	s := newScanner(text)
	// Mentions are large, so a text of nothing but numbers would spend its time growing the slice.
	mentions := make([]Mention, 0, s.count(kindDigits))
	s.each(func(r reading) { mentions = append(mentions, s.mention(r)) })
	return mentions
}

// Parse reads the value of a marked-up call. Value is nil unless it holds one clear figure.
func Parse(value string) stat.Stated {
	s := newScanner(value)
	if r, ok := s.only(); ok {
		return r.stated()
	}
	return stat.Stated{}
}

// only picks the figure that a short value is about, passing over dates, labels and asides.
func (s *scanner) only() (reading, bool) {
	var figures, years []reading
	s.each(func(r reading) {
		aside := s.at(r.phraseStart-1).text == "("
		switch {
		case r.ordinal, r.multiple, s.isLabel(r), aside && len(figures)+len(years) > 0:
		case !r.year:
			figures = append(figures, r)
		case !aside && r.end == r.numeralEnd && !s.words.beforeYear.precedes(s.tokens, r.first):
			years = append(years, r)
		}
	})
	if len(figures) == 0 {
		figures = years
	}
	if len(figures) == 0 {
		return reading{}, false
	}
	for _, rival := range figures[1:] {
		if rival.unit.Symbol == figures[0].unit.Symbol || figures[0].end == figures[0].numeralEnd {
			return reading{}, false
		}
	}
	return figures[0], true
}

func (s *scanner) each(yield func(reading)) {
	for i, floor := 0, 0; i < len(s.tokens); {
		f, ok := s.figureAt(i, floor)
		if !ok {
			i = max(i+1, f.numeralEnd)
			continue
		}
		r := reading{figure: f, phraseStart: f.first, phraseEnd: f.end}
		s.readRange(&r, floor)
		s.readPlusMinus(&r)
		if !r.ordinal {
			s.readHedge(&r, floor)
		}
		r.cueStart, r.cueEnd = r.phraseStart, r.phraseEnd
		if !r.ordinal && !r.year && !r.multiple {
			s.readDirection(&r, floor)
		}
		yield(r)
		i, floor = r.phraseEnd, r.phraseEnd
	}
}

func (s *scanner) mention(r reading) Mention {
	last := r.last
	if r.upper != nil {
		last = r.upper.last
	}
	return Mention{
		Start: s.at(r.first).start, End: s.at(last - 1).end,
		PhraseStart: s.at(r.phraseStart).start, PhraseEnd: s.at(r.phraseEnd - 1).end,
		CueStart: s.at(r.cueStart).start, CueEnd: s.at(r.cueEnd - 1).end,
		Stated: r.stated(),
		Year:   r.year, Ordinal: r.ordinal, Words: r.inWords, Multiple: r.multiple,
		Fraction: r.share != 0, Label: s.isLabel(r),
	}
}

func (s *scanner) isLabel(r reading) bool {
	if r.year || r.power != 0 || r.unit.Dimension != Duration && r.unit.Symbol != "" || r.unit.Per != 0 {
		return false
	}
	suffix := r.numeralEnd
	if r.upper != nil {
		suffix = r.upper.numeralEnd
	}
	return s.at(suffix).hyphened && suffix+1 != r.phraseEnd || s.at(suffix).hyphened && r.unit.Dimension == Duration ||
		r.decimals == 0 && len(r.digits) < 4 && r.unit.Of == "" && s.words.label.precedes(s.tokens, r.phraseStart)
}

func (r reading) stated() stat.Stated {
	value, n := r.value(), r.scaled()
	stated := stat.Stated{
		Unit: r.unit.String(), Hedge: r.hedge, Step: n.step(), Rounding: n.rounding(),
		Direction: r.direction, Prices: r.unit.Prices, Of: r.unit.Of,
	}
	if r.share != 0 {
		stated.Step = r.shareStep
	}
	switch r.hedge {
	case stat.HedgeRange:
		stated.Low, stated.High = new(Plus(value, -r.margin)), new(Plus(value, r.margin))
		if r.upper != nil {
			stated.High = new(r.upper.value())
			value = Times(Plus(value, *stated.High), 0.5)
		}
	case stat.HedgeOver, stat.HedgeAtLeast, stat.HedgeJustOver:
		stated.Low = new(value)
	case stat.HedgeUnder, stat.HedgeAtMost, stat.HedgeNearly, stat.HedgeJustUnder:
		stated.High = new(value)
	}
	if r.direction == stat.DirectionFall && value > 0 {
		value, stated.Low, stated.High = -value, negated(stated.High), negated(stated.Low)
	}
	stated.Value, stated.Exact = &value, strconv.FormatFloat(value, 'f', -1, 64)
	return stated
}

func negated(v *float64) *float64 {
	if v == nil {
		return nil
	}
	return new(-*v)
}
