package markup

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"rigor/internal/quantity"
	"rigor/stat"
)

const (
	// Opener is how a call begins, up to its question.
	Opener = `[__DC__("`
	// Unknown stands for a guess that no official figure could replace.
	Unknown = "unknown"
	// MaxRows is the most rows that a model is shown for one lookup.
	MaxRows = 10

	rowsOpener = "[__ROWS__"
	maxCell    = 80
	maxBlock   = 8 << 10
)

// Write returns the call for one figure.
func Write(question, value string) string {
	return Opener + unquoted.Replace(question) + `") --> "` + unquoted.Replace(value) + `"]`
}

// WriteWide returns the call for a series, a ranking or a comparison. It has no value.
func WriteWide(question string) string { return Opener + unquoted.Replace(question) + `")]` }

var unquoted = strings.NewReplacer(`"`, `'`, "[", "(", "]", ")", "\n", " ")

// Revised returns a call as the model spelt it, with another value. All that comes before the
// value is kept, so a server can reuse its work on that much.
func Revised(call Piece, value string) string {
	raw, value := call.Call.Raw, Plain(value)
	if at := strings.LastIndex(raw, call.Text); call.Text != "" && at >= 0 {
		return raw[:at] + value + raw[at+len(call.Text):]
	}
	if call.Call.Follows {
		return " " + Write(call.Call.Question, value)
	}
	return Write(call.Call.Question, value)
}

// Rows returns the block that follows a wide call: Table between delimiters.
func Rows(answer stat.Answer) string { return "\n" + rowsOpener + " " + Table(answer) + "]" }

// Table writes an answer's rows for a model, one a line, under a heading of what they all share.
// It is "none" where there are no rows.
func Table(answer stat.Answer) string {
	rows := Shown(answer)
	if len(rows) == 0 {
		return "none"
	}
	var heading []string
	labels := make([][]string, len(rows))
	for _, column := range []func(stat.Evidence) string{measureOf, placeOf, periodOf} {
		first := column(rows[0])
		if !slices.ContainsFunc(rows, func(row stat.Evidence) bool { return column(row) != first }) {
			heading = append(heading, Plain(first))
			continue
		}
		for i, row := range rows {
			labels[i] = append(labels[i], Plain(column(row)))
		}
	}
	lines := []string{strings.Join(heading, ", ")}
	for i, row := range rows {
		lines = append(lines, strings.TrimPrefix(strings.Join(labels[i], ", ")+": "+Figure(row), ": "))
	}
	if answer.Correlation != nil {
		lines = append(lines, fmt.Sprintf("correlation: %.2f", *answer.Correlation))
	}
	if len(rows) < len(answer.Rows) {
		lines = append(lines, fmt.Sprintf("(%d of %d rows)", len(rows), len(answer.Rows)))
	}
	return strings.Join(lines, "\n")
}

// Shown returns the rows that a model is shown: the head of a ranking, or rows over time thinned
// evenly, so that both ends are kept.
func Shown(answer stat.Answer) []stat.Evidence {
	rows, template := answer.Rows, answer.Query.Template
	if len(rows) <= MaxRows || template != stat.TemplateSeries && template != stat.TemplateCompare {
		return rows[:min(len(rows), MaxRows)]
	}
	var lines [][]stat.Evidence
	for i, row := range rows {
		if i == 0 || row.Place != rows[i-1].Place || row.Variable != rows[i-1].Variable {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], row)
	}
	var kept []stat.Evidence
	for _, line := range lines {
		n := min(len(line), max(MaxRows/len(lines), 1))
		for i := n - 1; i >= 0; i-- {
			kept = append(kept, line[len(line)-1-i*(len(line)-1)/max(n-1, 1)])
		}
	}
	return kept[:min(len(kept), MaxRows)]
}

func measureOf(row stat.Evidence) string {
	name := row.VariableName
	if name == "" {
		name = row.Variable
	}
	if strings.HasPrefix(row.Derivation, "change ") {
		return name + " (change)"
	}
	return name
}

func placeOf(row stat.Evidence) string {
	return stat.Place{DCID: row.Place, Name: row.PlaceName}.Ref().Name
}

func periodOf(row stat.Evidence) string {
	if span, isChange := strings.CutPrefix(row.Derivation, "change from "); isChange {
		return span
	}
	return row.PeriodOf(stat.Point{Date: row.Date})
}

// Figure writes an official figure in few tokens: "51.2 million", "$3.57 trillion", "5.3%".
func Figure(row stat.Evidence) string {
	unit := quantity.UnitOf(row.Facet, stat.Ref{DCID: row.Variable, Name: row.VariableName})
	size := math.Abs(row.Value)
	switch plain := unit.Symbol == "" && unit.Per == 0 && unit.Power == 0; {
	case plain && size >= 1e9:
		return fmt.Sprintf("%.2f billion", row.Value/1e9)
	case plain && size >= 1e7:
		return fmt.Sprintf("%.1f million", row.Value/1e6)
	case plain && size >= 1e6:
		return fmt.Sprintf("%.2f million", row.Value/1e6)
	}
	return Plain(unit.Format(row.Value))
}

// Plain makes retrieved words safe to show a model: one short line, without the characters that
// calls, blocks of rows and control tokens are made of.
func Plain(words string) string {
	words = strings.Map(func(r rune) rune {
		if strings.ContainsRune("[]<>{}|_\"“”\\`*→⟶", r) || !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, words)
	return fmt.Sprintf("%.*s", maxCell, strings.Join(strings.Fields(words), " "))
}
