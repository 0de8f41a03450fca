// Package rag holds the two prompts of retrieval-augmented generation: the model writes questions,
// and then answers from the tables that they fetched.
package rag

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

const (
	// maxQuestions is the paper's limit.
	maxQuestions   = 25
	questionTokens = 512
)

var (
	listMarker = regexp.MustCompile(`^\s*(?:[-*•]|\d+[.)])\s+`)
	citation   = regexp.MustCompile(`[\[(]Tables? (\d{1,2})(?:(?:,| and) (?:Table )?\d{1,2})*[\])]`)
)

// Questions has the model say what it needs to know. The user's own question comes last.
// A tuned model takes no instructions, so its questions are those of the calls in a draft answer.
func Questions(ctx context.Context, m model.Model, style model.Style, question string) ([]string, error) {
	messages := model.Instructed("questions", question)
	if style == model.Tuned {
		messages = model.Plain(question)
	}
	reply, err := model.Collect(m.Stream(ctx, model.Request{Messages: messages, MaxTokens: questionTokens}))
	if err != nil {
		return nil, err
	}
	var questions []string
	add := func(q string) {
		if q != "" && len(questions) < maxQuestions && !slices.Contains(questions, q) {
			questions = append(questions, q)
		}
	}
	for line := range strings.Lines(reply.Text) {
		pieces := markup.Parse(strings.TrimSpace(listMarker.ReplaceAllString(line, "")))
		for _, piece := range pieces {
			switch {
			case piece.Call != nil && !piece.Call.Cut:
				add(piece.Call.Question)
			case len(pieces) == 1 && (style == model.Prompted || strings.HasSuffix(piece.Text, "?")):
				add(piece.Text)
			}
		}
	}
	return append(questions, question), nil
}

// Messages asks for an answer that cites the tables, which count from 1. With none, it asks the bare question.
func Messages(question string, tables []stat.Table) []model.Message {
	if len(tables) == 0 {
		return model.Plain(question)
	}
	var prompt strings.Builder
	for i, table := range tables {
		fmt.Fprintf(&prompt, "Table %d: %s\n\n", i+1, markup.Table(table.Answer))
	}
	return model.Instructed("tables", prompt.String()+"Question: "+question)
}

// WithoutCitations blanks a text's citations out, keeping every offset, so that none is read as part of a measure.
func WithoutCitations(text string) string {
	return citation.ReplaceAllStringFunc(text, func(cited string) string { return strings.Repeat(" ", len(cited)) })
}

var sentenceEnd = regexp.MustCompile(`\n|[.!?] +\p{Lu}`)

// Cited returns the number of the first table cited in the sentence that rest is the end of, or 0.
func Cited(rest string) int {
	if end := sentenceEnd.FindStringIndex(rest); end != nil {
		rest = rest[:end[0]]
	}
	match := citation.FindStringSubmatch(rest)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // The pattern allows only digits.
	return number
}
