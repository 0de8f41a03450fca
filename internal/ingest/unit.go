package ingest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A unit is one as a spreadsheet writes it. The zero value says nothing.
type unit struct {
	// words are the unit without its scale, and scale is a word such as "million".
	words, scale string
}

var scaleWords = map[int]string{2: "hundred", 3: "thousand", 5: "lakh", 6: "million", 7: "crore", 9: "billion", 12: "trillion"}

// shortScales are, but for "k", scales only beside a currency: alone, "m" may be metres.
var shortScales = map[string]string{"k": "thousand", "m": "million", "mm": "million", "b": "billion"}

var unitPatterns = sync.OnceValue(func() (p struct{ word, thousands, bracket, rate, amount *regexp.Regexp }) {
	p.word = regexp.MustCompile(`\pL*\p{Sc}|\d(?:[\d,.]*\d)?s?|[^\s,\p{Sc}]+`)
	p.thousands = regexp.MustCompile(`(^|[\s\p{Sc}])(?:['’]?000['’]?s?|1,?000['’]?s|x ?1,?000)(\s|$)`)
	p.bracket = regexp.MustCompile(`^(.*?) ?[(\[]([^()\[\]]+)[)\]]$`)
	p.rate = regexp.MustCompile(`(?i)^per [\d,. ]+( people| population| inhabitants)?$`)
	p.amount = regexp.MustCompile(`^([-−+(]?) ?(\pL{0,3}\p{Sc}|[A-Z]{3})? ?([-−(]?[\d.,](?:[\d.,'’ ]*\d)?)(\)?) ?([^\d()]*)(\)?)$`)
	return p
})

// readUnit parts a unit from its scale: "USD millions", "£m", "in thousands", "'000 tonnes".
func readUnit(text string) unit {
	var u unit
	var words []string
	all := unitPatterns().word.FindAllString(unitPatterns().thousands.ReplaceAllString(bare(text), "$1 thousand "), -1)
	for i, word := range all {
		scale := scaleWords[powerOf(word)]
		if isOneOf(word, "k") || i > 0 && isMoney(all[i-1]) || i+1 < len(all) && isMoney(all[i+1]) {
			scale = cmp.Or(shortScales[strings.ToLower(word)], scale)
		}
		inRate := slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, "per") })
		switch {
		case scale != "" && u.scale == "" && !inRate && (i == 0 || !isDigits(all[i-1][:1])):
			u.scale = scale
		case len(words) > 0 || !isOneOf(word, "in of"):
			words = append(words, word)
		}
	}
	u.words = strings.TrimSuffix(strings.Join(words, " "), " in")
	if isOneOf(u.words, "units") {
		u.words = ""
	}
	return u
}

func powerOf(word string) int {
	if u := quantity.ParseUnit(word); u.Symbol == "" {
		return u.Power
	}
	return 0
}

func isMoney(words string) bool { return quantity.ParseUnit(words).Dimension == quantity.Money }

func isOneOf(word, list string) bool {
	return slices.Contains(strings.Fields(list), strings.ToLower(word))
}

// countWords say no more than that something is counted.
const countWords = "number count people persons"

// isPure reports whether the words say nothing of what is measured, as "% of GDP" does.
func (u unit) isPure() bool {
	if unitPatterns().rate.MatchString(u.words) {
		return true
	}
	for word := range strings.FieldsSeq(u.words) {
		if quantity.ParseUnit(word).Symbol == "" && !isOneOf(word, countWords+" us u.s. current square sq metric per") {
			return false
		}
	}
	return u.isKnown()
}

func (u unit) isKnown() bool {
	return u.scale != "" || quantity.ParseUnit(u.words).Dimension != quantity.Unknown
}

// String is a facet's unit, with the scale first, where quantity.UnitOf looks for it.
func (u unit) String() string {
	words := u.words
	switch parsed := quantity.ParseUnit(words); {
	case parsed.Symbol == "%":
		words = percent
	case parsed.Dimension == quantity.Money && !strings.Contains(words, " "):
		if parsed.Symbol != "LCU" {
			words = parsed.Symbol
		}
	}
	return strings.TrimSpace(u.scale + " " + words)
}

// with joins what two places say of one value's unit, and refuses them where they differ.
func (u unit) with(more unit) (unit, error) {
	mine, other := quantity.ParseUnit(u.words), quantity.ParseUnit(more.words)
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	ownDollar := more.words == "$" && isOneOf(mine.Symbol, "cad aud nzd hkd sgd twd mxn")
	if differ(u.scale, more.scale) || differ(mine.Symbol, other.Symbol) && !ownDollar {
		return u, invalid("the unit is given both as %s and as %s: keep one", quoted(u.String()), quoted(more.String()))
	}
	if mine.Dimension == quantity.Unknown && other.Dimension != quantity.Unknown {
		u.words = more.words
	}
	return unit{cmp.Or(u.words, more.words), cmp.Or(u.scale, more.scale)}, nil
}

// fits reports whether values in u can stand among a known variable's.
func (u unit) fits(v stat.Variable) bool {
	if u == (unit{}) || u.String() == v.Unit {
		return true
	}
	known, given := quantity.UnitOf(stat.Facet{Unit: v.Unit}, v.Ref()), quantity.UnitOf(stat.Facet{Unit: u.String()}, v.Ref())
	if known.Dimension == quantity.Money && known.Prices == stat.PricesCurrent && given.Prices == "" {
		given.Prices = known.Prices
	}
	if quantity.ParseUnit(u.words).Dimension == quantity.Unknown && u.words != "" && (known.Dimension != quantity.Count || !isOneOf(u.words, countWords)) {
		return false
	}
	_, converts := given.Convert(1, known)
	return converts && given.Symbol == known.Symbol && cmp.Or(given.Prices, stat.PricesCurrent) == cmp.Or(known.Prices, stat.PricesCurrent)
}

// A label is a measure's name as a spreadsheet writes it.
type label struct {
	text string
	unit unit
	// bare is text without its unit, or empty where that would name another measure.
	bare string
}

// readLabel finds the unit in "Revenue (USD millions)", "Unemployment %" or "Population in thousands".
func readLabel(text string) label {
	if !strings.Contains(text, " ") {
		text = strings.TrimSpace(strings.ReplaceAll(text, "_", " "))
	}
	if parts := unitPatterns().bracket.FindStringSubmatch(text); parts != nil {
		switch u := readUnit(parts[2]); {
		case u.isPure():
			return label{text, u, parts[1]}
		case u.isKnown() && !strings.Contains(parts[2], "=") && !isDigits(parts[2][:1]) && !unitFollowsNumber(u.words):
			return label{text: text, unit: u}
		}
		return label{text: text, bare: text}
	}
	const mostUnitWords = 4
	words := strings.Fields(text)
	for i := max(1, len(words)-mostUnitWords); i < len(words); i++ {
		u := readUnit(strings.Join(words[i:], " "))
		setOff := strings.HasSuffix(words[i-1], ",") || isOneOf(words[i], "in")
		if u.isPure() && !isDigits(words[i-1][len(words[i-1])-1:]) && (setOff || u.scale != "" || isMoney(u.words) || u.String() == percent) {
			return label{text, u, strings.TrimRight(strings.Join(words[:i], " "), ",:- ")}
		}
	}
	return label{text: text, bare: text}
}

// unitFollowsNumber is true of "under $50,000" and "below 60% of the median", which say who is counted.
func unitFollowsNumber(words string) bool {
	fields := strings.Fields(words)
	for i, word := range fields {
		if isOneOf(word, "per") {
			return false
		}
		if isDigits(word[:1]) && (!sheetPatterns().year.MatchString(word) || i == len(fields)-1 && i > 0 && isMoney(fields[i-1])) {
			return true
		}
	}
	return false
}

// splitAmount parts a cell into its number and the signs or words around it: "$1,200", "5.3%", "12 kg".
// A cell that is no amount comes back whole.
func splitAmount(cell string) (number, around string) {
	plain := func(r rune) bool { return r >= '+' && r <= '9' }
	if !strings.ContainsFunc(cell, func(r rune) bool { return !plain(r) }) {
		return cell, ""
	}
	if number, isPercent := strings.CutSuffix(cell, "%"); isPercent {
		return strings.TrimSpace(number), "%"
	}
	p := unitPatterns().amount.FindStringSubmatch(cell)
	if p == nil || p[5] == "-" {
		return cell, ""
	}
	return p[1] + p[3] + p[4] + p[6], strings.TrimSpace(p[2] + " " + p[5])
}

// readCellUnit reads what stands around a number, and reports whether it is a unit.
func readCellUnit(around string) (unit, bool) {
	u := readUnit(around)
	return u, around == "" || u.isPure()
}

// looksNumeric tells a column of values from one of words.
func looksNumeric(cell string) bool {
	number, around := splitAmount(withoutMark(cell))
	_, err := parseNumber(number, &habit{})
	_, isUnit := readCellUnit(around)
	return isUnit && (err == nil || isAmbiguous(err)) || strings.HasPrefix(cell, "=")
}
