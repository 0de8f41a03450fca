package decode

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"rigor/internal/claim/layout"
	"rigor/internal/draft"
	"rigor/internal/markup"
	"rigor/internal/period"
	"rigor/internal/quantity"
	"rigor/internal/revise"
	"rigor/stat"
)

// A reviewer runs one review at a time beside the stream.
type reviewer struct {
	results  chan reviewed
	inReview bool
	last     reviewed
	// sentenceStart is the byte offset of the sentence that no review has seen the end of.
	sentenceStart int
}

type reviewed struct {
	draft.Draft
	draft.Findings
	err error
	// rules says that the review is to settle the open call.
	rules bool
}

// reviewIfDue starts a review when the open call can be ruled on, or a sentence has claims to announce.
func (l *loop) reviewIfDue(ctx context.Context) {
	if l.inReview {
		return
	}
	d := l.Draft
	if l.open != nil {
		following, ripe := l.following()
		if !ripe {
			return
		}
		d = d.With(following...)
	} else if !l.endedSentence() {
		return
	}
	l.inReview = true
	rules := l.open != nil
	go func() {
		findings, err := l.Checker.Review(ctx, d)
		l.results <- reviewed{d, findings, err, rules}
	}()
}

// endedSentence reports, once for each, that a sentence with a figure has ended and someone is listening.
func (l *loop) endedSentence() bool {
	if l.OnClaim == nil {
		return false
	}
	from := l.sentenceStart
	l.sentenceStart = len(l.Text) - len(lastSentence(l.Text[from:]))
	return strings.ContainsAny(l.Text[from:l.sentenceStart], "0123456789")
}

// lastSentence returns the sentence that a text ends in, which is empty after a line break.
func lastSentence(text string) string {
	text = text[strings.LastIndexByte(text, '\n')+1:]
	if sentences := layout.Sentences(text, layout.Range{End: len(text)}); len(sentences) > 1 {
		return text[sentences[len(sentences)-1].Start:]
	}
	return text
}

var (
	// mayBeUnit matches the text after a figure until it is clear that no unit follows. It also waits
	// after a stop, since an answer that ends there need not be resumed.
	mayBeUnit = regexp.MustCompile(`^\.$|^[\s*]*(?:\pL*$|(?:per|an?|each|out)\b)`)
	// attached matches punctuation that tokenizers join to the call's bracket.
	attached  = regexp.MustCompile(`^[*.,;:!?)]+`)
	presently = regexp.MustCompile(`(?i)\b(?:is|are|does|do|has|have)\b`)
)

// following returns what comes after the open call in its sentence, and whether that is enough to
// rule on it. The sentence may yet give the figure a unit or a date: "[32] million people in 2019".
func (l *loop) following() (pieces []markup.Piece, ripe bool) {
	mark := l.Marks[len(l.Marks)-1]
	if l.StandsAlone(mark) {
		return nil, true
	}
	dated := len(period.Find(mark.Call.Question+". "+lastSentence(l.Text), time.Time{})) > 0
	var after string
	for _, p := range l.ahead {
		if p.Call != nil && (dated || presently.MatchString(mark.Call.Question)) {
			return pieces, true
		}
		pieces, after = append(pieces, p.Piece), after+p.Text
		if len(lastSentence(after)) < len(after) {
			return pieces, true
		}
	}
	return pieces, !l.stream.running() || dated && !mayBeUnit.MatchString(after) && !extends(l.open.Text, after)
}

// extends reports whether the words after a value belong to its figure.
func extends(value, after string) bool {
	figures := quantity.Scan(value + after)
	return len(figures) > 0 && figures[0].PhraseEnd > len(value)
}

// heed acts on a review: it rules on the open call, and announces the claims that are final.
func (l *loop) heed(ctx context.Context, r reviewed) {
	l.inReview = false
	if r.err != nil {
		if r.rules {
			l.closeCall()
		}
		return
	}
	l.last = r
	var ruled *stat.Claim
	if r.rules {
		call := r.Calls[len(l.Marks)-1]
		ruled = call.Claim
		l.rule(ctx, r.Draft, call)
	}
	l.Label(&r.Findings)
	final := l.Points(l.sentenceStart)
	for i := range r.Claims {
		if c := &r.Claims[i]; l.OnClaim != nil && (c == ruled || c.End <= final) {
			l.OnClaim(*c)
		}
	}
}

// rule lets the model's text stand, or resumes it from the open call with a true value or with rows.
func (l *loop) rule(ctx context.Context, d draft.Draft, call draft.Call) {
	var value string
	if call.Claim != nil {
		value = revise.ForModel(*call.Claim)
	}
	if value == "" && call.Table == nil || call.Table == nil && l.saidAll() || !l.mayInterrupt() {
		l.closeCall()
		return
	}
	open, shown := *l.open, l.open.raw()
	l.open = nil
	l.end(nil)
	l.interruptions++
	if value != "" {
		l.Trace.Add(stat.Step{Kind: stat.StepRevision, Detail: "“" + call.Claim.Text + "” became “" + value + "”."})
		shown = markup.Revised(open.Piece, value)
	}
	l.seen.WriteString(shown)
	var kept string
	if value != "" {
		kept = l.keepQualifiers(d, *call.Claim)
		if l.CorrectedFrom < 0 {
			l.CorrectedFrom = len(l.Text)
		}
	}
	if call.Table != nil {
		l.Trace.Add(stat.Step{Kind: stat.StepRows, Detail: call.Table.Question})
		l.seen.WriteString(markup.Rows(call.Table.Answer))
	}
	l.resume(ctx, "", open.tokens)
	if kept != "" {
		l.stream.skip = kept
	}
}

// saidAll reports whether the model has finished, with no word after the open call.
func (l *loop) saidAll() bool {
	return !l.stream.running() && l.stream.err == nil && !slices.ContainsFunc(l.ahead, func(p piece) bool {
		return p.Call != nil || strings.ContainsFunc(p.Text, unicode.IsLetter)
	})
}

// keepQualifiers makes final the words after a revised call that its verdict rests on, and the
// punctuation after them, which it returns. The model is not shown a unit again, since the true value includes it.
func (l *loop) keepQualifiers(d draft.Draft, c stat.Claim) (punctuation string) {
	end := len(l.Text)
	if len(d.Marks) > len(l.Marks) {
		d.Text = d.Text[:d.Marks[len(l.Marks)].Start]
	}
	unit := d.Text[end:max(end, d.Bytes(c.Phrase.End))]
	rest, dating := d.Text[end+len(unit):], ""
	if len(period.Find(c.Question, time.Time{})) == 0 {
		dates := period.Find(rest, time.Now())
		if at := slices.IndexFunc(dates, func(m period.Mention) bool { return m.Span.String() == c.Query.Date }); at >= 0 {
			dating = rest[:dates[at].End]
		}
	}
	punctuation = attached.FindString(rest[len(dating):])
	l.Draft = l.With(markup.Piece{Text: unit + dating + punctuation})
	l.seen.WriteString(dating + punctuation)
	if len(l.Text) > end && l.OnText != nil {
		l.OnText(l.Text[end:])
	}
	return punctuation
}
