package rig

import (
	"strings"
	"unicode/utf8"

	"rigor/stat"
)

// revise writes the report's checked text, and records each change on its claim.
func revise(r *stat.Report) {
	original := []rune(r.Text)
	var checked strings.Builder
	copied, written := 0, 0
	for i := range r.Claims {
		c := &r.Claims[i]
		c.Revision = nil
		wording := rewording(*c)
		if wording == "" || r.Unrevised || c.Phrase.Start < copied {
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

// rewording is what replaces a claim's phrase, or "" where it stands. A figure that the writer does
// not assert, or that was not refuted, is never put right for them.
func rewording(c stat.Claim) string {
	switch {
	case c.Stance != "":
		return ""
	case c.Verdict == stat.Contradicted:
		return c.Suggestion
	case c.Phrase.Text == "" && c.Official != "" && c.Reason == stat.ReasonNotComparable:
		// The call gave no figure of its own. The date keeps an old one from passing as today's.
		return c.Official + " (" + c.Evidence.Date + ")"
	}
	return ""
}
