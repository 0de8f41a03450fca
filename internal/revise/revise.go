// Package revise words the checked text. Every figure that it writes comes from a claim's evidence.
package revise

import (
	"strings"
	"unicode/utf8"

	"rigor/stat"
)

// Apply writes the report's checked text, and records each change on its claim.
func Apply(r *stat.Report) {
	const reach = 40
	original := []rune(r.Text)
	var checked strings.Builder
	copied, written := 0, 0
	for i := range r.Claims {
		c := &r.Claims[i]
		c.Revision = nil
		if r.Unrevised || c.Phrase.Start < copied {
			continue
		}
		var wording string
		if r.Question == "" {
			wording = forWriter(*c)
		} else {
			wording = forReader(spot{
				Claim: *c, tables: r.Tables,
				before: string(original[max(0, c.Phrase.Start-reach):c.Phrase.Start]),
				after:  string(original[c.Phrase.End:min(len(original), c.Phrase.End+reach)]),
			})
		}
		if wording == "" {
			continue
		}
		checked.WriteString(string(original[copied:c.Phrase.Start]))
		checked.WriteString(wording)
		start := written + c.Phrase.Start - copied
		copied, written = c.Phrase.End, start+utf8.RuneCountInString(wording)
		c.Revision = &stat.Excerpt{Text: wording, Start: start, End: written}
	}
	checked.WriteString(string(original[copied:]))
	r.CheckedText = checked.String()
}

// forWriter is what replaces a phrase of a person's text, or "" where it stands. A figure that the
// writer does not assert, or that was not refuted, is never put right for them.
func forWriter(c stat.Claim) string {
	switch {
	case c.Stance != "":
		return ""
	case c.Verdict == stat.Contradicted:
		return c.Suggestion
	case c.Phrase.Text == "" && c.Official != "" && c.Reason == stat.ReasonNotComparable:
		// The call gave no figure of its own. The date keeps an old one from passing as today's.
		return dated(c)
	}
	return ""
}
