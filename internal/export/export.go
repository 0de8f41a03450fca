// Package export writes a report as a file that stands on its own, with citations and retrieval dates.
package export

import (
	"encoding/json"
	"io"
	"strings"

	"rigor/stat"
)

// A Format is a kind of file that a report can be written as.
type Format struct {
	// Name is also the file's extension.
	Name      string
	Label     string
	MediaType string
	write     func(io.Writer, stat.Report) error
}

// Formats lists what Write takes.
var Formats = []Format{
	{"html", "HTML page", "text/html; charset=utf-8", writeHTML},
	{"md", "Markdown", "text/markdown; charset=utf-8", writeMarkdown},
	{"csv", "CSV", "text/csv; charset=utf-8", writeCSV},
	{"json", "JSON", "application/json", func(w io.Writer, r stat.Report) error { return json.NewEncoder(w).Encode(r) }},
}

// Find returns the format with the name.
func Find(name string) (Format, error) {
	var names []string
	for _, f := range Formats {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Format{}, stat.Errorf(stat.ErrInvalid, "the format %q is not one of %s", name, strings.Join(names, ", "))
}

// Write writes the report in the named format.
func Write(w io.Writer, r stat.Report, format string) error {
	f, err := Find(format)
	if err != nil {
		return err
	}
	return f.write(w, r)
}
