package querymap

import (
	"slices"
	"strings"

	"rigor/internal/lex"
)

// splitMeasures lists the ways to read the words as two measures to be correlated.
func (r reading) splitMeasures() [][2]string {
	p := r.left
	asks := words("asking").Has(p.Word(0)) && p.Word(1) != "many" && p.Word(1) != "much"
	link := p.find("correlations", 0)
	if !link.found() && asks {
		link = p.find("relations", 0)
	}
	if !link.found() {
		link = p.find("comparisons", 0)
	}
	plotted := p.Word(0) == "plot" && slices.ContainsFunc(p.Tokens, func(t lex.Token) bool { return t.Word == "against" })
	if plotted {
		link = cue{end: 1}
	}
	if !link.found() && !p.has("contrasts") {
		return nil
	}
	p = p.clone()
	p.take(link.first, link.end)
	var joints []cue
	for c := p.find("between measures", 0); c.found(); c = p.find("between measures", c.end) {
		// The word after "correlate", or a "vs", is the joint for certain.
		if (link.found() && c.first == link.end || words("contrasts").Starts(p.Tokens, c.first)) && p.splitAt(c) != [2]string{} {
			joints = []cue{c}
			break
		}
		if p.Word(c.first) == "and" {
			joints = slices.Insert(joints, 0, c)
		} else if link.found() && !r.severalPlaces() {
			joints = append(joints, c)
		}
	}
	var pairs [][2]string
	for _, joint := range joints {
		if pair := p.splitAt(joint); pair != [2]string{} && len(pairs) < mostPairs {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) > 0 {
		r.left.take(link.first, link.end)
	}
	return pairs
}

// takeRepeat takes the second "GDP" of "GDP of India vs GDP of China", and reports whether there was one.
func (p phrase) takeRepeat() bool {
	for c := p.find("between places", 0); c.found(); c = p.find("between places", c.end) {
		if a := p.part(0, c.first).String(); a != "" && strings.EqualFold(a, p.part(c.end, len(p.Tokens)).String()) {
			p.take(c.first, len(p.Tokens))
			return true
		}
	}
	return false
}

// mostPairs bounds the searches that one question can cause.
const mostPairs = 4

// splitAt returns the measures on either side of a joint, or nothing if a side is empty.
func (p phrase) splitAt(joint cue) [2]string {
	a, b := p.part(0, joint.first), p.part(joint.end, len(p.Tokens))
	last := len(a.Tokens) - 1
	switch {
	case len(a.Tokens) == 0 || len(b.Tokens) == 0:
		return [2]string{}
	case a.is("sides") && words("sides").Has(b.Word(0)):
		return [2]string{a.String() + " " + phrase{b.Tokens[1:]}.String(), b.String()}
	case b.is("sides") && words("sides").Has(a.Word(last)):
		return [2]string{a.String(), phrase{a.Tokens[:last]}.String() + " " + b.String()}
	}
	return [2]string{a.String(), b.String()}
}
