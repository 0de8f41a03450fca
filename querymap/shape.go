package querymap

import (
	"slices"
	"strings"

	"rigor/internal/lex"
	"rigor/internal/quantity"
	"rigor/stat"
)

// A shape is what a question asks to have done with its measure.
type shape struct {
	// order and direction are an Order, or "best" or "worst"; direction is that of a change.
	order, direction string
	limit            int
	threshold        *stat.Threshold
	// implied is the measure that a word such as "richest" stands for.
	implied string
	// pairs are the ways to split the words into two measures, the likeliest first.
	pairs [][2]string

	overTime, when, where, overview bool

	// typeWords and cues are the words that gave the child type and the rest of the shape.
	typeWords, cues string
}

// shaped takes out the words that choose a template. Where some could belong to the variable
// instead, the reading that leaves them there comes first.
func (r reading) shaped(question string) []reading {
	original := r.left
	r.left = r.left.clone()
	r.when, r.where = r.left.has("when"), r.left.Word(0) == "where"
	r.overview = r.left.takeAll("overviews")
	r.overTime = r.left.takeAll("over time")
	r.takeOrder()
	r.takeChange("changes")

	var readings []reading
	for _, take := range []func(*reading) cue{
		func(r *reading) cue { return r.takeChange("change nouns") },
		func(r *reading) cue { return r.takeThreshold(question) },
	} {
		kept := r
		r.left = r.left.clone()
		if c := take(&r); c.found() {
			kept.claims = phrase{kept.left.Tokens[c.first:c.end]}.String()
			readings = append(readings, kept.finished())
		}
	}
	r = r.finished()
	r.main, r.cues = true, r.left.takenFrom(original)
	return append(readings, r)
}

// takenFrom returns the words of an earlier state of the phrase that are now gone.
func (p phrase) takenFrom(earlier phrase) string {
	var gone []string
	for i, t := range earlier.Tokens {
		if t.Text != "" && p.taken(i) {
			gone = append(gone, t.Text)
		}
	}
	return strings.Join(gone, " ")
}

func (r *reading) takeOrder() {
	if r.ChildType != "" && r.left.takeAll("rankings") {
		r.order = string(stat.Highest)
	}
	c := r.left.find("orders", 0)
	for c.found() && r.left.Word(c.first-1) == "at" {
		c = r.left.find("orders", c.end) // "At least" is a bound.
	}
	if !c.found() && r.severalPlaces() {
		if c = r.left.find("comparatives", 0); r.left.Word(c.end) == "than" {
			return
		}
	}
	if !c.found() {
		return
	}
	// In "the top 5 poorest" the second word sets the order.
	if next := r.left.find("orders", c.end); r.left.Word(c.first) == "top" && next.found() && next.first <= c.end+1 || r.left.Word(c.first) == "top" && next.found() && r.left.taken(c.end+1) {
		r.takeLimit(c.end)
		r.left.take(c.first, c.end)
		c = next
	}
	order, implied, _ := strings.Cut(c.meaning, "=")
	if r.order = order; r.implied == "" {
		r.implied = implied
	}
	r.left.take(c.first, c.end)
	r.takeLimit(c.first - 1)
	if r.left.taken(c.end+1) || r.left.taken(c.end+2) && !r.left.At(c.end+1).IsNumber() || r.ChildType == "" {
		r.takeLimit(c.end)
	}
	for i := range c.first {
		if r.left.taken(i + 1) {
			r.takeLimit(i) // "The five states with the most".
			break
		}
	}
	if r.left.Word(c.first-1) == "the" {
		r.left.take(c.first-1, c.first)
	}
	if r.when {
		r.left.takeAll("when")
	}
}

// longestRanking keeps a figure of the measure from being taken for a limit.
const longestRanking = 500

func (r *reading) takeLimit(i int) {
	if r.limit > 0 || words("holders").Has(r.left.Word(i+1)) || r.left.Glued(i+1) || r.left.Word(i) == "one" {
		return
	}
	if n := quantity.Parse(r.left.Word(i)).Value; n != nil && *n >= 1 && *n <= longestRanking && *n == float64(int(*n)) {
		r.limit = int(*n)
		r.left.take(i, i+1)
	}
}

func (r *reading) takeChange(list string) cue {
	c := r.left.find(list, 0)
	if r.left.Word(c.first-1) == "climate" {
		c = r.left.find(list, c.end)
	}
	if !c.found() || r.direction != "" {
		return cue{}
	}
	r.direction = c.meaning
	r.left.take(c.first, c.end)
	if next := r.left.Word(c.end); next == "in" || next == "of" {
		r.left.take(c.end, c.end+1)
	}
	// "By how much" asks for the change, not for an amount.
	if at := slices.IndexFunc(r.left.Tokens, func(t lex.Token) bool { return t.Word == "how" }); at >= 0 && words("degrees").Has(r.left.Word(at+1)) {
		r.left.take(at, at+2)
	}
	if r.left.Word(c.first-1) == "-" {
		r.left.take(c.first-1, c.first)
	}
	return c
}

var operators = map[stat.Hedge]string{stat.HedgeOver: ">", stat.HedgeAtLeast: ">=", stat.HedgeUnder: "<", stat.HedgeAtMost: "<="}

// oldestAge bounds the plain numbers that may be an age rather than a threshold.
const oldestAge = 120

// takeThreshold takes the last bound, and returns it if it might describe who is counted instead.
func (r *reading) takeThreshold(question string) cue {
	if r.ChildType == "" || r.order != "" {
		return cue{}
	}
	for _, figure := range slices.Backward(quantity.Scan(question)) {
		first, end := r.left.covering(figure.PhraseStart, figure.PhraseEnd)
		op, bounded := operators[figure.Stated.Hedge]
		if !bounded || figure.Stated.Value == nil || r.left.taken(first) {
			continue
		}
		r.threshold = &stat.Threshold{Op: op, Value: *figure.Stated.Value, Unit: figure.Stated.Unit}
		firm := words("copulas").Precedes(r.left.Tokens, first)
		describes := r.left.has("holders") || figure.Stated.Unit == "" && *figure.Stated.Value <= oldestAge
		if words("everyone").Has(r.left.Word(end - 1)) {
			end--
		}
		r.left.take(first, end)
		r.left.takeBefore("copulas", first)
		if r.Unit == "" {
			r.Unit = figure.Stated.Unit
		}
		if describes && !firm {
			return cue{first: first, end: end}
		}
		break
	}
	return cue{}
}

// finished names the measure and chooses the template.
func (r reading) finished() reading {
	r.left = r.left.clone()
	r.pairs = r.splitMeasures()
	if len(r.pairs) == 0 {
		r.left.takeAll("comparisons")
	}
	r.Measure = r.impliedMeasure()
	r.Template = r.template()
	if r.Template == stat.TemplateRankPlaces && r.ChildType == "" {
		r.ChildType = typeWithin(r.container(), "any")
	}
	return r
}

func (r reading) template() stat.Template {
	rest := r.left.rest()
	switch plain := r.plainTemplate(); {
	case len(r.pairs) > 0:
		return stat.TemplateCorrelation
	case r.threshold != nil:
		return stat.TemplateFilter
	case r.direction != "":
		return stat.TemplateChange
	case r.order != "" && plain == stat.TemplateContained:
		return stat.TemplateRankPlaces
	case plain == stat.TemplateContained, plain == stat.TemplateCompare:
		return plain
	case r.order != "" && (r.when || plain == stat.TemplateSeries):
		return stat.TemplateSeries
	case r.order != "" && !r.where && rest.has("families") && !rest.has("rates"):
		return stat.TemplateRankVariables
	case r.order != "":
		return stat.TemplateRankPlaces
	case r.overTime:
		return stat.TemplateSeries
	case plain == stat.TemplatePoint && r.broad():
		return stat.TemplateTopic
	default:
		return plain
	}
}

// broad reports whether the question is about a subject rather than a figure.
func (r reading) broad() bool {
	rest := r.left.rest()
	return r.Unit == "" && (r.Measure == "" || rest.is("subjects") || r.overview && !rest.has("figures"))
}

// impliedMeasure returns the measure's words, or what a superlative stands for where there are none.
func (r *reading) impliedMeasure() string {
	rest := r.left.rest()
	for len(rest.Tokens) > 1 && r.order != "" && isSlip(rest.Tokens[0]) {
		rest = rest.part(1, len(rest.Tokens))
	}
	switch {
	case r.implied == "price" && rest.is("homes"):
		return "median home value"
	case len(rest.Tokens) > 0 && !rest.is("sizes"):
		return rest.String()
	case len(rest.Tokens) > 0:
		return "population"
	case r.implied == "wealth" && r.ChildType == "Country":
		return "GDP per capita"
	case r.implied == "wealth":
		return "median household income"
	case r.implied == "size" && (r.ChildType == "Country" || r.ChildType == "State" || r.ChildType == "Continent"):
		r.doubt = &doubt{stat.ReasonAmbiguous, "Size could mean population or area: add “by population” or “by area”."}
		return "population"
	case r.implied == "size", r.implied == "" && r.ChildType != "" && (r.direction == "highest" || r.direction == "lowest"):
		return "population"
	}
	return r.implied
}

// isSlip reports whether a token is a mistyped "has" or "have", too short for the speller to mend.
func isSlip(t lex.Token) bool { return words("slips").Has(t.Word) }

// settledOrder turns "best", "worst" and "the biggest fall" into an end of the ranking.
func (r reading) settledOrder() (stat.Order, bool) {
	if r.order == "" {
		return "", true
	}
	better := newPhrase(r.Measure).find("better", 0).meaning
	sign := func(word string) int {
		return map[string]int{"highest": 1, "lowest": -1}[word]
	}
	signs := map[string]int{"": 1, "any": 1, "highest": 1, "lowest": -1, "best": sign(better), "worst": -sign(better)}
	direction := signs[r.direction]
	if r.order == "best" || r.order == "worst" {
		direction = 1
	}
	switch signs[r.order] * direction {
	case 1:
		return stat.Highest, true
	case -1:
		return stat.Lowest, true
	}
	return "", false
}
