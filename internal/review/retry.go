package review

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"rigor/internal/claim"
	"rigor/internal/draft"
	"rigor/internal/markup"
	"rigor/internal/rag"
	"rigor/stat"
)

// A second is a figure that is read again, as if a call had asked a fuller question.
type second struct {
	figure   stat.Excerpt
	question string
}

// retry reads unsettled figures once more: with the table that they cite, or with what the user's
// question says of their measure, place and date. d is the written draft as the finder read it.
func (r *Reviewer) retry(ctx context.Context, written, d draft.Draft, f *draft.Findings) error {
	cited := func(figure stat.Excerpt) int {
		if number := rag.Cited(written.Text[written.Bytes(figure.End):]); number <= len(r.given) {
			return number
		}
		return 0
	}
	var seconds []second
	for i := range f.Claims {
		c := &f.Claims[i]
		asksForRows := c.Table > 0
		if c.Table = cmp.Or(c.Table, cited(c.Excerpt)); asksForRows || c.Verdict != stat.Unverified || c.Kind != stat.KindLevel {
			continue
		}
		if c.Table > 0 && c.Query.Reason != "" && c.Origin == stat.FromFinder {
			seconds = append(seconds, second{c.Excerpt, questionOf(r.given[c.Table-1])})
		} else if question := r.inContext(*c); question != "" {
			seconds = append(seconds, second{c.Excerpt, question})
		}
	}
	for _, u := range f.Unchecked {
		if _, ok := figureOf(d, u.Excerpt); !ok {
			continue
		}
		if number := cited(u.Excerpt); number > 0 {
			seconds = append(seconds, second{u.Excerpt, questionOf(r.given[number-1])})
		} else if r.Intervene && len(f.Claims) == 0 && bareAnswer.MatchString(d.Text[:d.Bytes(u.Start)]) && r.asked().Reason == "" {
			seconds = append(seconds, second{u.Excerpt, r.Question})
		}
	}
	again, err := r.reread(ctx, d, seconds)
	for _, c := range again {
		c.Table = cited(c.Excerpt)
		take(f, c)
	}
	return err
}

// bareAnswer matches what leads up to a figure that is the whole answer: "It was about 20 million."
var bareAnswer = regexp.MustCompile(`(?i)^\W*(?:(?:it|that)(?:'s| is| was)\s+)?(?:about|around|roughly|approximately)?\W*$`)

// questionOf asks for a table's measure, and its place, each where all the rows share it.
func questionOf(table stat.Table) (question string) {
	first := table.Rows[0]
	if len(table.Query.Variables) == 1 {
		question = cmp.Or(table.Query.Measure, first.VariableName)
	}
	if !slices.ContainsFunc(table.Rows, func(row stat.Evidence) bool { return row.Place != first.Place }) {
		question += " in " + first.PlaceName
	}
	return question
}

var pastTense = regexp.MustCompile(`(?i)\b(?:was|were|did|had)\b`)

// inContext returns a claim's question with what it leaves out taken from the user's, or "" where
// that adds nothing. What the claim does name is never replaced.
func (r *Reviewer) inContext(c stat.Claim) string {
	if !r.Intervene || c.Reason == stat.ReasonBudget || c.Reason == stat.ReasonSourceError || c.Reason == stat.ReasonClose {
		return ""
	}
	own := c.Question
	if c.Origin == stat.FromFinder {
		own = c.Query.Measure
	}
	asked, question := r.asked(), own
	if c.Reason == stat.ReasonNoVariable && len(asked.Variables) == 1 && abridges(c.Query.Measure, asked.Measure) {
		question = strings.Replace(question, c.Query.Measure, asked.Measure, 1)
	}
	question = strings.TrimRight(question, "?. ")
	if len(c.Query.Places) == 0 && len(asked.Places) == 1 && asked.ChildType == "" {
		question += " in " + asked.Places[0].Name
	}
	past := pastTense.MatchString(c.Question) || slices.Contains(c.Caveats, stat.CaveatPast)
	if span := stat.ParseSpan(asked.Date); c.Query.Date == "" && span.Single() && past {
		question += " " + span.Words()
	}
	if question == strings.TrimRight(own, "?. ") {
		return ""
	}
	return question
}

// abridges reports whether a measure is the end of a fuller one: "rate" of "unemployment rate".
func abridges(short, full string) bool {
	return short != "" && strings.HasSuffix(strings.ToLower(full), " "+strings.ToLower(short))
}

// reread returns a judged claim for each of the figures.
func (r *Reviewer) reread(ctx context.Context, d draft.Draft, seconds []second) ([]stat.Claim, error) {
	if len(seconds) == 0 {
		return nil, nil
	}
	marks := slices.Clone(d.Marks)
	for _, s := range seconds {
		start, end := d.Bytes(s.figure.Start), d.Bytes(s.figure.End)
		if at := slices.IndexFunc(marks, func(m claim.Mark) bool { return m.Start <= end && start <= m.End }); at >= 0 {
			marks[at].Call.Question = s.question
		} else {
			marks = append(marks, claim.Mark{Start: start, End: end, Call: markup.Call{Question: s.question}})
		}
		if r.first("retry " + s.figure.Text + s.question) {
			r.Trace.Add(stat.Step{Kind: stat.StepRetry, Detail: "“" + s.figure.Text + "” as: " + s.question})
		}
	}
	slices.SortStableFunc(marks, func(a, b claim.Mark) int { return a.Start - b.Start })
	claims, _, err := r.Finder.Find(ctx, d.Text, marks, r.Day)
	claims = slices.DeleteFunc(claims, func(c stat.Claim) bool {
		return !slices.ContainsFunc(seconds, func(s second) bool { return s.figure == c.Excerpt })
	})
	r.judge(claims)
	return claims, err
}

// take puts a second reading in the place of the first where it found evidence, or where a cited number had none.
func take(f *draft.Findings, c stat.Claim) {
	at := slices.IndexFunc(f.Claims, func(first stat.Claim) bool { return first.Excerpt == c.Excerpt })
	switch {
	case at >= 0 && c.Evidence != nil:
		c.Origin = f.Claims[at].Origin
		f.Claims[at] = c
	case at < 0 && (c.Query.Reason == "" || c.Table > 0):
		c.Origin = stat.FromFinder
		f.Claims = append(f.Claims, c)
		f.Unchecked = slices.DeleteFunc(f.Unchecked, func(u stat.Unchecked) bool { return u.Excerpt == c.Excerpt })
	}
}
