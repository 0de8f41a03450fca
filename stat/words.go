package stat

import (
	"slices"
	"strings"
	"time"
)

// DateWords names a period for a reader: "2021", "Q1 2021", "March 2021", "2 March 2021".
func DateWords(date string) string {
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		return day.Format("2 January 2006")
	}
	if month, err := time.Parse("2006-01", date); err == nil {
		return month.Format("January 2006")
	}
	if GrainOf(date) == Quarterly {
		return date[5:] + " " + date[:4]
	}
	return date
}

// Label puts the span as a caption would: "April 2020", "2014 to 2020", "since 2014".
func (s Span) Label() string {
	switch {
	case s.From == s.To:
		return DateWords(s.From)
	case s.From == "":
		return "up to " + DateWords(s.To)
	case s.To == "":
		return "since " + DateWords(s.From)
	}
	return DateWords(s.From) + " to " + DateWords(s.To)
}

// Words puts the span as a sentence would: "in April 2020", "from 2014 to 2020", "since 2014".
func (s Span) Words() string {
	switch {
	case s == Span{}:
		return "at any date"
	case s.Single() && GrainOf(s.From) == Daily:
		return "on " + s.Label()
	case s.Single():
		return "in " + s.Label()
	case s.From != "" && s.To != "":
		return "from " + s.Label()
	}
	return s.Label()
}

var takeArticle = []string{
	"United", "Republic", "Islands", "Union", "Isle", "District", "World", "Bank", "Bureau",
	"Bahamas", "Comoros", "Gambia", "Maldives", "Netherlands", "Philippines", "Seychelles",
}

// WithArticle puts "the" before the name of a place or a source that takes it: "the United States".
func WithArticle(name string) string {
	words := strings.Fields(name)
	local := strings.Contains(name, " County") || strings.Contains(name, " City") || strings.HasPrefix(name, "The ")
	switch {
	case name == "World":
		return "the world"
	case !local && slices.ContainsFunc(words, func(w string) bool { return slices.Contains(takeArticle, strings.TrimSuffix(w, ",")) }):
		return "the " + name
	}
	return name
}

// Names lists the names of variables or places, with commas between them.
func Names(refs []Ref) string {
	words := make([]string, len(refs))
	for i, ref := range refs {
		words[i] = ref.Name
	}
	return strings.Join(words, ", ")
}
