package stat

// A Verdict is what the data says of a claim.
type Verdict string

// The verdicts.
const (
	Verified     Verdict = "verified"
	Contradicted Verdict = "contradicted"
	Unverified   Verdict = "unverified"
)

// A Reason says why a claim got its verdict, or why a query has no answer.
type Reason string

// The reasons, which docs/verdicts.md defines.
const (
	ReasonAgrees Reason = "agrees"

	ReasonDiffers   Reason = "differs"
	ReasonOtherDate Reason = "other_date"
	ReasonScale     Reason = "scale"
	ReasonSign      Reason = "sign"

	ReasonNoVariable     Reason = "no_variable"
	ReasonNoPlace        Reason = "no_place"
	ReasonAmbiguous      Reason = "ambiguous"
	ReasonClose          Reason = "close"
	ReasonNoData         Reason = "no_data"
	ReasonDateNotCovered Reason = "date_not_covered"
	ReasonStaleData      Reason = "stale_data"
	ReasonNotComparable  Reason = "not_comparable"
	ReasonSourceError    Reason = "source_error"
	ReasonBudget         Reason = "budget"
)

// Verdict returns the one verdict that the reason belongs to.
func (r Reason) Verdict() Verdict {
	switch r {
	case ReasonAgrees:
		return Verified
	case ReasonDiffers, ReasonOtherDate, ReasonScale, ReasonSign:
		return Contradicted
	default:
		return Unverified
	}
}

// LacksData reports whether a sync, a live service or an import might settle what this reason left open.
func (r Reason) LacksData() bool {
	switch r {
	case ReasonNoData, ReasonDateNotCovered, ReasonStaleData, ReasonNoVariable, ReasonNoPlace:
		return true
	}
	return false
}

// A Judgement is a verdict with its grounds.
type Judgement struct {
	Verdict     Verdict `json:"verdict"`
	Reason      Reason  `json:"reason"`
	Explanation string  `json:"explanation"`
	// Evidence is the figure that agrees, else the nearest. It is nil only when there is none.
	Evidence *Evidence `json:"evidence"`
	// Others are the remaining facets' figures for the same period.
	Others []Evidence `json:"others,omitempty"`
	// History is the evidence's series, for a chart.
	History []Point `json:"history,omitempty"`
	// Official is the evidence's figure in the writer's unit and style, without a hedge.
	Official string `json:"official,omitempty"`
	// Suggestion is true wording for a contradicted claim's whole phrase, hedge included.
	Suggestion string `json:"suggestion,omitempty"`
}

// Judged starts a judgement from its reason.
func Judged(reason Reason, explanation string) Judgement {
	return Judgement{Verdict: reason.Verdict(), Reason: reason, Explanation: explanation}
}
