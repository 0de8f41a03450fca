package eval

import (
	"errors"
	"strings"
	"testing"

	"rigor/stat"
)

func answerWith(confidence float64, fired bool, reason stat.Reason) stat.Report {
	claim := stat.Claim{Phrase: stat.Excerpt{Start: 3, End: 9}, Judgement: stat.Judged(reason, "")}
	claim.Evidence = &stat.Evidence{}
	return stat.Report{Claims: []stat.Claim{claim}, Trace: []stat.Step{{}, {Gate: &stat.Gate{Start: 5, Confidence: confidence, Fired: fired}}}}
}

func TestTheGateIsCalibratedOnTraces(t *testing.T) {
	got, err := Gate([]stat.Report{
		answerWith(0.15, true, stat.ReasonDiffers), answerWith(0.25, true, stat.ReasonAgrees),
		answerWith(0.55, false, stat.ReasonDiffers), answerWith(0.85, false, stat.ReasonAgrees),
	})
	if err != nil || got.Needed != 2 || got.Observed != (GateScore{Firings: 2, MissedRetrieval: 0.5, Changed: 0.5}) || got.Suggested != 0.6 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheGateNeedsTraces(t *testing.T) {
	if _, err := Gate([]stat.Report{{}}); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("got %v", err)
	}
	if _, err := ReadReports(strings.NewReader(`{"id": "a"} [`)); err == nil || !strings.Contains(err.Error(), "entry 2") {
		t.Errorf("got %v", err)
	}
}
