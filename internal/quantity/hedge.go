package quantity

import (
	"math"

	"rigor/stat"
)

// readRange joins "3-4 million" and "between 3 and 4 million". The two figures of "from 3 to 4 million"
// stay apart, since that is a change, but the first still takes the scale and unit of the second.
func (s *scanner) readRange(r *reading, floor int) {
	link, opener := s.at(r.end).text, s.at(r.first-1).text
	if r.ordinal || link != "to" && !isDash(link) && (link != "and" || opener != "between") {
		return
	}
	upper, ok := s.figureAfter(r.end + 1)
	if !ok || upper.year || upper.ordinal || r.year && upper.end == upper.numeralEnd {
		return
	}
	if r.year && (link == "to" || s.words.beforeYear.precedes(s.tokens, r.first)) {
		return
	}
	lower, ok := sharing(r.figure, upper)
	switch {
	case !ok:
	case opener == "from" && !s.words.spread.precedes(s.tokens, r.first-1):
		r.figure = lower
	case link == "to" && r.end > r.numeralEnd && (opener == "by" || s.words.direction.precedes(s.tokens, r.first)):
		// "rose 2% to 5%" gives a change and then a level.
	case lower.value() < upper.value():
		r.figure, r.upper, r.hedge, r.phraseEnd = lower, &upper, stat.HedgeRange, upper.end
		if (opener == "between" || opener == "from") && r.first > floor {
			r.phraseStart--
		}
	}
}

// readPlusMinus reads "5.3% ± 0.2" as a range.
func (s *scanner) readPlusMinus(r *reading) {
	_, n := s.words.plusMinus.after(s.tokens, r.end)
	if n == 0 || r.upper != nil {
		return
	}
	margin, ok := s.figureAfter(r.end + n)
	if !ok || margin.value() <= 0 {
		return
	}
	if r.unit.Symbol == "" && margin.unit.Symbol != "%" || r.end == r.numeralEnd && r.value() < 100 {
		r.figure, _ = sharing(r.figure, margin)
	}
	r.hedge, r.margin, r.phraseEnd = stat.HedgeRange, margin.value(), margin.end
	if margin.unit.Symbol == "%" && r.unit.Symbol != "%" {
		r.margin = Times(math.Abs(r.value()), r.margin/100)
	}
}

// figureAfter reads the figure that starts at token i, prefixes included.
func (s *scanner) figureAfter(i int) (figure, bool) {
	const longestPrefix = 3 // "-US$"
	for at := i; at <= i+longestPrefix; at++ {
		if f, ok := s.figureAt(at, i); ok {
			return f, f.first == i
		}
	}
	return figure{}, false
}

// sharing gives the first of two figures what it leaves to the second. It fails where their units differ.
func sharing(first, second figure) (figure, bool) {
	if first.unit.Symbol != "" && second.unit.Symbol != first.unit.Symbol &&
		(second.unit.Symbol != "" || first.unit.Dimension != Money) {
		return first, false
	}
	if first.end == first.numeralEnd && first.share == 0 && first.group == "" && second.power > 0 {
		// "From 800 to 1.2 million" does not start at 800 million.
		const widestRatio = 100
		if first.numeral.value() < widestRatio*second.numeral.value() {
			first.power = second.power
		}
	}
	if first.unit.Symbol == "" || first.unit.Symbol == second.unit.Symbol && first.unit.Per == 0 {
		first.unit = second.unit
	}
	first.year, first.multiple = false, second.multiple
	return first, true
}

func (s *scanner) readHedge(r *reading, floor int) {
	hedge, n := s.words.hedge.before(s.tokens, r.phraseStart)
	start := r.phraseStart - n
	if n > 0 && start >= floor && !s.hedgeIsVerbal(start) {
		r.phraseStart = start
		if r.hedge == "" {
			r.hedge = stat.Hedge(hedge)
		}
		return
	}
	hedge, n = s.words.afterHedge.after(s.tokens, r.phraseEnd)
	at := r.phraseEnd
	if n == 0 && r.unit.Of != "" { // "5 million people or more"
		at++
		hedge, n = s.words.afterHedge.after(s.tokens, at)
	}
	if n == 0 || r.hedge != "" || r.year || s.at(at).text == "+" && !s.touches(at) ||
		s.at(at+n).text == "than" || s.at(at+n).kind == kindDigits {
		return
	}
	r.hedge, r.phraseEnd = stat.Hedge(hedge), at+n
	if r.unit.Symbol == "" && r.unit.Per == 0 && r.power == 0 && s.words.scale.starts(s.tokens, r.phraseEnd) {
		power, length := s.words.scale.number(s.tokens, r.phraseEnd) // "40-odd million"
		r.power, r.phraseEnd = power, r.phraseEnd+length
	}
}

// hedgeIsVerbal tells "went up to 5%" from "up to 5%", and a Markdown quotation mark from "more than".
func (s *scanner) hedgeIsVerbal(start int) bool {
	t := s.at(start)
	switch t.text {
	case "up":
		return s.words.motion.precedes(s.tokens, start)
	case ">":
		return (t.start == 0 || s.text[t.start-1] == '\n') && !s.touches(start+1) && len(s.tokens) > start+4
	}
	return false
}

// readDirection reads the "fell by" of "fell by 2%" and the "drop" of "a 2% drop".
func (s *scanner) readDirection(r *reading, floor int) {
	at := r.phraseStart
	link := s.at(at - 1).text
	if link == "by" || link == "of" {
		at--
	}
	// "Fell below 5%" gives a level, and "contracted 500 cases" no change.
	level := at == r.phraseStart && r.hedge != "" && s.isPosition(r.phraseStart)
	change := at < r.phraseStart || r.unit.Symbol != "" || r.power > 0
	if direction, n := s.words.direction.before(s.tokens, at); n > 0 && at-n >= floor && !level && change && !s.isPhrasal(at-n, link) {
		r.direction, r.cueStart = stat.Direction(direction), at-n
	} else if direction, n := s.words.afterDirection.after(s.tokens, r.phraseEnd); n > 0 && s.isNoun(*r, n) {
		r.direction, r.cueEnd = stat.Direction(direction), r.phraseEnd+n
	}
}

// isNoun tells "a 2% drop" from "a 2% drop-out rate" and "2% fall below the line".
func (s *scanner) isNoun(r reading, length int) bool {
	article, next := s.at(r.phraseStart-1).text, s.at(r.phraseEnd+length)
	return !next.hyphened && (article == "a" || article == "an" || article == "the" || next.kind != kindWord || next.text == "in")
}

func (s *scanner) isPosition(i int) bool {
	if t := s.at(i).text; t == "just" || t == "well" || t == "slightly" {
		i++
	}
	t := s.at(i).text
	return t == "below" || t == "above" || t == "under" || t == "near" || t == "close"
}

// isPhrasal tells "make up 5%" and "shut down 5%" from "was up 5%".
func (s *scanner) isPhrasal(i int, link string) bool {
	if t := s.at(i).text; t != "up" && t != "down" {
		return false
	}
	return link == "of" || s.words.phrasal.precedes(s.tokens, i)
}
