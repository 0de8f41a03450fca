//go:build shared && models

package rig_test

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
)

const observationsDir = "../../shared/datacommons/observations/"

// frames state any measure M by its name.
var frames = []string{
	"P's M was # in Y", "The M of P was # in Y", "In Y, the M in P stood at #", "In Y, P had a M of #", "The M in P reached # in Y",
	"According to official figures, P's M was # in Y", "P recorded a M of # in Y", "As of Y, the M of P was estimated at #",
	"P's Y M was #", "Data for Y put the M in P at #", "The M for P came in at # in Y, official statistics show", "M in P (Y): #",
}

// namedFrames state a measure by its publisher's name for it.
var namedFrames = []string{"M in P was # in Y", "In Y, P's M was #", "P M Y: #", "The M of P stood at # in Y", "In P, M was # in Y"}

// questions ask for a measure in a call.
var questions = []string{"what was the M of P in Y?", "What is P's M in Y?", "M in P in Y", "what is the M in P?"}

type wording struct {
	dcid, figure, sibling string
	names, sentences      []string
}

type observation struct {
	place, year string
	value       float64
}

// A writer makes sentences from real observations, true or false by construction.
type writer struct {
	*rand.Rand
	natural, published []wording
	placeNames         map[string]string
	rows               map[string][]observation
	// values holds every source's figure, by variable, place and year.
	values map[[3]string][]float64
}

func eachRecord(t testing.TB, path string, use func([]string)) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var source io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if source, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	records := csv.NewReader(source)
	for record, err := records.Read(); err != io.EOF; record, err = records.Read() {
		if err != nil {
			t.Fatal(err)
		}
		use(record)
	}
}

func newWriter(t testing.TB) *writer {
	w := &writer{Rand: rand.New(rand.NewPCG(*seed, 5)), placeNames: map[string]string{}, rows: map[string][]observation{}, values: map[[3]string][]float64{}}
	eachRecord(t, catalogDir+"places.csv.gz", func(r []string) { w.placeNames[r[0]] = r[1] })
	for _, file := range []string{"wdi-core", "wdi-more", "us-counties"} {
		eachRecord(t, observationsDir+file+".csv.gz", func(r []string) {
			value, err := strconv.ParseFloat(r[3], 64)
			if err == nil && r[2] >= "2000" && w.placeNames[r[0]] != "" && r[0] != "Earth" {
				w.rows[r[1]] = append(w.rows[r[1]], observation{r[0], r[2], value})
				key := [3]string{r[1], r[0], r[2]}
				w.values[key] = append(w.values[key], value)
			}
		})
	}
	published := map[string]wording{}
	eachRecord(t, observationsDir+"variables.csv", func(r []string) {
		if strings.HasPrefix(r[5], "wdi-") && len(w.rows[r[0]]) > 0 {
			published[r[0]] = wording{dcid: r[0], figure: "#", names: []string{r[1]}}
		}
	})
	for _, dcid := range slices.Sorted(maps.Keys(published)) {
		w.published = append(w.published, published[dcid])
	}
	w.natural = readWordings(t)
	return w
}

func readWordings(t testing.TB) (all []wording) {
	data, err := os.ReadFile("testdata/wordings.txt")
	if err != nil {
		t.Fatal(err)
	}
	items := func(s string) []string {
		return slices.DeleteFunc(strings.Split(strings.TrimSpace(s), "; "), func(s string) bool { return s == "" })
	}
	for line := range strings.Lines(string(data)) {
		if f := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			all = append(all, wording{strings.TrimSpace(f[0]), strings.TrimSpace(f[1]), strings.TrimSpace(f[2]), items(f[3]), items(f[4])})
		}
	}
	return all
}

func pick[T any](w *writer, from []T) T { return from[w.IntN(len(from))] }

// A style is the kind of sentence to write.
type style int

const (
	natural style = iota
	published
	marked
)

// write returns a sentence that is true, or else false in one of three ways.
func (w *writer) write(s style, truth bool) string {
	for {
		m, shapes := pick(w, w.natural), frames
		if s == published {
			m, shapes = pick(w, w.published), namedFrames
		}
		o := pick(w, w.rows[m.dcid])
		value, ok := o.value, o.value > 0.01 && (s != marked || len(m.names) > 0)
		if !truth && ok {
			value, ok = w.falsify(m, o)
		}
		if !ok {
			continue
		}
		shape, name := pick(w, shapes), ""
		if len(m.names) > 0 {
			name = pick(w, m.names)
		}
		if name == "" || len(m.sentences) > 0 && w.IntN(2) == 0 {
			shape = pick(w, m.sentences)
		}
		fill := func(shape, figure string) string {
			text := " " + shape + " "
			for slot, words := range map[string]string{"P": w.placeName(o.place), "Y": o.year, "M": name} {
				for _, form := range []string{" _ ", " _'", " _,", " _?", " _:", "(_)"} {
					text = strings.ReplaceAll(text, strings.Replace(form, "_", slot, 1), strings.Replace(form, "_", words, 1))
				}
			}
			return strings.TrimSpace(strings.Replace(text, "#", figure, 1))
		}
		figure := w.figure(m.figure, value)
		if s == marked {
			figure = `[__DC__("` + fill(pick(w, questions), "") + `") --> "` + figure + `"]`
		}
		text := fill(shape, figure) + "."
		return strings.ToUpper(text[:1]) + text[1:]
	}
}

func (w *writer) placeName(dcid string) string {
	if strings.HasPrefix(dcid, "geoId/") {
		return w.placeNames[dcid] + ", " + w.placeNames[dcid[:len("geoId/06")]]
	}
	return w.placeNames[dcid]
}

// falsify returns a figure that is at least 10% from every source's: a made-up one, another year's or a sibling's.
func (w *writer) falsify(m wording, o observation) (float64, bool) {
	var others []float64
	switch w.IntN(3) {
	case 0:
		others = []float64{o.value * (1 + (0.1+0.4*w.Float64())*float64(1-2*w.IntN(2)))}
	case 1:
		others = w.values[[3]string{m.dcid, o.place, strconv.Itoa(2000 + w.IntN(25))}]
	default:
		others = w.values[[3]string{m.sibling, o.place, o.year}]
	}
	if len(others) == 0 || others[0] <= 0.01 {
		return 0, false
	}
	near := func(v float64) bool { return math.Abs(others[0]/v-1) < 0.1 }
	return others[0], !slices.ContainsFunc(w.values[[3]string{m.dcid, o.place, o.year}], near)
}

// figure writes a value to at least three digits, in one of the usual spellings.
func (w *writer) figure(form string, value float64) string {
	decimals := func(v float64) int { return max(0, 2-int(math.Floor(math.Log10(v)))) }
	number := strconv.FormatFloat(value, 'f', decimals(value), 64)
	if value >= 1000 {
		number = humanize.Comma(int64(math.Round(value)))
	}
	if power := min(4, int(math.Log10(value))/3); power >= 2 && w.IntN(4) > 0 {
		scaled := value / math.Pow10(3*power)
		scale := pick(w, [][]string{{" million", " million", "M"}, {" billion", " billion", "bn"}, {" trillion", " trillion", "T"}}[power-2])
		number = strconv.FormatFloat(scaled, 'f', decimals(scaled), 64) + scale
	}
	form = strings.Replace(form, "%", pick(w, []string{"%", "%", " percent", " per cent"}), 1)
	return pick(w, []string{"", "", "", "", "about ", "roughly "}) + strings.Replace(form, "#", number, 1)
}
