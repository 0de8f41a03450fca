package querymap

import (
	"slices"
	"strings"

	"rigor/index/gazetteer"
	"rigor/stat"
)

const noFlows = "rigor has no figures for what passes from one place to another."

// dropsPartner reports whether the measure has the US as a partner of some other place, and the variable
// does not. A search passes over the name, since many variables' sentences give it as their setting.
func (p Parts) dropsPartner(variable stat.Ref) bool {
	names := func(text string) bool { return newPhrase(text).has("us as partner") }
	return names(p.Measure) && !names(variable.Name) && slices.ContainsFunc(p.placeDCIDs(), func(dcid string) bool { return dcid != usa })
}

// followsTrade holds for the place in "exports to the US".
func (p phrase) followsTrade(first int) bool {
	if p.Word(first-1) == "the" {
		first--
	}
	return words("trade").Precedes(p.Tokens, first)
}

// withPlaces takes out the places, with the words that attach and join them.
func (r reading) withPlaces(mentions []gazetteer.Mention) reading {
	r.left, r.Places = r.left.clone(), nil
	previous := -1
	for _, mention := range mentions {
		first, end := r.left.covering(mention.Start, mention.End)
		if r.left.taken(first) {
			continue // "March" is a town too.
		}
		joined := false
		flows := previous >= 0 && r.left.Word(previous) == "to" && r.left.has("flows") || !mention.Demonym && r.left.followsTrade(first)
		if mention.Demonym && r.left.namesPeople(end) {
			r.left.take(first, end-1)
			r.left.Tokens[end-1].Text, r.left.Tokens[end-1].Word = "people", "people"
		} else {
			if r.left.Word(end) == "'" && r.left.Glued(end) {
				end++
			}
			if r.left.Word(end-1) == "'" && r.left.Word(end) == "s" {
				end++
			}
			r.left.take(first, end)
			if !mention.Demonym && !r.left.describesWhole(first, end) {
				first = r.left.takeBefore("attachments", first)
			}
			joined = previous >= 0 && r.left.takeJoiner(previous, first)
		}
		if flows {
			r.doubt = &doubt{stat.ReasonNoVariable, noFlows}
		} else if previous >= 0 && !joined && (phrase{r.left.Tokens[previous:max(first, previous)]}).has("conjunctions") {
			r.apart = true
		}
		r.addPlace(mention, joined)
		previous = end
	}
	return r
}

// describesWhole holds in "share of US households", where the "of" is the measure's.
func (p phrase) describesWhole(first, end int) bool {
	if p.Word(first-1) == "the" {
		first--
	}
	return p.Word(first-1) == "of" && words("shares").Precedes(p.Tokens, first-1) && p.At(end).IsWord() && !words("parts").Has(p.Word(end))
}

// namesPeople tells "Texans" from "Texan", by the demonym's last word.
func (p phrase) namesPeople(end int) bool {
	word := p.Word(end - 1)
	return strings.HasSuffix(word, "s") && word != "swiss"
}

// takeJoiner takes the words between two places if they do nothing but join them.
func (p phrase) takeJoiner(from, to int) bool {
	for ; from < to && p.taken(from); from++ {
	}
	if from >= to || from+words("between places").Len(p.Tokens, from) < to {
		return false
	}
	p.take(from, to)
	return true
}

// addPlace keeps only the inner of two places where the outer is merely its setting, as in
// "European countries in the world".
func (r *reading) addPlace(mention gazetteer.Mention, joined bool) {
	if n := len(r.Places); n > 0 && !joined && !r.left.has("comparisons") && !r.left.has("contrasts") {
		last := r.Places[n-1].Place
		inner, outer := slices.Contains(last.Parents, mention.Place.DCID), slices.Contains(mention.Place.Parents, last.DCID)
		if (inner || outer) && r.left.has("shares") {
			r.doubt = &doubt{stat.ReasonAmbiguous, "rigor does not work out one place's share of another's figure."}
		}
		if outer {
			r.Places[n-1] = mention
		}
		if inner || outer {
			return
		}
	}
	r.Places = append(r.Places, mention)
}
