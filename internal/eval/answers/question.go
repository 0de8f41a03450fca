// Package answers runs a list of questions through a model, and gives the DataGemma paper's table as
// far as arithmetic can. docs/tuning.md defines the formats and the figures.
package answers

import (
	"io"
	"slices"
	"strings"

	"rigor/internal/jsonl"
	"rigor/rig"
	"rigor/stat"
)

// MaxQuestions is the longest list that one run takes.
const MaxQuestions = 5000

// A Kind is one of the paper's kinds of question.
type Kind string

// The kinds. A question with none counts as in scope.
const (
	OneMeasure       Kind = "one_measure"
	Broad            Kind = "broad"
	PlacesCompared   Kind = "places_compared"
	MeasuresCompared Kind = "measures_compared"
	List             Kind = "list"
	OutOfScope       Kind = "out_of_scope"
)

var kinds = []Kind{"", OneMeasure, Broad, PlacesCompared, MeasuresCompared, List, OutOfScope}

// A Question is asked of the model, unless it comes with an answer. Its labels are optional, and a
// figure that needs them leaves out the questions that have none.
type Question struct {
	Question string `json:"question"`
	Answer   string `json:"answer,omitempty" doc:"An existing answer, with any calls, to score in place of the model's."`
	Kind     Kind   `json:"kind,omitempty" enum:"one_measure,broad,places_compared,measures_compared,list,out_of_scope"`
	// Measures, Places (DCIDs) and Dates are what is asked for, in every combination. For a broad
	// question, the measures are those that would be relevant.
	Measures []Measure `json:"measures,omitempty"`
	Places   []string  `json:"places,omitempty"`
	Dates    []string  `json:"dates,omitempty"`
}

// A Measure is named by a call that maps to one of its variables, or holds one of its phrases.
type Measure struct {
	Variables []string `json:"variables,omitempty"`
	Phrases   []string `json:"phrases,omitempty"`
}

// Read reads questions from JSON Lines.
func Read(r io.Reader) (questions []Question, err error) {
	for q, err := range jsonl.Read[Question](r) {
		if err != nil {
			return nil, err
		}
		if questions = append(questions, q); len(questions) > MaxQuestions {
			break
		}
	}
	return questions, nil
}

// A Request asks for a run.
type Request struct {
	Questions []Question `json:"questions"`
	Mode      string     `json:"mode,omitempty" doc:"As for /api/v1/ask."`
	Intervene bool       `json:"intervene,omitempty" doc:"Let rigor revise figures and inject rows as the model writes."`
	Seed      uint64     `json:"seed,omitempty" doc:"Seeds the resampling behind the intervals."`
}

// Check refuses a request that could not be run to its end.
func (r Request) Check() error {
	if len(r.Questions) == 0 || len(r.Questions) > MaxQuestions {
		return stat.Errorf(stat.ErrInvalid, "a run takes from 1 to %d questions", MaxQuestions)
	}
	if r.Mode != "" && !slices.Contains(rig.Modes, r.Mode) {
		return stat.Errorf(stat.ErrInvalid, "the mode %q is not known; use %s", r.Mode, strings.Join(rig.Modes, ", "))
	}
	for i, q := range r.Questions {
		if strings.TrimSpace(q.Question) == "" || len(q.Question) > rig.MaxQuestionBytes {
			return stat.Errorf(stat.ErrInvalid, `entry %d needs a "question" of at most %d bytes`, i+1, rig.MaxQuestionBytes)
		}
		if !slices.Contains(kinds, q.Kind) {
			return stat.Errorf(stat.ErrInvalid, "entry %d has the kind %q; use one of %v", i+1, q.Kind, kinds[1:])
		}
	}
	return nil
}
