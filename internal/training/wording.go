package training

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed wording
var files embed.FS

// wording is the contents of wording/, whose files explain their own notation.
type wording struct {
	Kinds    []kind `toml:"kind"`
	lists    map[string][]string
	measures []measure
	heldOut  []string
}

// A kind is one shape of question with its answers.
type kind struct {
	Name   string
	Weight float64
	// Dated is the share of questions that give a date.
	Dated float64
	// Places names the pool to draw from, and Measures fixes the first measures. Both may be empty.
	Places   string
	Measures []string
	// Words fills slots in place of the lists of the same names.
	Words              map[string]string
	Questions, Answers []string
	Lookup, Otherwise  string
}

type measure struct {
	name, preposition string
	// format writes a guess between low and high, which are zero where only a real figure will do.
	format    string
	low, high float64
	asks      []string
}

func readWording() (wording, error) {
	var w wording
	for name, into := range map[string]any{"kinds.toml": &w, "lists.toml": &w.lists} {
		if err := toml.Unmarshal([]byte(file(name)), into); err != nil {
			return w, fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, line := range entries("measures.txt") {
		m, times, err := parseMeasure(line)
		if err != nil {
			return w, fmt.Errorf("measures.txt: %q: %w", line, err)
		}
		w.measures = append(w.measures, slices.Repeat([]measure{m}, times)...)
	}
	for _, words := range entries("held_out.txt") {
		w.heldOut = append(w.heldOut, strings.ToLower(words))
	}
	return w, nil
}

var measureLine = regexp.MustCompile(`^(?:×(\d+) )?(.+?) \| (\w+) \| (.+?) \| (\S+ \S+)(?: \| (.+))?$`)

func parseMeasure(line string) (m measure, times int, err error) {
	parts := measureLine.FindStringSubmatch(line)
	if parts == nil {
		return m, 0, fmt.Errorf("want a name, a preposition, a format and a range")
	}
	m = measure{name: parts[2], preposition: parts[3], format: parts[4]}
	if parts[6] != "" {
		m.asks = strings.Split(parts[6], " | ")
	}
	times, _ = strconv.Atoi(parts[1])
	_, err = fmt.Sscan(parts[5], &m.low, &m.high)
	return m, max(times, 1), err
}

func (w wording) holdsOut(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(w.heldOut, func(words string) bool { return strings.Contains(text, words) })
}

func file(name string) string {
	content, err := files.ReadFile("wording/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}

func entries(name string) []string {
	return slices.DeleteFunc(strings.Split(file(name), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// A lottery draws things in proportion to their weights.
type lottery[T any] struct {
	things []T
	upTo   []float64
}

func (l *lottery[T]) add(thing T, weight float64) {
	if n := len(l.upTo); n > 0 {
		weight += l.upTo[n-1]
	}
	l.things, l.upTo = append(l.things, thing), append(l.upTo, weight)
}

func (l *lottery[T]) draw(rng *rand.Rand) T {
	at, _ := slices.BinarySearch(l.upTo, rng.Float64()*l.upTo[len(l.upTo)-1])
	return l.things[at]
}
