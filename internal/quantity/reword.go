package quantity

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"rigor/stat"
)

// A Style is the manner of a written phrase: its hedge, currency, separators, scale word and precision.
type Style struct {
	s *scanner
	r reading
	// stated is the phrase as read in its sentence, which may add a scale, a hedge or a direction.
	stated stat.Stated
	// unwritten is the power of ten that the sentence adds: 6 for the "3" of "from 3 to 4 million".
	unwritten int
}

// StyleOf takes the style of the phrase that stated was read from. It fails where the phrase holds no clear figure.
func StyleOf(phrase string, stated stat.Stated) (Style, bool) {
	s := newScanner(phrase)
	r, ok := s.only()
	if !ok || stated.Value == nil {
		return Style{}, false
	}
	style := Style{s: s, r: r, stated: stated}
	if written := r.stated().Step; stated.Step > 0 {
		style.unwritten = int(math.Round(math.Log10(stated.Step / written)))
	}
	return style, true
}

// Figure writes a value, in the stated unit, as the phrase would, without its hedge: "39.5 million".
func (y Style) Figure(value float64) string {
	y.unwritten = 0
	return y.figure(value, 0, math.Round)
}

// Reword rewrites the whole phrase round a value in the stated unit. It returns the roundest
// wording that holds accepts, keeping the hedge where it can, or "" where there is none.
func (y Style) Reword(value float64, holds func(stat.Stated) bool) string {
	const mostExtraDigits = 3
	cue, size, ok := y.cue(value)
	if !ok {
		return ""
	}
	accepted := func(phrase string) bool {
		stated, ok := y.reread(cue[0] + phrase + cue[1])
		return ok && holds(stated)
	}
	for extra := range mostExtraDigits + 1 {
		phrasings := y.phrasings(size, extra)
		if extra == mostExtraDigits && y.stated.Hedge == y.r.hedge {
			phrasings = append(phrasings, "about "+y.figure(size, 0, math.Round))
		}
		if i := slices.IndexFunc(phrasings, accepted); i >= 0 {
			return cue[0] + phrasings[i] + cue[1]
		}
	}
	return ""
}

// cue returns the text on either side of the phrase, with a rise made a fall where the value needs it,
// and the value as those words leave it to be written.
func (y Style) cue(value float64) (sides [2]string, size float64, ok bool) {
	s, r := y.s, y.r
	sides = [2]string{s.text[:s.at(r.phraseStart).start], s.text[s.at(r.phraseEnd-1).end:]}
	direction := y.stated.Direction
	if direction == stat.DirectionFall {
		value = -value
	}
	if direction == "" || value >= 0 {
		return sides, value, true
	}
	list, side, word := &s.words.direction, 0, s.at(r.cueStart)
	if r.cueEnd > r.phraseEnd {
		list, side, word = &s.words.afterDirection, 1, s.at(r.phraseEnd)
	}
	from, to := list.spellings[string(stat.DirectionRise)], list.spellings[string(stat.DirectionFall)]
	if direction == stat.DirectionFall {
		from, to = to, from
	}
	i := slices.Index(from, word.text)
	if r.direction == "" || i < 0 || i >= len(to) {
		return sides, 0, false
	}
	sides[side] = strings.Replace(sides[side], s.text[word.start:word.end], to[i], 1)
	return sides, -value, true
}

// phrasings offers the value with the writer's hedge, rounded to the side that keeps it true, and then without.
func (y Style) phrasings(value float64, extra int) []string {
	s, r := y.s, y.r
	plain := y.figure(value, extra, math.Round)
	if r.hedge == stat.HedgeRange {
		return []string{"about " + plain}
	}
	round := math.Round
	switch y.stated.Hedge {
	case stat.HedgeOver, stat.HedgeAtLeast, stat.HedgeJustOver:
		round = math.Floor
	case stat.HedgeUnder, stat.HedgeAtMost, stat.HedgeNearly, stat.HedgeJustUnder:
		round = math.Ceil
	default:
	}
	before := s.text[s.at(r.phraseStart).start:s.at(r.first).start]
	after := s.text[s.at(r.end-1).end:s.at(r.phraseEnd-1).end]
	return []string{before + y.figure(value, extra, round) + after, plain}
}

// reread reads a new wording as it would be read in the phrase's place.
func (y Style) reread(wording string) (stat.Stated, bool) {
	r, ok := newScanner(wording).only()
	if !ok {
		return stat.Stated{}, false
	}
	if r.power == 0 {
		r.power = y.unwritten
	}
	if r.direction == "" {
		r.direction = y.stated.Direction
	}
	if y.r.hedge == "" && y.stated.Hedge != "" && y.stated.Hedge != stat.HedgeRange {
		r.hedge = y.stated.Hedge
	}
	stated := r.stated()
	if r.unit.String() == y.r.unit.String() {
		stated.Unit, stated.Prices, stated.Of = y.stated.Unit, y.stated.Prices, y.stated.Of
	}
	return stated, true
}

// figure writes the value with the phrase's currency and unit, to extra digits past its precision.
func (y Style) figure(value float64, extra int, round func(float64) float64) string {
	s, f := y.s, y.r.figure
	currency := y.currency(f)
	if y.r.upper != nil {
		f = *y.r.upper
	}
	unit := s.text[s.at(f.scaleEnd-1).end:s.at(f.end-1).end]
	if f.share != 0 {
		f.numeral, unit = numeral{}, "%"
	}
	power, scale := y.scale(f, math.Abs(value))
	mantissa := Times(value, math.Pow10(-power))
	decimals := f.precision(math.Abs(mantissa), power) + extra
	rounded := Times(round(Times(mantissa, math.Pow10(decimals))), math.Pow10(-decimals))
	if extra == 0 { // No trailing zeros past the writer's own decimals.
		_, fraction, _ := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
		decimals = min(decimals, max(f.decimals, len(fraction)))
	}
	if f.group == "" && (len(f.digits)-f.decimals < 4 || f.inWords) && f.point != "," {
		f.group = "," // The writer's figure was too short to show a preference.
	}
	sign := ""
	if rounded < 0 {
		sign = "-"
	}
	return sign + currency + f.write(math.Abs(rounded), max(0, decimals)) + scale + unit
}

// currency returns what stands before a figure's numeral, less its sign.
func (y Style) currency(f figure) string {
	s, first, end := y.s, f.first, f.numeralAt
	signed := func(i int) bool {
		return isDash(s.at(i).text) || s.at(i).text == "+" || s.words.sign.starts(s.tokens, i)
	}
	if first < end && signed(first) {
		first++
	}
	if first < end && signed(end-1) {
		end--
	}
	return s.text[s.at(first).start:s.at(end).start]
}

// precision returns the decimals to write; a negative count rounds to tens, hundreds and so on.
func (f figure) precision(mantissa float64, power int) int {
	if mantissa == 0 {
		return f.decimals
	}
	significant := 3
	if power == 0 && mantissa < 100 {
		significant = 2
	}
	magnitude := int(math.Floor(math.Log10(mantissa)))
	if f.rounding() > 0 || f.inWords {
		return max(significant, len(strings.TrimRight(f.digits, "0"))) - 1 - magnitude
	}
	return max(f.decimals, significant-1-magnitude)
}

// scale picks the scale that suits a size, spelt in the same way as the figure's own.
func (y Style) scale(f figure, size float64) (power int, spelling string) {
	s := y.s
	if f.power == 0 || f.scaleEnd == f.numeralEnd {
		return y.unwritten, ""
	}
	written := s.text[s.at(f.numeralEnd-1).end:s.at(f.scaleEnd-1).end]
	word := strings.TrimSpace(written)
	gap := strings.TrimSuffix(written, word)
	indian := f.power%3 != 0 || f.scaleEnd > f.numeralEnd+1
	if mantissa := size / math.Pow10(f.power); 1 <= mantissa && mantissa < 1000 || indian && mantissa >= 0.1 {
		return f.power, written
	}
	if size < 1e6 {
		return 0, ""
	}
	power = namedPower(size)
	switch letter := s.words.letterScale.spellings[strconv.Itoa(power)][0]; {
	case len(word) == 1 && word != strings.ToLower(word):
		return power, gap + strings.ToUpper(letter)
	case len(word) <= len("bn") && power == 6 && gap == "":
		return power, letter
	case len(word) <= len("bn"):
		return power, gap + letter + "n"
	}
	return power, " " + scaleWord(power)
}
