package ingest

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[\d;]*m`) })

// clean gives text one spelling: composed accents, single spaces, none at the ends, and no control
// or zero-width characters, which nobody can see or type.
func clean(text string) string {
	if isPlain(text) {
		return text
	}
	visible := strings.Map(func(r rune) rune {
		if (unicode.IsControl(r) && !unicode.IsSpace(r)) || r == '\u200b' || r == '\ufeff' {
			return -1
		}
		return r
	}, colourCode().ReplaceAllString(text, ""))
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

func isPlain(text string) bool {
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || (c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ')) {
			return false
		}
	}
	return true
}

// bare strips the namespace from a reference. Data Commons' three mean the same.
func bare(reference string) string {
	if namespace, dcid, found := strings.Cut(reference, ":"); found {
		switch strings.ToLower(namespace) {
		case "dcid", "dcs", "schema":
			return strings.TrimSpace(dcid)
		}
	}
	return reference
}

// asDCID reads a clean cell that must hold a DCID.
func asDCID(what, cell string) (string, error) {
	dcid := bare(cell)
	switch {
	case dcid == "":
		return "", invalid("the %s is empty", what)
	case strings.Contains(dcid, " "):
		return "", invalid("the %s %s is not a DCID, which has no spaces (such as country/KEN or Count_Person)", what, quoted(cell))
	}
	return dcid, nil
}

// split reads a list from a cell, without its empty items.
func split(cell, separators string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func each(items []string, change func(string) string) []string {
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}

// checkLink admits only web addresses, since pages link to them.
func checkLink(link string) error {
	if address, err := url.Parse(link); link != "" && (err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https")) {
		return invalid("the url %s is not a web address that starts with https:// or http://", quoted(link))
	}
	return nil
}
