package rerank

import (
	"fmt"
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// Verdict returns no reason where the first candidate can be given as the match, and otherwise says why not.
func (m *Model) Verdict(r Ranking) (stat.Reason, string) {
	switch {
	case len(r) == 0:
		return stat.ReasonNoVariable, "No measure in the catalogue is like it."
	case r.Confidence() >= m.Threshold:
		return "", ""
	case !r[0].RuledOut && r[0].Chance() >= m.Threshold:
		return stat.ReasonAmbiguous, fmt.Sprintf("It could mean “%s” or “%s”.", r[0].Variable.Ref().Name, r.Rival().Variable.Ref().Name)
	}
	return stat.ReasonNoVariable, fmt.Sprintf("The nearest measure is “%s”, but it %s.", r[0].Variable.Ref().Name, r[0].faults())
}

func (f *Fit) faults() string {
	var faults []string
	if len(f.Lacks) > 0 {
		faults = append(faults, "lacks "+quote(f.Lacks))
	}
	if len(f.Adds) > 0 {
		faults = append(faults, "adds "+quote(f.Adds))
	}
	if f.Mismatch != "" {
		faults = append(faults, f.Mismatch)
	}
	if len(faults) == 0 {
		return "may not mean the same"
	}
	return strings.Join(faults, " and ")
}

func quote(terms []meaning.Term) string {
	const most = 3
	var words []string
	for _, t := range terms {
		if text := "“" + strings.ToLower(t.Text) + "”"; !slices.Contains(words, text) && len(words) < most {
			words = append(words, text)
		}
	}
	return strings.Join(words, ", ")
}
