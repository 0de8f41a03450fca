package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"rigor/stat"
)

var evidenceColumns = []string{"variable", "variable_name", "place", "place_name", "date", "value", "unit", "source", "url", "licence", "derivation", "retrieved_at"}

// WriteRows writes evidence as CSV.
func WriteRows(w io.Writer, rows []stat.Evidence) error {
	records := [][]string{evidenceColumns}
	for _, row := range rows {
		records = append(records, evidenceCells(&row))
	}
	return writeRecords(w, records)
}

// writeCSV gives a row to each claim, then to each number that was not checked.
func writeCSV(w io.Writer, r stat.Report) error {
	records := [][]string{slices.Concat([]string{
		"text", "start", "end", "verdict", "reason", "explanation", "revision", "question", "stated_value", "stated_unit", "match_corrected",
	}, evidenceColumns)}
	for _, c := range r.Claims {
		var stated, revision string
		if c.Stated.Value != nil {
			stated = decimal(*c.Stated.Value)
		}
		if c.Revision != nil {
			revision = c.Revision.Text
		}
		records = append(records, slices.Concat([]string{
			c.Phrase.Text, strconv.Itoa(c.Phrase.Start), strconv.Itoa(c.Phrase.End), string(c.Verdict), string(c.Reason), c.Explanation,
			revision, c.Question, stated, c.Stated.Unit, strconv.FormatBool(len(c.Corrections) > 0),
		}, evidenceCells(c.Evidence)))
	}
	for _, u := range r.Unchecked {
		record := make([]string, len(records[0]))
		copy(record, []string{u.Text, strconv.Itoa(u.Start), strconv.Itoa(u.End), "unchecked", "", u.Why})
		records = append(records, record)
	}
	return writeRecords(w, records)
}

func evidenceCells(e *stat.Evidence) []string {
	if e == nil {
		return make([]string, len(evidenceColumns))
	}
	return []string{
		e.Variable, e.VariableName, e.Place, e.PlaceName, e.Date, decimal(e.Value), e.Unit,
		e.Source, Link(*e), e.Licence, e.Derivation, e.RetrievedAt.Format(time.RFC3339),
	}
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func writeRecords(w io.Writer, records [][]string) error {
	for _, record := range records[1:] {
		for i, cell := range record {
			record[i] = inert(cell)
		}
	}
	// Without the byte order mark, Excel misreads every accent.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(records)
}

// inert keeps a spreadsheet from running a cell as a formula. A negative number stays a number.
func inert(cell string) string {
	trimmed := strings.TrimSpace(cell)
	if trimmed == "" || !strings.ContainsAny(trimmed[:1], "=+-@") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return cell
	}
	return "'" + cell
}
