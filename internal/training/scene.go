package training

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A scene is what one example is about. It fills the slots that wording/kinds.toml describes.
type scene struct {
	rng      *rand.Rand
	lists    map[string][]string
	measures []measure
	places   []place
	// date is the question's, such as "in 2015" or "last year". Retrieved rows may set year and start.
	date, year, start string
	// bound holds the entry that each list slot was given.
	bound map[string]string
}

var (
	tense     = regexp.MustCompile(`<([^<>/]*)/([^<>]*)>`)
	innerSlot = regexp.MustCompile(`\{[^{}]*\}`)
	slotName  = regexp.MustCompile(`^([a-z_]+)(\d?)(?::(\d))?$`)
	// pluralHead matches "CO2 emissions per capita", and not "number of farms" or "access to water".
	pluralHead = regexp.MustCompile(`^\S*[^s]s$`)
	afterHead  = regexp.MustCompile(` (of|per|from|in|as|for|among|on|to|at|with|who|aged|under|over|\().*`)
)

func (s *scene) fill(template string) string {
	text := tense.ReplaceAllString(template, either(s.date == "", "$1", "$2"))
	for innerSlot.MatchString(text) {
		text = innerSlot.ReplaceAllStringFunc(text, func(slot string) string { return s.slot(slot[1 : len(slot)-1]) })
	}
	return text
}

func (s *scene) slot(inside string) string {
	parts := slotName.FindStringSubmatch(inside)
	if parts == nil {
		return pick(s.rng, strings.Split(inside, "|"))
	}
	name, nth, form := parts[1], position(parts[2]), position(parts[3])
	if words, ok := s.fact(name, nth); ok {
		return words
	}
	key := name + parts[2]
	if _, ok := s.bound[key]; !ok {
		s.bound[key] = s.fill(pick(s.rng, s.lists[name]))
	}
	return strings.Split(s.bound[key], ";")[form]
}

// position turns a slot's number, which is left out for the first, into an index.
func position(digit string) int {
	n, _ := strconv.Atoi(digit)
	return max(n-1, 0)
}

func (s *scene) fact(name string, nth int) (string, bool) {
	switch name {
	case "measure":
		return s.measures[nth].name, true
	case "of":
		return s.measures[nth].preposition, true
	case "is", "was":
		return s.measures[nth].verb(name == "was" || s.date != ""), true
	case "it":
		return either(s.measures[nth].plural(), "they", "it"), true
	case "ask":
		return pick(s.rng, s.measures[nth].asks), true
	case "place":
		return s.places[nth].withArticle(), true
	case "bare":
		return s.places[nth].bare(), true
	case "adjective":
		return cmp.Or(s.places[nth].adjective, s.places[nth].bare()), true
	case "date":
		return s.date, true
	case "when":
		return spaced(s.date), true
	case "year":
		return s.year, true
	case "start":
		return s.start, true
	}
	return "", false
}

// settle fills the slots of a measure's line. Each measure draws its own words.
func (s *scene) settle(m measure) measure {
	own := *s
	own.bound = map[string]string{}
	m.name, m.asks = own.fill(m.name), append([]string(nil), m.asks...)
	for i, ask := range m.asks {
		m.asks[i] = own.fill(ask)
	}
	return m
}

func (m measure) plural() bool {
	words := strings.Fields(afterHead.ReplaceAllString(m.name, ""))
	return pluralHead.MatchString(words[len(words)-1])
}

func (m measure) verb(past bool) string {
	if m.plural() {
		return either(past, "were", "are")
	}
	return either(past, "was", "is")
}

func spaced(words string) string { return either(words == "", "", " "+words) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
