package rig

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/internal/quantity"
	"rigor/stat"
)

// markUp returns the text with the calls that the model puts into each paragraph.
func (e *Engine) markUp(ctx context.Context, text string) (all []markup.Piece, _ error) {
	for _, paragraph := range strings.SplitAfter(text, "\n\n") {
		pieces := markup.Parse(paragraph)
		marked := slices.ContainsFunc(pieces, func(p markup.Piece) bool { return p.Call != nil })
		if !marked && len(quantity.Scan(paragraph)) > 0 {
			// A token for each byte leaves room for the calls.
			prompt := model.Request{Messages: e.style.MarkUp(paragraph), MaxTokens: len(paragraph) + 200}
			reply, err := model.Collect(e.model.Stream(ctx, prompt))
			if err != nil {
				return nil, err
			}
			if pieces, err = align(paragraph, markup.Parse(reply.Text)); err != nil {
				return nil, err
			}
		}
		all = append(all, pieces...)
	}
	return all, nil
}

// align cuts the original where the model's copy has calls. Only white space may differ.
func align(original string, copied []markup.Piece) ([]markup.Piece, error) {
	var pieces []markup.Piece
	rest := original
	for _, piece := range copied {
		start := strings.TrimLeftFunc(rest, unicode.IsSpace)
		after := start
		for word := range strings.FieldsSeq(piece.Text) {
			var same bool
			if after, same = strings.CutPrefix(strings.TrimLeftFunc(after, unicode.IsSpace), word); !same {
				return nil, altered(after)
			}
		}
		pieces = append(pieces, markup.Piece{Text: rest[:len(rest)-len(start)]}, markup.Piece{Text: start[:len(start)-len(after)], Call: piece.Call})
		rest = after
	}
	if strings.TrimSpace(rest) != "" {
		return nil, altered(rest)
	}
	return append(pieces, markup.Piece{Text: rest}), nil
}

func altered(from string) error {
	return stat.Errorf(stat.ErrInvalid, "the model's markup was refused because it altered the text at %.40q; the default finder needs no model", strings.TrimSpace(from))
}
