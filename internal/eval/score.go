package eval

import (
	"context"
	"fmt"
	"math"
	"slices"

	"rigor/rig"
	"rigor/stat"
)

func (r row) score(ctx context.Context, engine Engine) ([]mark, error) {
	if r.Query != "" {
		q, err := engine.Map(ctx, r.Query)
		if err != nil {
			return nil, err
		}
		return append(r.scoreVariable(q), r.scoreReading(q)...), failure(q)
	}
	report, err := engine.Check(ctx, rig.CheckRequest{Text: r.Text, Discard: true})
	if err != nil {
		return nil, err
	}
	for _, c := range report.Claims {
		if err := failure(c.Query); err != nil {
			return nil, err
		}
	}
	return r.scoreClaims(report.Claims), nil
}

// failure keeps an outage from being scored as a decline.
func failure(q stat.Query) error {
	if q.Reason == stat.ReasonSourceError {
		return stat.Errorf(stat.ErrUnavailable, "%s", q.Explanation)
	}
	return nil
}

// scoreVariable leaves want out of a mark whose miss another mark already lists.
func (r row) scoreVariable(q stat.Query) (marks []mark) {
	if r.Variables == nil {
		return nil
	}
	answered := len(q.Variables) > 0
	right := answered && slices.Contains(r.Variables, q.Variables[0].DCID)
	if answered {
		marks = append(marks, mark{"precision", right, q.Variables[0].DCID, r.Variables})
	}
	if len(r.Variables) == 0 {
		return marks
	}
	first := ""
	if len(q.Candidates) > 0 {
		first = q.Candidates[0].DCID
	}
	coverage := mark{figure: "coverage", right: right}
	if !answered {
		coverage.got, coverage.want = "declined: "+q.Explanation, r.Variables
	}
	return append(marks, coverage,
		mark{"first candidate", slices.Contains(r.Variables, first), first, r.Variables},
		mark{figure: "no wrong answer", right: right || !answered})
}

func (r row) scoreReading(q stat.Query) (marks []mark) {
	if r.Places != nil {
		got := slices.Sorted(slices.Values(dcids(q.Places)))
		marks = append(marks, mark{"places", slices.Equal(got, slices.Sorted(slices.Values(r.Places))), got, r.Places})
	}
	if r.SecondVariables != nil {
		got := dcids(q.Variables)
		marks = append(marks, mark{"second variable", len(got) > 1 && slices.Contains(r.SecondVariables, got[1]), got, r.SecondVariables})
	}
	for _, field := range [][3]string{{"template", string(q.Template), r.Template}, {"child type", q.ChildType, r.ChildType}, {"date", q.Date, r.Date}} {
		if figure, got, want := field[0], field[1], field[2]; want != "" {
			marks = append(marks, mark{figure, got == want, got, want})
		}
	}
	return marks
}

func (r row) scoreClaims(claims []stat.Claim) []mark {
	var got []string
	for _, c := range claims {
		got = append(got, fmt.Sprint(c.Text, " ", dcids(c.Query.Places), dcids(c.Query.Variables), " ", c.Reason, ";"))
	}
	if !r.None {
		want := fmt.Sprint(*r.Value, " ", r.Place, " ", r.Variables)
		return []mark{{"statistic found", slices.ContainsFunc(claims, r.isLabelled), got, want}}
	}
	if r.Why == "change" {
		return nil // Checking it as a change is fine, and the row does not say what that should give.
	}
	judged := slices.ContainsFunc(claims, func(c stat.Claim) bool { return c.Verdict != stat.Unverified })
	return []mark{{"no false verdict", !judged, got, "nothing verified or contradicted"}}
}

func (r row) isLabelled(c stat.Claim) bool {
	q := c.Query
	return c.Stated.Value != nil && math.Abs(*c.Stated.Value-*r.Value) <= 1e-9*math.Abs(*r.Value) &&
		len(q.Places) > 0 && q.Places[0].DCID == r.Place &&
		len(q.Variables) > 0 && slices.Contains(r.Variables, q.Variables[0].DCID)
}

func dcids(refs []stat.Ref) []string {
	ids := make([]string, len(refs))
	for i, ref := range refs {
		ids[i] = ref.DCID
	}
	return ids
}
