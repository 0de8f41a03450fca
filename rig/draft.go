package rig

import (
	"strings"

	"rigor/internal/claim"
	"rigor/internal/markup"
)

// A draft is a text without its markup, and the places where calls stood in it.
type draft struct {
	text  strings.Builder
	marks []claim.Mark
}

func (d *draft) add(pieces ...markup.Piece) {
	for _, piece := range pieces {
		start := d.text.Len()
		d.text.WriteString(strings.ToValidUTF8(piece.Text, "\uFFFD"))
		// A call cut before it asked anything has nothing to check.
		if piece.Call != nil && (piece.Call.Question != "" || piece.Text != "") {
			d.marks = append(d.marks, claim.Mark{Start: start, End: d.text.Len(), Call: *piece.Call})
		}
	}
}
