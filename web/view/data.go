package view

import (
	"net/url"
	"strconv"

	"github.com/dustin/go-humanize"

	"rigor/datacommons"
	"rigor/internal/jobs"
	"rigor/rig"
)

// Setup says what data there is beyond the built-in, so that pages offer only what would add to it.
type Setup struct{ OnlyBuiltIn, Synced, Live bool }

// Data shows what is loaded, and the ways to load more.
type Data struct {
	rig.Inventory
	Jobs []jobs.Job

	// Found is the page of variables that match Search.
	Found            rig.VariableList
	Search           string
	Offset, PageSize int

	MaxUploadBytes uint64
	// Refusals say why a form was not acted on, by the part of the page that holds it.
	Refusals map[string]string
}

func (Data) template() string { return "data" }

// KeysURL is where a key is had.
func (Data) KeysURL() string { return datacommons.KeysURL }

// UploadLimit is MaxUploadBytes for a reader.
func (d Data) UploadLimit() string { return humanize.IBytes(d.MaxUploadBytes) }

// Previous is the address of the variables before these, if there are any.
func (d Data) Previous() string {
	if d.Offset == 0 {
		return ""
	}
	return d.variablesFrom(max(d.Offset-d.PageSize, 0))
}

// Next is the address of the variables after these, if there are any.
func (d Data) Next() string {
	if d.Found.Total-d.Offset <= d.PageSize {
		return ""
	}
	return d.variablesFrom(d.Offset + d.PageSize)
}

func (d Data) variablesFrom(offset int) string {
	return "/data?" + url.Values{"q": {d.Search}, "offset": {strconv.Itoa(offset)}}.Encode() + "#variables"
}
