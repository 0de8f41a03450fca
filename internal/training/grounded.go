package training

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rigor/internal/dataset"
	"rigor/internal/markup"
	"rigor/internal/model"
)

const (
	measuresInScene = 3
	// catalogueShare is how often a measure is worded as the catalogue words it.
	catalogueShare = 0.2
	mostDraws      = 500
)

// errUnfit drops a draw that rigor would misread, or that the data cannot support.
var errUnfit = errors.New("the draw makes no sound example")

// A Generator writes examples from a catalogue and its figures.
type Generator struct {
	wording
	data      Data
	rng       *rand.Rand
	kinds     lottery[kind]
	atlas     atlas
	catalogue []measure
}

// NewGenerator draws places and measures from the catalogue, and asks data for their figures.
// The same seed and data give the same examples.
func NewGenerator(catalogue *dataset.Dataset, data Data, seed uint64) (*Generator, error) {
	w, err := readWording()
	if err != nil {
		return nil, err
	}
	g := &Generator{wording: w, data: data, rng: rand.New(rand.NewPCG(seed, 0))}
	for _, k := range w.Kinds {
		g.kinds.add(k, k.Weight)
	}
	for v, err := range catalogue.Variables() {
		if err != nil {
			return nil, err
		}
		for _, sentence := range v.Sentences {
			if readsAsNoun(sentence) {
				g.catalogue = append(g.catalogue, measure{name: sentence, preposition: "in"})
			}
		}
	}
	g.atlas, err = readAtlas(catalogue, w)
	return g, err
}

// readsAsNoun leaves out search terms such as "residents" and "people living".
func readsAsNoun(sentence string) bool {
	return strings.Contains(sentence, " ") && !strings.HasPrefix(sentence, "people ")
}

// Examples yields count examples.
func (g *Generator) Examples(ctx context.Context, count int) iter.Seq2[Example, error] {
	return func(yield func(Example, error) bool) {
		for range count {
			example, err := g.example(ctx, g.kinds.draw(g.rng))
			if !yield(example, err) || err != nil {
				return
			}
		}
	}
}

func (g *Generator) example(ctx context.Context, k kind) (Example, error) {
	for range mostDraws {
		example, err := g.draw(ctx, k)
		heldOut := slices.ContainsFunc(example.Messages, func(m model.Message) bool { return g.holdsOut(m.Content) })
		if !errors.Is(err, errUnfit) && !heldOut {
			return example, err
		}
	}
	return Example{}, fmt.Errorf("the data supports no example of the kind %q", k.Name)
}

func (g *Generator) draw(ctx context.Context, k kind) (Example, error) {
	w := writer{scene: g.scene(k), data: g.data}
	if len(k.Questions) == 0 {
		return w.markUp(ctx, k)
	}
	question := pick(g.rng, k.Questions)
	for strings.Contains(question, "{ask}") && len(w.measures[0].asks) == 0 {
		w.measures[0] = w.settle(pick(g.rng, g.measures))
	}
	if w.measures[0].name == w.measures[1].name {
		return Example{}, errUnfit
	}
	question = w.asTyped(w.fill(question))
	err := w.answer(ctx, k)
	return w.example(k.Name, model.Tuned.Messages(question)), err
}

func (g *Generator) scene(k kind) *scene {
	s := &scene{rng: g.rng, lists: g.lists, places: g.atlas.draw(g.rng, k.Places), bound: map[string]string{}}
	g.drawDates(s, k)
	for slot, words := range k.Words {
		s.bound[slot] = s.fill(words)
	}
	for _, name := range k.Measures {
		s.measures = append(s.measures, s.settle(g.named(s.fill(name))))
	}
	for len(s.measures) < measuresInScene {
		from := g.measures
		if g.rng.Float64() < catalogueShare {
			from = g.catalogue
		}
		s.measures = append(s.measures, s.settle(pick(g.rng, from)))
	}
	return s
}

// named finds a measure that a kind names. One that is not listed has no guess but the real figure.
func (g *Generator) named(name string) measure {
	if at := slices.IndexFunc(g.measures, func(m measure) bool { return m.name == name }); at >= 0 {
		return g.measures[at]
	}
	return measure{name: name, preposition: "in", format: markup.Unknown}
}

// drawDates favours recent years. A kind that always has a date needs it to be a year.
func (g *Generator) drawDates(s *scene, k kind) {
	year := 2025 - min(g.rng.IntN(50), g.rng.IntN(50), g.rng.IntN(50))
	s.start = strconv.Itoa(year - 1 - g.rng.IntN(25))
	if g.rng.Float64() >= k.Dated {
		return
	}
	s.date = "in " + strconv.Itoa(year)
	if k.Dated < 1 && k.Lookup == "" && g.rng.Float64() < 0.08 {
		s.date = s.fill(fmt.Sprintf("{last year|in {month} %d}", year))
	}
	s.year = strings.TrimPrefix(s.date, "in ")
}

// asTyped adds the habits of real users: an opening remark, or no capitals and no closing mark.
func (s *scene) asTyped(question string) string {
	question = strings.ReplaceAll(strings.Join(strings.Fields(question), " "), " :", ":")
	switch chance := s.rng.Float64(); {
	case chance < 0.1:
		return strings.TrimRight(strings.ToLower(question), "?.")
	case chance < 0.16:
		return question
	case chance < 0.22:
		return s.fill("{opening} ") + capitalised(question)
	}
	return capitalised(question)
}

var sentenceStart = regexp.MustCompile(`(^|[^A-Z]\. )\p{Ll}`)

func capitalised(text string) string {
	return sentenceStart.ReplaceAllStringFunc(text, func(start string) string {
		cut := strings.LastIndexByte(start, ' ') + 1
		return start[:cut] + strings.ToUpper(start[cut:])
	})
}
