package quantity

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var (
	//go:embed words.txt
	wordsFile string
	//go:embed units.txt
	unitsFile string
)

// A phrase is one spelling of a meaning.
type phrase struct {
	words   []string
	meaning string
}

// A wordList finds the longest of its phrases that starts or ends at a token.
type wordList struct {
	byFirst, byLast map[string][]phrase
	spellings       map[string][]string // by meaning, in the file's order
}

func (l *wordList) add(meaning string, spellings ...string) {
	if l.byFirst == nil {
		*l = wordList{map[string][]phrase{}, map[string][]phrase{}, map[string][]string{}}
	}
	l.spellings[meaning] = append(l.spellings[meaning], spellings...)
	for _, spelling := range spellings {
		p := phrase{meaning: meaning}
		for _, t := range tokenize(spelling) {
			p.words = append(p.words, t.text)
		}
		first, last := p.words[0], p.words[len(p.words)-1]
		l.byFirst[first] = append(l.byFirst[first], p)
		l.byLast[last] = append(l.byLast[last], p)
	}
}

// after returns the meaning and length of the phrase that starts at token i; the length is 0 without one.
func (l *wordList) after(ts tokens, i int) (meaning string, n int) {
	for _, p := range l.byFirst[ts.at(i).text] {
		if len(p.words) > n && p.standsAt(ts, i) {
			meaning, n = p.meaning, len(p.words)
		}
	}
	return meaning, n
}

// before is like after, for the phrase that ends just before token i.
func (l *wordList) before(ts tokens, i int) (meaning string, n int) {
	for _, p := range l.byLast[ts.at(i-1).text] {
		if len(p.words) > n && p.standsAt(ts, i-len(p.words)) {
			meaning, n = p.meaning, len(p.words)
		}
	}
	return meaning, n
}

func (l *wordList) starts(ts tokens, i int) bool {
	_, n := l.after(ts, i)
	return n > 0
}

func (l *wordList) precedes(ts tokens, i int) bool {
	_, n := l.before(ts, i)
	return n > 0
}

// number is like after, for a list whose meanings are whole numbers.
func (l *wordList) number(ts tokens, i int) (value, n int) {
	meaning, n := l.after(ts, i)
	if n > 0 {
		value, _ = strconv.Atoi(meaning)
	}
	return value, n
}

func (p phrase) standsAt(ts tokens, i int) bool {
	return i >= 0 && i+len(p.words) <= len(ts) &&
		slices.EqualFunc(p.words, ts[i:i+len(p.words)], func(w string, t token) bool { return w == t.text })
}

// A measure is one line of units.txt.
type measure struct {
	dimension Dimension
	currency  string
	size      float64
	shown     string
}

type lexicon struct {
	hedge, afterHedge, sign, scale, letterScale, extent                 wordList
	number, ordinal, ordinalSuffix, multiple, times                     wordList
	part, vulgar, outOf, periodHalf, timespan                           wordList
	direction, afterDirection, label, beforeYear, spread                wordList
	people, yearly, per, stop, prices, unit, motion, phrasal, plusMinus wordList

	measures map[string]measure
	// openers are the tokens, digits aside, that a figure can start with.
	openers map[string]bool
}

var english = sync.OnceValue(func() *lexicon {
	x := &lexicon{measures: map[string]measure{}, openers: map[string]bool{".": true, "a": true, "half": true}}
	lists := map[string]*wordList{
		"hedge": &x.hedge, "afterhedge": &x.afterHedge, "sign": &x.sign, "scale": &x.scale,
		"letterscale": &x.letterScale, "extent": &x.extent, "number": &x.number, "ordinal": &x.ordinal,
		"ordinalsuffix": &x.ordinalSuffix, "multiple": &x.multiple, "times": &x.times, "part": &x.part,
		"vulgar": &x.vulgar, "outof": &x.outOf, "periodhalf": &x.periodHalf, "timespan": &x.timespan,
		"direction": &x.direction, "afterdirection": &x.afterDirection, "label": &x.label,
		"beforeyear": &x.beforeYear, "spread": &x.spread, "people": &x.people, "yearly": &x.yearly,
		"per": &x.per, "stop": &x.stop, "prices": &x.prices, "motion": &x.motion, "phrasal": &x.phrasal,
		"plusminus": &x.plusMinus,
	}
	for _, row := range rows(wordsFile) {
		lists[row[0]].add(row[1], strings.Split(row[2], ", ")...)
	}
	for _, list := range []*wordList{&x.number, &x.ordinal, &x.multiple, &x.vulgar} {
		for first := range list.byFirst {
			x.openers[first] = true
		}
	}
	for _, row := range rows(unitsFile) {
		dimension, currency, _ := strings.Cut(row[1], " ")
		size, _ := strconv.ParseFloat(row[2], 64)
		spellings := strings.Split(row[3], ", ")
		x.measures[row[0]] = measure{Dimension(dimension), currency, size, spellings[0]}
		x.unit.add(row[0], append(spellings, row[0])...)
	}
	return x
})

// rows splits the lines of an embedded table at "|".
func rows(file string) [][]string {
	var table [][]string
	for line := range strings.Lines(file) {
		if line[0] == '#' || line[0] == '\n' {
			continue
		}
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		table = append(table, cells)
	}
	return table
}
