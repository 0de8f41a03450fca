package rig

import "rigor/internal/model"

// Model lets a benchmark run the engine's own model without the loop.
func (e *Engine) Model() model.Model { return e.model }
