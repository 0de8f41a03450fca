// Package view turns reports and answers into pages. Its templates are embedded.
package view

import (
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"sync"

	"rigor/stat"
)

//go:embed templates
var templateFiles embed.FS

//go:embed examples.json
var examplesJSON []byte

// A Page is what one of the templates shows.
type Page interface{ template() string }

// Home is the box that takes a text or a question, with what was typed in it if that was refused.
type Home struct {
	Text, AsOf string
	Discard    bool
	Problem    string
}

// History is one page of the kept reports.
type History struct {
	Reports []stat.Summary
	// Paged says that there are newer reports. Older is where the next page starts, if there is one.
	Paged bool
	Older string
}

// Explore is a question about the data, with its result or the problem that kept it from one.
type Explore struct {
	Question string
	Result   *Result
	Problem  string
}

// About says how rigor works and where its data comes from.
type About struct{ Version string }

// Problem is an HTTP error, for a person.
type Problem struct {
	Status        int
	Title, Detail string
}

func (Home) template() string    { return "home" }
func (Report) template() string  { return "report" }
func (History) template() string { return "history" }
func (Explore) template() string { return "explore" }
func (About) template() string   { return "about" }
func (Problem) template() string { return "problem" }

// A Renderer writes pages. It is safe for concurrent use.
type Renderer struct {
	// Setup is asked each time that a page offers more data.
	Setup func() Setup
	pages map[string]*template.Template
}

// NewRenderer parses the templates.
func NewRenderer() (*Renderer, error) {
	r := &Renderer{Setup: func() Setup { return Setup{} }, pages: map[string]*template.Template{}}
	current := template.FuncMap{"setup": func() Setup { return r.Setup() }}
	for _, page := range []Page{Home{}, Report{}, Compare{}, History{}, Explore{}, Data{}, About{}, Problem{}} {
		name := page.template()
		parsed, err := template.New(name).Funcs(functions()).Funcs(current).ParseFS(templateFiles,
			"templates/layout.html", "templates/parts.html", "templates/marks.html", "templates/remedy.html", "templates/"+name+"*.html")
		if err != nil {
			return nil, fmt.Errorf("parse the %s page: %w", name, err)
		}
		r.pages[name] = parsed
	}
	return r, nil
}

// Page writes a whole page.
func (r *Renderer) Page(w io.Writer, page Page) error {
	return r.pages[page.template()].ExecuteTemplate(w, "layout", map[string]any{"Name": page.template(), "Page": page})
}

// Content writes a page without its frame, for a script to place.
func (r *Renderer) Content(w io.Writer, page Page) error {
	return r.pages[page.template()].ExecuteTemplate(w, "main", page)
}

// An Example is something to try that the built-in data can answer.
type Example struct{ Title, Text string }

// ExampleSets are the examples for each of the three buttons.
type ExampleSets struct{ Check, Ask, Explore []Example }

// Examples returns the examples that the pages offer.
var Examples = sync.OnceValues(func() (sets ExampleSets, err error) {
	err = json.Unmarshal(examplesJSON, &sets)
	return sets, err
})
