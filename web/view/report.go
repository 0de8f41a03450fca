package view

import (
	"cmp"
	"fmt"
	"slices"

	"rigor/stat"
)

// mostPanels bounds the figures that open without loading the page again, since a panel is many
// times the size of its mark. Every figure is marked and has its note.
const mostPanels = 200

// A Focus is the figure that a reader came for.
type Focus struct {
	// Number counts from 1.
	Number int
	// Refusal says why the reader's correction of the figure was not made.
	Refusal string
}

// Report is a report laid out in two columns.
type Report struct {
	stat.Report
	Figures  []*Figure
	Passages []Passage
}

// A Figure is a claim as the page shows it.
type Figure struct {
	*stat.Claim
	ReportID string
	Number   int
	// Link opens the figure; Previous and Next open its neighbours.
	Link, Previous, Next string
	Refusal              string
	hasPanel             bool
}

// A Count is how many numbers got a verdict.
type Count struct {
	Verdict stat.Verdict
	N       int
}

// NewReport lays a report out.
func NewReport(r stat.Report, focus Focus) Report {
	figures := make([]*Figure, len(r.Claims))
	first := max(0, min(focus.Number-mostPanels/2, len(figures)-mostPanels))
	for i := range figures {
		f := &Figure{Claim: &r.Claims[i], ReportID: r.ID, Number: i + 1, hasPanel: first <= i && i < first+mostPanels}
		f.Link = f.link()
		if f.Number == focus.Number {
			f.Refusal = focus.Refusal
		}
		if i > 0 {
			f.Previous, figures[i-1].Next = figures[i-1].Link, f.Link
		}
		figures[i] = f
	}
	return Report{Report: r, Figures: figures, Passages: passages(r.Text, marks(figures, r.Unchecked))}
}

// ReportURL is a kept report's permalink.
func ReportURL(id string) string { return "/reports/" + id }

// FigureURL opens a kept report at one of its figures.
func FigureURL(id string, number int) string {
	return fmt.Sprintf("%s?figure=%d#figure-%[2]d", ReportURL(id), number)
}

func (f *Figure) link() string {
	switch {
	case f.hasPanel:
		return fmt.Sprintf("#figure-%d", f.Number)
	case f.ReportID != "":
		return FigureURL(f.ReportID, f.Number)
	}
	return fmt.Sprintf("#note-%d", f.Number)
}

// OtherVariables are the candidates that a person may choose instead of the present match.
func (f *Figure) OtherVariables() []stat.Candidate {
	return slices.DeleteFunc(slices.Clone(f.Query.Candidates), func(c stat.Candidate) bool {
		return len(f.Query.Variables) > 0 && c.DCID == f.Query.Variables[0].DCID
	})
}

// Title names the report among a browser's tabs.
func (r Report) Title() string { return cmp.Or(r.Question, r.Finding()) }

// Finding is the tally as a headline. It never lets silence pass for approval.
func (r Report) Finding() string {
	tally, all := r.Tally(), len(r.Claims)
	switch {
	case all == 0:
		return "No statistics found"
	case all == 1:
		return "The one figure checked is " + string(r.Claims[0].Verdict)
	case tally.Contradicted > 0:
		return share(tally.Contradicted, all, stat.Contradicted)
	case tally.Verified > 0:
		return share(tally.Verified, all, stat.Verified)
	}
	return fmt.Sprintf("None of the %s figures could be settled", count(all))
}

func share(n, all int, verdict stat.Verdict) string {
	verb := "are"
	if n == 1 {
		verb = "is"
	}
	return fmt.Sprintf("%s of %s figures %s %s", count(n), count(all), verb, verdict)
}

// Counts is the tally, with the numbers that were not checked.
func (r Report) Counts() []Count {
	return append(counts(r.Tally()), Count{notChecked, len(r.Unchecked)})
}

func counts(t stat.Tally) []Count {
	return []Count{{stat.Verified, t.Verified}, {stat.Contradicted, t.Contradicted}, {stat.Unverified, t.Unverified}}
}

// Long says that a browser should lay out only what is in view.
func (r Report) Long() bool { return len(r.Claims)+len(r.Unchecked) > mostPanels }
