package ingest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	"rigor/stat"
)

// maxDocument bounds a JSON file that is one document, since it is read whole.
const maxDocument = 32 << 20

// readJSON reads variables, one to a line, or a document: a topic cache or chart titles.
func readJSON(src *source) error {
	if first := src.firstLine(); isVariableLine(first) {
		return src.eachLine(func(line string) error { return addVariableLine(src, line) })
	}
	text, err := src.document()
	if err != nil {
		return err
	}
	var members map[string]json.RawMessage
	if err := decode(text, &members); err != nil {
		return err
	}
	if _, isCache := members["nodes"]; isCache {
		return readTopicCache(src, text)
	}
	return readChartTitles(src, members)
}

func isVariableLine(line string) bool {
	var entry struct{ DCID *string }
	return json.Unmarshal([]byte(line), &entry) == nil && entry.DCID != nil
}

func addVariableLine(src *source, line string) error {
	var entry struct {
		stat.Variable
		// Only places and topics have these.
		Types, Members []string
	}
	if err := json.Unmarshal([]byte(line), &entry); err != nil {
		return invalid("%s is not a variable in JSON: %s", quoted(line), jsonCause(err))
	}
	if entry.Types != nil || entry.Members != nil {
		return invalid("%s is a place or a topic, but JSON lines hold only variables", quoted(line))
	}
	v := entry.Variable
	dcid, err := asDCID("dcid", clean(v.DCID))
	if err != nil {
		return err
	}
	v.DCID, v.Name, v.Description, v.Sentences = dcid, clean(v.Name), clean(v.Description), each(v.Sentences, clean)
	for _, reference := range []*string{&v.PopulationType, &v.MeasuredProperty, &v.StatType, &v.Qualifier, &v.Denominator, &v.Unit} {
		*reference = bare(clean(*reference))
	}
	for property, value := range v.Constraints {
		v.Constraints[property] = bare(clean(value))
	}
	return addMeasure(src.w, v)
}

// document returns the whole text.
func (src *source) document() ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(src.text, maxDocument+1))
	switch {
	case err != nil:
		return nil, unreadable(err)
	case len(text) > maxDocument:
		return nil, stat.Errorf(stat.ErrTooLarge, "the JSON document is larger than the limit of %d MiB", maxDocument>>20)
	}
	return text, checkText(text)
}

// decode reads a whole document, and names the line of a fault.
func decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if err == nil {
		return nil
	}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	}
	line := 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))
	return atLine(line, invalid("the JSON is not valid: %s", jsonCause(err)))
}

// jsonCause words an error without the names of Go's types.
func jsonCause(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return cmp.Or(mismatch.Field, "a value") + " cannot be a JSON " + mismatch.Value
	}
	return err.Error()
}

// texts is a JSON list of strings, or a lone one.
type texts []string

func (t *texts) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]string)(t))
}

func readTopicCache(src *source, text []byte) error {
	var cache struct {
		Nodes []struct{ DCID, Name, TypeOf, RelevantVariableList, MemberList texts }
	}
	if err := decode(text, &cache); err != nil {
		return err
	}
	nodes := newNodeReader(src)
	for i, entry := range cache.Nodes {
		n := &node{values: map[string][]string{
			"dcid": entry.DCID, "name": entry.Name, "typeOf": each(each(entry.TypeOf, clean), bare),
			"memberList": append(entry.RelevantVariableList, entry.MemberList...),
		}}
		for _, values := range n.values {
			each(values, clean)
		}
		dcid, err := asDCID("dcid", n.dcid())
		if err == nil && !n.is("Topic") && !n.is("StatVarPeerGroup") {
			err = invalid("%s has the typeOf %s, not Topic or StatVarPeerGroup", quoted(dcid), quoted(n.get("typeOf")))
		}
		if err == nil {
			err = nodes.addEntry(dcid, n)
		}
		if err != nil {
			return invalid("node %d: %w", i+1, err)
		}
	}
	return nodes.finish()
}

// readChartTitles keeps a title as a description. It leans on its chart ("Ozone" for an air quality
// index), so it is not a name of exactly that measure.
func readChartTitles(src *source, charts map[string]json.RawMessage) error {
	if len(charts) == 0 {
		return errNoUsefulNode
	}
	for _, key := range slices.Sorted(maps.Keys(charts)) {
		var chart struct{ Title *string }
		dcid, err := asDCID("dcid", clean(key))
		if err != nil || json.Unmarshal(charts[key], &chart) != nil || chart.Title == nil {
			return invalid(`the JSON is not recognised at %s: expected one variable a line, each with a "dcid"; `+
				`a topic cache with "nodes"; or a "title" under each DCID`, quoted(key))
		}
		if err := addMeasure(src.w, stat.Variable{DCID: dcid, Description: clean(*chart.Title)}); err != nil {
			return err
		}
	}
	return nil
}
