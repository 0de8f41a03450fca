package statement

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"rigor/internal/claim/layout"
	"rigor/internal/draft"
	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

// leastWords is the length below which a clause is taken for a link between others.
const leastWords = 4

// Rest returns, unchecked, the parts of an answer that have no number and no claim: whole sentences,
// and what a sentence goes on to say after its last figure.
func Rest(d draft.Draft, claims []stat.Claim, unchecked []stat.Unchecked) []stat.Statement {
	var figures []layout.Range
	for _, c := range claims {
		figures = append(figures, layout.Range{Start: d.Bytes(c.Phrase.Start) - 1, End: d.Bytes(c.Phrase.End)})
	}
	for _, u := range unchecked {
		if strings.ContainsFunc(u.Text, unicode.IsDigit) {
			figures = append(figures, layout.Range{Start: d.Bytes(u.Start), End: d.Bytes(u.End)})
		}
	}
	var rest []stat.Statement
	for _, sentence := range sentences(d.Text) {
		clauses := clausesOf(d.Text, sentence)
		start, count := 0, 0
		for _, c := range slices.Backward(clauses) {
			if slices.ContainsFunc(figures, func(f layout.Range) bool { return overlap(f, c.span()) }) {
				break
			}
			start, count = c[0].Start, count+len(c)
		}
		if count >= leastWords && d.Text[sentence.End-1] != ':' {
			rest = append(rest, stat.Statement{Excerpt: d.Excerpt(start, sentence.End), Opinion: stat.Unjudged})
		}
	}
	return rest
}

var errNoOpinion = errors.New("the judging model did not answer with one of the words that it was offered")

// Judge asks a model whether the rows entail a statement. before is the checked text that leads up to it.
func Judge(ctx context.Context, judge model.Model, rows []stat.Evidence, before, statement string) (stat.Opinion, error) {
	const replyTokens = 512 // A model may think before it gives its one word.
	var data []string
	for _, row := range rows {
		data = append(data, strings.ReplaceAll(markup.Table(stat.Answer{Rows: []stat.Evidence{row}}), "\n", ": "))
	}
	question := "Data:\n" + strings.Join(data, "\n") + "\n\nText so far: " + before + "\n\nStatement: " + statement
	reply, err := model.Collect(judge.Stream(ctx, model.Request{Messages: model.Instructed("judge", question), MaxTokens: replyTokens, Base: true}))
	if err != nil {
		return stat.Unjudged, err
	}
	first, _, _ := strings.Cut(strings.TrimSpace(reply.Text), "\n")
	opinion := stat.Opinion(strings.ToLower(strings.TrimFunc(first, func(r rune) bool { return !unicode.IsLetter(r) })))
	if !slices.Contains([]stat.Opinion{stat.Supported, stat.Refuted, stat.Undecided}, opinion) {
		return stat.Unjudged, errNoOpinion
	}
	return opinion, nil
}
