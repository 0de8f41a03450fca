package ingest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rigor/internal/dataset"
	"rigor/stat"
)

// configName makes a folder a custom Data Commons import.
const configName = "config.json"

type config struct {
	// InputFiles is an object keyed by pattern or, in the newer dialect, a list.
	InputFiles          json.RawMessage
	IncludeInputSubdirs bool
	Sources             map[string]struct {
		URL         string
		Provenances map[string]string
	}
	Variables map[string]struct {
		Name, Description               string
		SearchDescriptions, NLSentences []string
		Properties                      map[string]string
	}
}

// A fileConfig describes the files that match its pattern. A nil one says nothing.
type fileConfig struct {
	Pattern, Filename              string
	Provenance, Format, ImportType string
	ColumnMappings                 map[string]string
	ObservationProperties          map[string]json.RawMessage
	IgnoreColumns                  []string

	RowEntityType, IDColumn         string
	EntityColumns, ColumnsToResolve []string
}

// planCustom adds what a config.json itself defines, and lists the files that it covers.
func planCustom(configPath string, w *dataset.Writer) ([]input, error) {
	c, err := readConfig(configPath)
	var inputs []input
	if err == nil {
		err = c.define(w)
	}
	if err == nil {
		inputs, err = c.inputs(filepath.Dir(configPath))
	}
	if err != nil {
		return nil, input{name: configPath}.located(err)
	}
	return inputs, nil
}

func readConfig(path string) (c config, err error) {
	f, err := os.Open(path)
	if err != nil {
		return c, err
	}
	defer f.Close()
	src, err := openSource(f)
	if err != nil {
		return c, err
	}
	text, err := src.document()
	if err == nil {
		err = decode(text, &c)
	}
	return c, err
}

func (c config) define(w *dataset.Writer) error {
	for _, sourceName := range slices.Sorted(maps.Keys(c.Sources)) {
		source := c.Sources[sourceName]
		for name, link := range source.Provenances {
			if err := addProvenance(w, clean(name), clean(cmp.Or(link, source.URL))); err != nil {
				return err
			}
		}
	}
	for column, v := range c.Variables {
		n := &node{values: map[string][]string{
			"name": {clean(cmp.Or(v.Name, column))}, "description": {clean(v.Description)},
			"searchDescription": each(append(v.SearchDescriptions, v.NLSentences...), clean),
		}}
		for property, value := range v.Properties {
			n.add(property, []string{bare(clean(value))})
		}
		if err := w.AddVariable(n.variable(columnDCID(column))); err != nil {
			return err
		}
	}
	return nil
}

// files lists the entries of inputFiles in the order written, because the first match wins.
func (c config) files() ([]*fileConfig, error) {
	decoder := json.NewDecoder(bytes.NewReader(c.InputFiles))
	opening, _ := decoder.Token()
	if opening != json.Delim('{') && opening != json.Delim('[') {
		return nil, invalid("inputFiles is missing: it must be an object keyed by file name, or a list")
	}
	var files []*fileConfig
	for decoder.More() {
		file := &fileConfig{}
		if opening == json.Delim('{') {
			key, _ := decoder.Token() // The document's syntax has been checked.
			file.Pattern, _ = key.(string)
		}
		if err := decoder.Decode(file); err != nil {
			return nil, invalid("in inputFiles, %s", jsonCause(err))
		}
		file.Pattern = strings.TrimLeft(strings.TrimPrefix(clean(cmp.Or(file.Pattern, file.Filename)), "./"), "/")
		if err := file.check(); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (f *fileConfig) check() error {
	f.ImportType, f.Format = heading(f.ImportType), heading(f.Format)
	switch {
	case !slices.Contains([]string{"", "observations", "variables", "entities"}, f.ImportType):
		return invalid("the importType of %s is %s, but only observations and entities can be read", quoted(f.Pattern), quoted(f.ImportType))
	case !slices.Contains([]string{"", "variableperrow", "variablepercolumn"}, f.Format):
		return invalid("the format of %s is %s, not variablePerRow or variablePerColumn", quoted(f.Pattern), quoted(f.Format))
	}
	return nil
}

// matches takes a path below the folder. A pattern without a slash matches at any depth.
func (f *fileConfig) matches(name string) bool {
	pattern := strings.TrimPrefix(f.Pattern, "**/")
	if !strings.Contains(pattern, "/") {
		name = path.Base(name)
	}
	name = strings.TrimSuffix(clean(name), ".gz")
	pattern = strings.TrimSuffix(pattern, ".gz")
	matched, _ := path.Match(pattern, name) // A name with brackets is no pattern, but may be equal.
	return matched || pattern == name
}

// inputs lists every MCF file and the tables that inputFiles names. Data Commons reads no others.
func (c config) inputs(dir string) ([]input, error) {
	files, err := c.files()
	if err != nil {
		return nil, err
	}
	found, err := c.list(dir)
	if err != nil {
		return nil, err
	}
	var inputs []input
	unmatched := slices.DeleteFunc(slices.Clone(files), func(f *fileConfig) bool { return strings.Contains(f.Pattern, "*") })
	for _, in := range found {
		name, err := filepath.Rel(dir, in.path)
		if err != nil {
			return nil, err
		}
		matches := func(f *fileConfig) bool { return f.matches(filepath.ToSlash(name)) }
		unmatched = slices.DeleteFunc(unmatched, matches)
		if i := slices.IndexFunc(files, matches); i >= 0 {
			in.config = files[i]
		}
		if extension(name) == ".mcf" || (in.config != nil && extension(name) != ".json") {
			inputs = append(inputs, in)
		}
	}
	if len(unmatched) > 0 {
		return nil, stat.Errorf(stat.ErrNotFound, "inputFiles names %s, which is not in the folder", quoted(unmatched[0].Pattern))
	}
	return inputs, nil
}

func (c config) list(dir string) ([]input, error) {
	return listFolder(dir, func(sub string) ([]input, error) {
		if !c.IncludeInputSubdirs {
			return nil, nil
		}
		return c.list(sub)
	})
}

// titleOf returns the title of the column that is mapped to a role, if one is.
func (f *fileConfig) titleOf(role string) string {
	if f != nil {
		for mapped, title := range f.ColumnMappings {
			if heading(mapped) == heading(role) {
				return title
			}
		}
	}
	return ""
}

func (f *fileConfig) facet() stat.Facet {
	if f == nil {
		return stat.Facet{}
	}
	// A scalingFactor is written as a number or as text.
	facet := facetFrom(func(property string) string {
		return clean(strings.Trim(string(f.ObservationProperties[property]), `"`))
	})
	facet.Source = clean(f.Provenance)
	return facet
}
