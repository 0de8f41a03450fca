package export

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"rigor/internal/quantity"
	"rigor/internal/verdict"
	"rigor/stat"
)

// A Segment is a stretch of the checked text: prose, or the figure of a numbered claim.
type Segment struct {
	Text string
	// Claim is nil for prose. Number counts from 1.
	Claim  *stat.Claim
	Number int
}

// Segments cuts the checked text at its claims.
func Segments(r stat.Report) []Segment {
	text := []rune(r.Text)
	var segments []Segment
	at := 0
	for i := range r.Claims {
		c := &r.Claims[i]
		start := max(at, c.Phrase.Start)
		end := max(start, c.Phrase.End)
		figure := string(text[start:end])
		if c.Revision != nil {
			figure = c.Revision.Text
		}
		segments = append(segments, Segment{Text: string(text[at:start])}, Segment{figure, c, i + 1})
		at = end
	}
	return append(segments, Segment{Text: string(text[at:])})
}

// Figure writes an official figure with its unit.
func Figure(e stat.Evidence) string {
	return quantity.Format(e.Value, e.Facet, stat.Ref{DCID: e.Variable, Name: e.VariableName})
}

// Citation names the figure, what it measures, and where and when it was taken from.
func Citation(e stat.Evidence) string {
	parts := []string{fmt.Sprintf("%s, %s, %s: %s, %s", e.VariableName, e.PlaceName, e.Date, Figure(e), verdict.Credit(e.Facet))}
	for _, detail := range [][2]string{{"Derived: ", e.Derivation}, {"Release: ", e.Edition}, {"Licence: ", e.Licence}} {
		if label, words := detail[0], detail[1]; words != "" {
			parts = append(parts, label+strings.TrimSuffix(words, "."))
		}
	}
	return strings.Join(parts, ". ") + ". Retrieved " + e.RetrievedAt.Format(time.DateOnly) + "."
}

// Link returns the evidence's address if it is a web address, else "". Imports can put anything there.
func Link(e stat.Evidence) string {
	u, err := url.Parse(e.URL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return u.String()
}

// Outcome is the verdict in words, with what was done about it.
func Outcome(c stat.Claim) string {
	words := strings.ToUpper(string(c.Verdict[:1])) + string(c.Verdict[1:])
	if c.Revision != nil && c.Phrase.Text != "" {
		words += ", changed from “" + c.Phrase.Text + "”"
	}
	if c.Stance != "" {
		words += " (" + string(c.Stance) + ")"
	}
	if len(c.Corrections) > 0 {
		words += ", on a match that a person corrected"
	}
	if c.Decision != nil {
		return words + ". " + Decided(*c.Decision)
	}
	return words + "."
}

// Summary counts the verdicts, and says what the report lacks.
func Summary(r stat.Report) string {
	t := r.Tally()
	counts := fmt.Sprintf("%d verified, %d contradicted, %d unverified, %d not checked.", t.Verified, t.Contradicted, t.Unverified, len(r.Unchecked))
	return strings.Join(append([]string{counts}, r.Gaps...), " ")
}
