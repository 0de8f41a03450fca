package eval

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rigor/stat"
)

// A row is one labelled case. Its fields say what kind it is, and only those that it has are scored.
type row struct {
	ID     string `json:"id"`
	Source string `json:"source"`

	Query           string   `json:"query"`
	Variables       []string `json:"variables"`
	SecondVariables []string `json:"second_variables"`
	Places          []string `json:"places"`
	ChildType       string   `json:"child_type"`
	Date            string   `json:"date"`
	Template        string   `json:"template"`

	Text  string   `json:"text"`
	Place string   `json:"place"`
	Value *float64 `json:"value"`
	None  bool     `json:"none"`
	Why   string   `json:"why"`
}

func readRows(r io.Reader) ([]row, error) {
	const longestLine = 1 << 20
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	var rows []row
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		next := row{ID: fmt.Sprint("line ", number), Source: "unnamed"}
		if err := json.Unmarshal(lines.Bytes(), &next); err != nil {
			return nil, stat.Errorf(stat.ErrInvalid, "line %d is not a labelled case in JSON: %w", number, err)
		}
		if next.Query == "" && (next.Text == "" || !next.None && next.Value == nil) {
			return nil, stat.Errorf(stat.ErrInvalid, `line %d needs a "query", or a "text" with a "value" or "none"`, number)
		}
		rows = append(rows, next)
	}
	if err := lines.Err(); err != nil {
		return nil, stat.Errorf(stat.ErrInvalid, "the cases cannot be read as JSON Lines: %w", err)
	}
	if len(rows) == 0 {
		return nil, stat.Errorf(stat.ErrInvalid, "there are no cases in the file")
	}
	return rows, nil
}
