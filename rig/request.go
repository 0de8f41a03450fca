package rig

import (
	"cmp"
	"time"

	"rigor/querymap"
	"rigor/stat"
)

// Input past these limits is refused before any work is done.
const (
	MaxTextBytes     = 2 << 20
	MaxQuestionBytes = querymap.MaxQuestion
	MaxNoteBytes     = 2000
)

// The ways to pick out a text's statistics.
const (
	// FinderRules reads the prose with the claim finder. It is the default.
	FinderRules = "rules"
	// FinderModel has the writing model mark up the text.
	FinderModel = "model"
)

// A CheckRequest asks for a text's statistics to be checked.
type CheckRequest struct {
	Text string
	// AsOf is the text's own date: YYYY-MM-DD, YYYY-MM or YYYY. Empty means its dateline, else today.
	AsOf   string
	Finder string
	// Discard checks the text without keeping a report.
	Discard bool
}

// The ways to answer a question.
const (
	// ModeRIG has the model mark each statistic with a call. It is the default.
	ModeRIG = "rig"
	// ModeRAG has the model write questions, and then answer from the tables that they fetch.
	ModeRAG = "rag"
	// ModeBaseline has the model answer unaided; its figures are checked like any prose.
	ModeBaseline = "baseline"
)

// Modes lists them.
var Modes = []string{ModeRIG, ModeRAG, ModeBaseline}

// A Budget limits the work on one answer. A field that is zero takes its default.
type Budget struct {
	// Lookups counts different measures of places: all the dates of one are one lookup.
	Lookups int
	// Interruptions counts the times that the model is stopped and resumed.
	Interruptions int
	Tokens        int
	Time          time.Duration
}

// DefaultBudget returns the limits that docs/answers.md explains.
func DefaultBudget() Budget {
	return Budget{Lookups: 40, Interruptions: 24, Tokens: 2048, Time: 2 * time.Minute}
}

func (b Budget) withDefaults() Budget {
	d := DefaultBudget()
	return Budget{cmp.Or(b.Lookups, d.Lookups), cmp.Or(b.Interruptions, d.Interruptions), cmp.Or(b.Tokens, d.Tokens), cmp.Or(b.Time, d.Time)}
}

// DefaultGate is the confidence in a bare number below which the model is asked for a call.
const DefaultGate = 0.8

// An AskRequest asks the model a question.
type AskRequest struct {
	Question string
	Mode     string
	// Intervene, when false, turns off revision, the gate and the retry.
	Intervene *bool
	Discard   bool
}

// An Event is a step of an answer that is being written: more text, or a claim with its verdict.
type Event struct {
	Text  string
	Claim *stat.Claim
}

// A Correction is a person's choice of match for a claim. An empty field keeps the present choice.
type Correction struct {
	// Variable is a DCID.
	Variable string
	// Place is a DCID or a name.
	Place string
	// Date is in the notation of stat.ParseSpan.
	Date string
}
