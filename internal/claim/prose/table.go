package prose

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rigor/internal/claim/layout"
	"rigor/internal/quantity"
	"rigor/stat"
)

// A heading is a table's cell that labels others.
type heading struct {
	label
	// unit is the scale and unit that it gives bare numbers: "million USD".
	unit string
	// relative is set on a column of changes, ranks or margins.
	relative bool
}

// longestLabel is the most words of a row that are taken to describe its figures.
const longestLabel = 60

func adjacent(text string, above, row layout.Block) bool {
	return !strings.Contains(text[above.End:row.Start], "\n\n")
}

// table reads each number of a table by its column's header, its row's labels and the caption.
func (r *reader) table(ctx context.Context, rows []layout.Block) {
	r.scene.enter(rows[0])
	r.quotes = nil
	caption := heading{label: r.scene.caption()}
	caption.unit, caption.words = unitOf(caption.words)
	var columns []heading
	for n, row := range rows {
		if ctx.Err() != nil {
			return
		}
		var cells []pieces
		for _, cell := range row.Cells {
			cells = append(cells, r.tagCell(cell))
		}
		if n == 0 && !slices.ContainsFunc(cells, isValue) {
			for _, cell := range cells {
				columns = append(columns, headingOf(cell))
			}
			continue
		}
		r.row(row.Range, cells, columns, caption)
	}
	r.scene.forget()
}

func (r *reader) tagCell(cell layout.Range) pieces {
	if cell.End-cell.Start > layout.MaxSentence {
		for _, s := range layout.Sentences(r.text, cell) {
			r.overlong(s.Range)
		}
		return nil
	}
	return r.tag(cell)
}

// isValue reports whether a cell is a figure, rather than a label that may hold one.
func isValue(cell pieces) bool {
	return cell.without(roleFiller, roleDate).at(0).isFigure() ||
		cell.any(func(p piece) bool { return p.isFigure() && p.figure.mark >= 0 })
}

func headingOf(cell pieces) heading {
	for i, p := range cell {
		if p.isFigure() {
			cell[i].role = roleWord
		}
	}
	h := heading{label: labelOf(cell)}
	h.unit, h.words = unitOf(h.words)
	h.relative = h.words.any(func(p piece) bool { return p.in("relative columns") && !p.nested }) || h.words.at(0).says("#")
	h.words = h.words.only(func(p piece) bool { return !p.in("column names") || len(h.words.only(piece.names)) > 1 })
	return h
}

// unitOf returns the scale and unit that a label gives, and its words without the scale.
func unitOf(words pieces) (string, pieces) {
	var scale, unit string
	var rest pieces
	for i, p := range words {
		if power, ok := p.meaning("scales"); ok && !words.at(i-1).says("per") && words.at(i-1).figure == nil && (p.nested || len(p.text) > 2) {
			scale = power
		} else {
			rest = append(rest, p)
		}
	}
	text := spell(rest)
	if open := strings.LastIndexAny(text, "(,"); open >= 0 {
		unit = quantity.ParseUnit(text[open+1:]).String()
	}
	if strings.Contains(text, "%") {
		unit = "%"
	}
	return strings.TrimSpace(scale + " " + unit), rest
}

func (r *reader) row(at layout.Range, cells []pieces, columns []heading, caption heading) {
	first := len(r.readings)
	var labels heading
	for _, cell := range cells {
		if len(cell) == 0 || isValue(cell) {
			continue
		}
		h := headingOf(cell)
		// A later label, such as a capital or a note, does not move the row to another place.
		if len(labels.places) > 0 || len(labels.words) > longestLabel {
			continue
		}
		labels.words, labels.places = join(labels.words, h.words), h.places
		labels.unit, labels.relative = cmp.Or(h.unit, labels.unit), labels.relative || h.relative
	}
	for _, cell := range cells {
		if !isValue(cell) && !cell.named() {
			labels.span = firstSpan(labels.span, labelOf(cell).span)
		}
	}
	labels.span = firstSpan(labels.span, labelOf(cells[0]).span)
	for i, cell := range cells {
		if isValue(cell) {
			var column heading
			if i < len(columns) {
				column = columns[i]
			}
			r.add(r.cell(cell, labels, column, corner(columns, caption)))
		}
	}
	r.listOthers(join(cells...), first)
	for i := range r.readings[first:] {
		r.readings[first+i].Sentence = at
	}
}

// corner lays the header of the first column over the caption, where it names a measure.
func corner(columns []heading, caption heading) heading {
	if len(columns) > 0 {
		caption.label, caption.unit = columns[0].over(caption.label), cmp.Or(columns[0].unit, caption.unit)
	}
	return caption
}

func (r *reader) cell(cell pieces, row, column, caption heading) Reading {
	at := cell.index(func(p piece) bool { return p.isFigure() && p.figure.mark >= 0 })
	if at < 0 {
		at = cell.index(piece.isFigure)
	}
	f, own := cell[at].figure, labelOf(cell[at+1:])
	found := f.reading()
	if unit := cmp.Or(column.unit, row.unit, caption.unit); unit != "" {
		found.Stated = withUnit(f.Stated, cell[at].text, unit)
	}
	l := label{words: join(row.words, column.words), places: slices.Concat(row.places, column.places)}
	l.span, l.basis = firstSpan(own.span, column.span, row.span), cmp.Or(own.basis, column.basis, row.basis)
	l = l.over(caption.label)
	m := measure{head: join(l.words, own.words.only(func(p piece) bool { return !p.in("people") })), unit: r.unitWords(f)}
	found.Measure, found.Span, found.Basis, found.Plain = m.phrase(f), l.span, l.basis, true
	found.Own.Measure, found.Own.Date = true, true
	if join(cell, l.words).has(roleFuture) || l.span.From > r.asOf.Format("2006-99") {
		found.Stance = stat.StanceForecast
	}
	switch {
	case row.relative, column.relative, f.Stated.Direction != "", f.Multiple,
		strings.HasPrefix(cell[at].text, "+") && !l.words.mentions("dependents"):
		found.Why = whyDifference
	case found.Measure == "":
		found.Why = whyNoMeasure
	case l.words.mentions("hypotheses"):
		found.Why = WhyHypothetical
	case len(l.places) > 1:
		found.Why = WhyPlaces
	case len(l.places) == 0:
		found.Why, found.Plain = WhyNoPlace, false
	default:
		found.Place, found.Own.Place = l.places[0], true
	}
	return found
}

// needsConverting reports whether a label's unit may differ from its series' by a factor.
func needsConverting(unit string) bool {
	u := quantity.ParseUnit(unit)
	return u.Per == 0 && (u.Power != 0 || u.Dimension == quantity.Mass || u.Dimension == quantity.Energy || u.Dimension == quantity.Area)
}

// withUnit gives a cell's figure the scale and the unit that it lacks.
func withUnit(stated stat.Stated, written, unit string) stat.Stated {
	scale, name, _ := strings.Cut(unit, " ")
	if _, isScale := list("scales").Meaning(scale); !isScale {
		scale, name = "", unit
	}
	if scaled := strings.ContainsAny(written[strings.LastIndexAny(written, "0123456789")+1:], "kKmMbBtT"); scaled {
		scale = ""
	}
	if stated.Unit != "" {
		name = ""
	}
	if full := quantity.Parse(written + " " + scale + " " + name); full.Value != nil && stated.Value != nil {
		return full
	}
	return stated
}
