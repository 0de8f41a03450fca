package rig

import (
	"rigor/querymap"
	"rigor/stat"
)

// Input past these limits is refused before any work is done.
const (
	MaxTextBytes     = 2 << 20
	MaxQuestionBytes = querymap.MaxQuestion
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
	// ModeBaseline has the model answer unaided; its figures are checked like any prose.
	ModeBaseline = "baseline"
)

// An AskRequest asks the model a question.
type AskRequest struct {
	Question string
	Mode     string
	// Intervene, when false, leaves the checked text as the model wrote it.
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
