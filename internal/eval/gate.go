package eval

import (
	"io"
	"slices"

	"rigor/internal/jsonl"
	"rigor/stat"
)

// A GateResult says how the gate did on some traces, and how other thresholds would have done.
type GateResult struct {
	Answers int `json:"answers"`
	// Numbers counts the figures that a model began without a call.
	Numbers int `json:"numbers"`
	// Needed counts those whose guess then had to be replaced.
	Needed int `json:"needed"`
	// Observed is the gate as it ran.
	Observed   GateScore   `json:"observed"`
	Thresholds []GateScore `json:"thresholds"`
	// Suggested is the lowest threshold that best balances misses against idle firings (F1). It is 0 with nothing to go on.
	Suggested float64 `json:"suggested"`
}

// A GateScore is one threshold's record.
type GateScore struct {
	Threshold float64 `json:"threshold,omitempty"`
	Firings   int     `json:"firings"`
	// MissedRetrieval is the share of the needed lookups at which the gate did not fire.
	MissedRetrieval float64 `json:"missed_retrieval_rate"`
	// Changed is the share of the firings that changed the answer.
	Changed float64 `json:"changed_share"`
}

// A bareNumber is a gate's record, with whether official data displaced the figure.
type bareNumber struct {
	stat.Gate
	needed bool
}

// ReadReports reads reports as `rigor ask --json` prints them, one after another.
func ReadReports(r io.Reader) (reports []stat.Report, err error) {
	for report, err := range jsonl.Read[stat.Report](r) {
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// Gate calibrates the gate on the traces of answers.
func Gate(reports []stat.Report) (GateResult, error) {
	var numbers []bareNumber
	result := GateResult{Answers: len(reports)}
	for _, r := range reports {
		for _, step := range r.Trace {
			if step.Gate == nil {
				continue
			}
			n := bareNumber{*step.Gate, slices.ContainsFunc(r.Claims, func(c stat.Claim) bool {
				return c.Phrase.Start <= step.Gate.Start && step.Gate.Start <= c.Phrase.End && displaced(c)
			})}
			if numbers = append(numbers, n); n.needed {
				result.Needed++
			}
		}
	}
	if result.Numbers = len(numbers); len(numbers) == 0 {
		return result, stat.Errorf(stat.ErrInvalid, "none of the %d answers has a bare number with a confidence; ask some with a model that gives log-probabilities", len(reports))
	}
	result.Observed = scoreGate(numbers, result.Needed, func(n bareNumber) bool { return n.Fired })
	best := 0.0
	for _, threshold := range []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99} {
		score := scoreGate(numbers, result.Needed, func(n bareNumber) bool { return n.Confidence < threshold })
		score.Threshold = threshold
		result.Thresholds = append(result.Thresholds, score)
		if caught := 1 - score.MissedRetrieval; 2*caught*score.Changed > best*(caught+score.Changed)+1e-9 {
			best, result.Suggested = 2*caught*score.Changed/(caught+score.Changed), threshold
		}
	}
	return result, nil
}

// displaced reports whether the data had another figure to put in a guess's place.
func displaced(c stat.Claim) bool { return c.Verdict != stat.Verified && c.Evidence != nil }

func scoreGate(numbers []bareNumber, needed int, fires func(bareNumber) bool) (score GateScore) {
	caught := 0
	for _, n := range numbers {
		if fires(n) {
			if score.Firings++; n.needed {
				caught++
			}
		}
	}
	score.MissedRetrieval = float64(needed-caught) / float64(max(needed, 1))
	score.Changed = float64(caught) / float64(max(score.Firings, 1))
	return score
}
