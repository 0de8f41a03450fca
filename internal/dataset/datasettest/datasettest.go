// Package datasettest builds small datasets for tests.
package datasettest

import (
	"errors"
	"path/filepath"
	"testing"

	"rigor/internal/dataset"
	"rigor/stat"
)

// Data is the content of one dataset. Its origin is an import unless Info says otherwise.
type Data struct {
	Info      dataset.Info
	Variables []stat.Variable
	Places    []stat.Place
	Topics    []stat.Topic
	Series    []stat.Series
}

// Series is a series of one made-up source, with values by date.
func Series(variable, place string, values map[string]float64) stat.Series {
	s := stat.Series{
		Variable: stat.Ref{DCID: variable}, Place: stat.Ref{DCID: place},
		Facet: stat.Facet{Source: "Test source", URL: "https://example.org/data"},
	}
	for date, value := range values {
		s.Points = append(s.Points, stat.Point{Date: date, Value: value})
	}
	return s
}

// Set builds one dataset for each Data, oldest first, and joins them.
func Set(tb testing.TB, all ...Data) *dataset.Set {
	tb.Helper()
	var datasets []*dataset.Dataset
	for _, data := range all {
		datasets = append(datasets, Dataset(tb, data))
	}
	return dataset.NewSet(datasets...)
}

// Dataset builds a dataset that lasts as long as the test.
func Dataset(tb testing.TB, data Data) *dataset.Dataset {
	tb.Helper()
	d, err := Build(tb, data.Info, data.addTo)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// Build commits and opens what fill writes, in a dataset that lasts as long as the test.
func Build(tb testing.TB, info dataset.Info, fill func(*dataset.Writer) error) (*dataset.Dataset, error) {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "dataset")
	w, err := dataset.Create(dir, info)
	if err != nil {
		return nil, err
	}
	if err := fill(w); err != nil {
		return nil, errors.Join(err, w.Abort())
	}
	if _, err := w.Commit(); err != nil {
		return nil, err
	}
	d, err := dataset.Open(dir)
	if err == nil {
		tb.Cleanup(func() { _ = d.Close() })
	}
	return d, err
}

func (data Data) addTo(w *dataset.Writer) error {
	var errs []error
	for _, v := range data.Variables {
		errs = append(errs, w.AddVariable(v))
	}
	for _, p := range data.Places {
		errs = append(errs, w.AddPlace(p))
	}
	for _, t := range data.Topics {
		errs = append(errs, w.AddTopic(t))
	}
	for _, s := range data.Series {
		for _, p := range s.Points {
			errs = append(errs, w.AddObservation(stat.Key{Variable: s.Variable.DCID, Place: s.Place.DCID}, s.Facet, p))
		}
	}
	return errors.Join(errs...)
}
