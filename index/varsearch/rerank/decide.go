package rerank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// A Decision says whether a ranking's first candidate can be given as the match.
type Decision struct {
	// Reason and Explanation are empty where it can.
	Reason      stat.Reason
	Explanation string
	Confidence  float64
	// Candidates are best first.
	Candidates []stat.Candidate
}

// Decide lists at most n candidates, each with its chance of being right. Where nothing fits, the
// question was probably read in part only, so the encoder orders them instead, by nearness.
func (m *Model) Decide(r Ranking, n int) Decision {
	d := Decision{Confidence: r.Confidence()}
	score := (*Ranked).Chance
	switch {
	case len(r) == 0:
		d.Reason, d.Explanation = stat.ReasonNoVariable, "No measure in the catalogue is like it."
	case d.Confidence >= m.Threshold:
	case r[0].doubt != "":
		d.Reason, d.Explanation, score = stat.ReasonAmbiguous, r[0].doubt, (*Ranked).nearness
	case !r[0].RuledOut && r[0].Chance() >= m.Threshold:
		d.Reason = stat.ReasonAmbiguous
		d.Explanation = fmt.Sprintf("It could mean “%s” or “%s”.", r[0].Variable.Ref().Name, r.Rival().Variable.Ref().Name)
	default:
		if r[0].RuledOut {
			r, score = slices.Clone(r), (*Ranked).nearness
			slices.SortStableFunc(r, func(a, b Ranked) int { return cmp.Compare(b.nearness(), a.nearness()) })
		}
		d.Reason = stat.ReasonNoVariable
		d.Explanation = fmt.Sprintf("The nearest measure is “%s”, but it %s.", r[0].Variable.Ref().Name, r[0].faults())
	}
	for i := range min(n, len(r)) {
		ref := r[i].Variable.Ref()
		d.Candidates = append(d.Candidates, stat.Candidate{DCID: ref.DCID, Name: ref.Name, Score: max(0, score(&r[i]))})
	}
	return d
}

// nearness is the cosine, less the part of the question that the variable leaves out.
func (r *Ranked) nearness() float64 { return r.Features[Cosine] - r.Features[MissingSalience] }

// faults says what is wrong with the candidate. Words that its name does not show are given only for want of others.
func (r *Ranked) faults() string {
	var faults []string
	if len(r.Lacks) > 0 {
		faults = append(faults, "lacks "+quote(r.Lacks))
	}
	name := strings.ToLower(r.Variable.Ref().Name)
	shown := slices.DeleteFunc(slices.Clone(r.Adds), func(t meaning.Term) bool { return !strings.Contains(name, strings.ToLower(t.Text)) })
	if len(shown) > 0 {
		faults = append(faults, "adds "+quote(shown))
	}
	if r.Mismatch != "" {
		faults = append(faults, r.Mismatch)
	}
	if len(faults) == 0 && len(r.Adds) > 0 {
		return "is defined with " + quote(r.Adds) + ", which was not asked for"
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
