package export

import (
	"fmt"

	"rigor/stat"
)

// Changes says of each claim that a replay changed what it was and is.
func Changes(r stat.Report) (lines []string) {
	for _, was := range r.Replay.Changes {
		now := r.Claims[was.Claim]
		lines = append(lines, fmt.Sprintf("“%s” was %s, and is now %s.", now.Phrase.Text, standing(was.Verdict, was.Evidence), standing(now.Verdict, now.Evidence)))
	}
	return lines
}

func standing(v stat.Verdict, e *stat.Evidence) string {
	if e == nil {
		return string(v) + " (no official figure)"
	}
	return fmt.Sprintf("%s (%s for %s)", v, Figure(*e), e.Date)
}

// Replayed says in a sentence how a replayed report came out.
func Replayed(r stat.Report) string {
	from := "the stored rows"
	if r.Replay.Live {
		from = "what the sources say now"
	}
	if len(r.Replay.Changes) == 0 {
		return "Worked out again from " + from + ", every verdict and figure is the same."
	}
	return fmt.Sprintf("Worked out again from %s, %d of %d claims came out otherwise.", from, len(r.Replay.Changes), len(r.Claims))
}

// Decided says how a person settled a claim.
func Decided(d stat.Decision) string {
	words := fmt.Sprintf("Settled as %s by a person (%s, %s)", d.Verdict, d.By, d.At.Format("2006-01-02"))
	if d.Note == "" {
		return words + "."
	}
	return words + ": " + d.Note
}
