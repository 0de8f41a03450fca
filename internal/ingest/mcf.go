package ingest

import (
	"cmp"
	"errors"
	"strings"
)

// errNoUsefulNode does not stop a folder's import, since a file may define only groups or schema.
var errNoUsefulNode = errors.New("no node is of a type that rigor uses")

func startsNode(line string) bool {
	property, _, found := strings.Cut(line, ":")
	return found && strings.EqualFold(clean(property), "Node")
}

// readMCF reads Data Commons' format for nodes: blocks of "property: value" lines.
func readMCF(src *source) error {
	nodes := newNodeReader(src)
	var current *node
	err := src.eachLine(func(line string) error {
		property, values, err := parseMCFLine(line)
		switch {
		case err != nil:
			return err
		case startsNode(line):
			ended := current
			current = &node{line: src.line, values: map[string][]string{"Node": values}}
			return nodes.add(ended)
		case current == nil:
			return invalid("%s stands before the first \"Node:\" line", quoted(line))
		}
		current.add(property, values)
		return nil
	})
	if err == nil {
		err = nodes.add(current)
	}
	if err != nil {
		return err
	}
	return nodes.finish()
}

// parseMCFLine returns a line's property and its clean values, without quotes or namespaces.
func parseMCFLine(line string) (property string, values []string, err error) {
	property, rest, found := strings.Cut(line, ":")
	if property = clean(property); !found || property == "" || strings.ContainsAny(property, ` "`) {
		return "", nil, invalid("%s is not a \"property: value\" line", quoted(line))
	}
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(strings.TrimPrefix(rest, ",")) {
		var value string
		if value, rest, found = cutMCFValue(rest); !found {
			return "", nil, invalid("the text in %s does not end with a closing quotation mark", quoted(line))
		}
		if value != "" {
			values = append(values, value)
		}
	}
	return property, values, nil
}

// cutMCFValue takes one value from the start of text: quoted text, a range in brackets, or a reference.
func cutMCFValue(text string) (value, rest string, ok bool) {
	for _, marks := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		if inside, isText := strings.CutPrefix(text, marks[0]); isText {
			return cutMCFText(inside, marks[1])
		}
	}
	from := 0
	if text[0] == '[' {
		if from = strings.IndexByte(text, ']'); from < 0 {
			from = len(text)
		}
	}
	end := len(text)
	if comma := strings.IndexByte(text[from:], ','); comma >= 0 {
		end = from + comma
	}
	return bare(clean(text[:end])), text[end:], true
}

// cutMCFText ends text at the first unescaped quotation mark before a comma or the line's end.
// Published files hold others that nobody escaped.
func cutMCFText(text, closing string) (value, rest string, ok bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if after, isMark := strings.CutPrefix(text[i:], closing); isMark {
			if rest = strings.TrimLeft(after, " \t"); rest == "" || rest[0] == ',' {
				return clean(strings.ReplaceAll(text[:i], `\"`, `"`)), rest, true
			}
		}
	}
	return "", "", false
}

// dcid prefers a "dcid:" line, beside which the "Node:" line holds only a local name.
func (n *node) dcid() string { return cmp.Or(bare(n.get("dcid")), n.get("Node")) }
