package rig

import (
	"rigor/internal/model"
	"rigor/stat"
)

// Writing is the settings that shape an engine's answers, for a record of how they were made.
type Writing struct {
	Style model.Style `json:"style"`
	// Weights tells one built-in adapter from another. It is empty for a server's model.
	Weights    string          `json:"weights,omitempty"`
	Budget     Budget          `json:"budget"`
	Gate       float64         `json:"gate"`
	Tolerances stat.Tolerances `json:"tolerances"`
}

// Writing returns the settings in force.
func (e *Engine) Writing() Writing {
	w := Writing{Style: e.style, Budget: e.config.Budget, Gate: e.config.Gate, Tolerances: e.config.Tolerances}
	if builtin, ok := e.model.(interface{ Weights(model.Request) string }); ok {
		w.Weights = builtin.Weights(model.Request{Base: e.style == model.Prompted})
	}
	return w
}
