package export

import (
	_ "embed"
	"html/template"
	"io"
	"sync"

	"rigor/stat"
)

//go:embed report.html
var reportPage string

var page = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"segments": Segments, "citation": Citation, "link": Link, "outcome": Outcome, "summary": Summary}
	return template.Must(template.New("report").Funcs(functions).Parse(reportPage))
})

func writeHTML(w io.Writer, r stat.Report) error { return page().Execute(w, r) }
