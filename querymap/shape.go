package querymap

import (
	"slices"
	"strings"

	"rigor/internal/lex"
	"rigor/stat"
)

// A shape is what a question asks to have done with its measure.
type shape struct {
	// order and direction are an Order, or "best" or "worst"; direction is that of a change.
	order, direction string
	limit, position  int
	threshold        *stat.Threshold
	// implied is the measure that a word such as "richest" stands for.
	implied string
	// pairs are the ways to split the words into two measures, the likeliest first.
	pairs [][2]string

	overTime, when, where, overview bool
	// countsPlaces is set by "how many counties", and apart where each place has words of its own.
	countsPlaces, apart bool

	// typeWords and cues are the words that gave the child type and the rest of the shape.
	typeWords, cues string
}

// shaped takes out the words that choose a template. Where some could belong to the variable
// instead, the reading that leaves them there comes first. The main reading is the last.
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
	if growth, ok := r.asEconomicGrowth(); ok {
		readings = append(readings, growth)
	}
	return append(readings, r)
}

// asEconomicGrowth reads "how much did GDP grow in 2019" as the published, real rate: a change in
// GDP at current prices is another figure.
func (r reading) asEconomicGrowth() (reading, bool) {
	rest := r.left.rest()
	shrinks := r.direction == "lowest" && r.order == "" && r.ChildType == ""
	if r.direction != "highest" && !shrinks || r.Date != (stat.Span{}) && !r.Date.Single() || !rest.is("output") && r.implied != "GDP" {
		return reading{}, false
	}
	r.left, r.direction, r.main, r.Template = newPhrase("GDP growth"), "", false, ""
	return r.finished(), true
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

func (r *reading) takeChange(list string) cue {
	c := r.left.find(list, 0)
	for c.found() && c.meaning == "" {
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

// finished names the measure and chooses the template.
func (r reading) finished() reading {
	r.left = r.left.clone()
	if r.severalPlaces() && !r.left.takeRepeat() && r.apart {
		r.doubt = &doubt{stat.ReasonAmbiguous, "The places seem to have different measures: ask about each on its own."}
	}
	r.pairs = r.splitMeasures()
	if len(r.pairs) == 0 {
		r.left.takeAll("comparisons")
	}
	r.Measure = r.impliedMeasure()
	r.Template = r.template()
	// A continent has few series of its own, so its countries are what is correlated.
	acrossCountries := len(r.pairs) > 0 && !r.overTime && !r.severalPlaces() && slices.Contains(r.container().Types, "Continent")
	if r.ChildType == "" && (r.Template == stat.TemplateRankPlaces || acrossCountries) {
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
	return r.Unit == "" && (r.Measure == "" || r.onlyTopic() || r.overview && !rest.has("figures"))
}

// onlyTopic holds where no one variable could be the answer: "economy", "population by age".
func (r reading) onlyTopic() bool {
	rest := r.left.rest()
	return rest.is("subjects") || len(r.Places) > 0 && words("breakdowns").Precedes(rest.Tokens, len(rest.Tokens))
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
	case r.implied == "wealth" && (r.ChildType == "Country" || r.ChildType == "" && slices.Contains(r.container().Types, "Country") && r.severalPlaces()):
		return "GDP per capita"
	case r.implied == "wealth":
		return "median household income"
	case r.implied == "size" && r.ChildType != "City" && r.ChildType != "County" && !slices.Contains(r.container().Types, "City"):
		r.doubt = &doubt{stat.ReasonAmbiguous, "Size could mean population or area: add “by population” or “by area”."}
		return "population"
	case r.implied == "size", r.implied == "" && r.ChildType != "" && (r.direction == "highest" || r.direction == "lowest"):
		return "population"
	}
	return r.implied
}

// isSlip reports whether a token is a mistyped "has" or "have", too short for the speller to mend.
func isSlip(t lex.Token) bool { return words("slips").Has(t.Word) }
