// Package ingest reads users' files into a dataset: spreadsheets, observations, catalogues and gazetteers.
// docs/import.md describes the formats.
package ingest

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rigor/internal/dataset"
	"rigor/stat"
)

// Options are what an import may draw on. The zero value is usable.
type Options struct {
	// Known is the data that is already loaded, among which a spreadsheet's names are looked up.
	// Without it no place or variable is known by name.
	Known    *dataset.Set
	Progress stat.ProgressFunc
}

// Read adds a file, or every data file in a folder, to w. A file is recognised by its content.
// After an error w holds part of the input, and must be aborted.
func Read(ctx context.Context, path string, w *dataset.Writer, options Options) error {
	im := &importer{w: w, known: newKnown(options), meter: &meter{report: options.Progress}}
	defer im.known.close()
	im.meter.Progress = stat.Progress{Task: "Importing " + filepath.Base(path), Bytes: true}
	defer im.meter.finish()
	return im.readPath(ctx, path, path)
}

// An importer reads the files of one import.
type importer struct {
	w     *dataset.Writer
	known *known
	meter *meter
	// inArchive is set while the files of a zip archive are read.
	inArchive bool
}

// readPath reads a file or a folder, which messages call by name.
func (im *importer) readPath(ctx context.Context, path, name string) error {
	inputs, err := plan(path, im.w)
	if err != nil {
		return err
	}
	for _, in := range inputs {
		im.meter.Total += in.size
	}
	used := false
	for _, in := range inputs {
		in.name = in.path
		if name != path {
			in.name = name + strings.TrimPrefix(in.path, path)
		}
		switch err := im.readFile(ctx, in); {
		case err == nil:
			used = true
		case !errors.Is(err, errNoUsefulNode):
			return err
		}
	}
	if !used {
		return invalid("%s: it holds no observations, variables, topics or places", name)
	}
	return nil
}

var errEmpty = invalid("the file is empty")

// An input is a file to read.
type input struct {
	path string
	// name is what messages call it, and sheet is set where it is one of a workbook's.
	name, sheet string
	size        int64
	// config is what a config.json says of the file, if one does.
	config *fileConfig
}

func plan(path string, w *dataset.Writer) ([]input, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, stat.Errorf(stat.ErrNotFound, "%s: no such file or folder", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return planFolder(path, w)
	case strings.EqualFold(info.Name(), configName):
		return planCustom(path, w)
	}
	return []input{{path: path, size: info.Size()}}, nil
}

// isDataFile tells a folder's data from its READMEs and licences. Old workbooks count, so that they are
// refused aloud.
func isDataFile(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".mcf", ".json", ".jsonl", ".xls", ".xlsx", ".xlsm", ".ods"}, extension(path)) &&
		!isWorldBankNotes(filepath.Base(path))
}

// extension is in lower case, and looks past ".gz".
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

func planFolder(dir string, w *dataset.Writer) ([]input, error) {
	if _, err := os.Stat(filepath.Join(dir, configName)); err == nil {
		return planCustom(filepath.Join(dir, configName), w)
	}
	return listFolder(dir, func(sub string) ([]input, error) { return planFolder(sub, w) })
}

// listFolder lists a folder's data files by name, leaving subfolders to descend.
func listFolder(dir string, descend func(sub string) ([]input, error)) ([]input, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var inputs []input
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		switch {
		case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"): // Hidden, or Excel's lock file.
		case entry.IsDir():
			inside, err := descend(path)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, inside...)
		case isDataFile(name):
			info, err := os.Stat(path)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, input{path: path, size: info.Size()})
		}
	}
	return inputs, nil
}

func (im *importer) readFile(ctx context.Context, in input) error {
	f, err := os.Open(in.path)
	if err != nil {
		return in.located(err)
	}
	defer f.Close()
	magic := make([]byte, len(zipMagic))
	if _, err := f.ReadAt(magic, 0); err == nil && string(magic) == zipMagic {
		return im.readArchive(ctx, in, f)
	}
	return im.readText(ctx, in, im.meter.watch(ctx, f))
}

func (im *importer) readText(ctx context.Context, in input, text io.Reader) error {
	src, err := openSource(text)
	if err != nil {
		return in.located(err)
	}
	src.input, src.w, src.known = in, im.w, im.known
	return src.refusal(src.read(ctx))
}

func (src *source) read(ctx context.Context) error {
	switch first := src.firstLine(); {
	case first == "":
		return errEmpty
	case src.sheet != "":
	case strings.HasPrefix(first, "{"):
		return readJSON(src)
	case first == "[", strings.HasPrefix(first, "[{"):
		return invalid("a JSON list is not read: write one variable a line, without the brackets and the commas between them")
	case startsNode(first), extension(src.path) == ".mcf":
		return readMCF(src)
	}
	return readTable(ctx, src)
}
