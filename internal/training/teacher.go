package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

// A Refusal says why a teacher's work was not kept.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Teach has a teacher model insert calls into a base model's answer, as the DataGemma paper does.
// The error is a Refusal unless the markup parses, the prose is unchanged and each call names a
// measure and a place.
func Teach(ctx context.Context, teacher model.Model, data Data, base stat.Report) (Example, error) {
	if base.Status != stat.Complete {
		return Example{}, Refusal("the base model's answer is incomplete")
	}
	marked, err := model.Collect(teacher.Stream(ctx, model.Request{Messages: model.Prompted.MarkUp(base.Text)}))
	if err != nil {
		return Example{}, fmt.Errorf("ask the teacher: %w", err)
	}
	pieces := markup.Parse(strings.TrimSpace(marked.Text))
	if !slices.Equal(strings.Fields(prose(pieces)), strings.Fields(base.Text)) {
		return Example{}, Refusal("the prose was changed")
	}
	var r reply
	for _, piece := range pieces {
		if piece.Call == nil {
			r.WriteString(piece.Text)
			continue
		}
		if err := vet(ctx, data, piece); err != nil {
			return Example{}, err
		}
		r.WriteString(markup.Write(piece.Call.Question, piece.Text))
	}
	return r.example("taught", model.Tuned.Messages(base.Question)), nil
}

// vet does not ask that the catalogue hold the measure: a model should ask beyond the local data.
func vet(ctx context.Context, data Data, call markup.Piece) error {
	if call.Call.Cut || call.Call.Follows || call.Text == "" || strings.TrimSpace(call.Call.Question) == "" {
		return Refusal("a call is malformed")
	}
	answer, err := data.Query(ctx, call.Call.Question)
	switch q := answer.Query; {
	case err != nil:
		return err
	case q.Measure == "" || q.Template == stat.TemplateTopic:
		return Refusal("a call names no measure")
	case len(q.Places) == 0:
		return Refusal("a call names no place")
	}
	return nil
}
