package training

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

const (
	// revisedShare is how often a call is shown as rigor leaves it after a revision.
	revisedShare = 0.4
	// emptyShare is how often a lookup with no rows is kept. Most draws have none.
	emptyShare = 0.04
)

// A writer puts one scene's answer together.
type writer struct {
	*scene
	reply
	data Data
	// rows is the injected block, which the figures after it are copied from.
	rows string
	// quoting says that the figures are a user's, which are never revised.
	quoting bool
}

var callSlot = regexp.MustCompile(`\[(\d) (\d) ?(\w*)\]`)

func (w *writer) answer(ctx context.Context, k kind) error {
	template := pick(w.rng, k.Answers)
	if k.Lookup != "" {
		found, err := w.lookUp(ctx, w.fill(k.Lookup))
		switch {
		case err != nil:
			return err
		case !found && (k.Otherwise == "" || w.rng.Float64() > emptyShare):
			return errUnfit
		case !found:
			template = k.Otherwise
		}
	}
	text, written := capitalised(w.fill(template)), 0
	for _, at := range callSlot.FindAllStringSubmatchIndex(text, -1) {
		w.WriteString(text[written:at[0]])
		written = at[1]
		m, p := w.measures[position(text[at[2]:at[3]])], w.places[position(text[at[4]:at[5]])]
		if err := w.call(ctx, m, p, w.dateOf(text[at[6]:at[7]])); err != nil {
			return err
		}
	}
	w.WriteString(text[written:])
	return nil
}

// markUp writes a text with calls, and asks for it by its bare prose.
func (w *writer) markUp(ctx context.Context, k kind) (Example, error) {
	w.quoting = true
	err := w.answer(ctx, k)
	return w.example(k.Name, model.Tuned.MarkUp(prose(markup.Parse(w.String())))), err
}

func prose(pieces []markup.Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.Text)
	}
	return text.String()
}

func (w *writer) dateOf(slot string) string {
	switch {
	case slot == "latest":
		return ""
	case slot == "start":
		return "in " + w.start
	case slot != "":
		return "in " + slot
	case w.rows != "":
		return "in " + w.year
	}
	return w.date
}

// lookUp writes a wide call and its rows, and takes the scene's places and years from them.
func (w *writer) lookUp(ctx context.Context, question string) (found bool, err error) {
	answer, err := w.data.Query(ctx, question)
	if err != nil {
		return false, err
	}
	w.WriteString(markup.WriteWide(question))
	w.inject(markup.Rows(answer))
	w.WriteString("\n")
	rows := markup.Shown(answer)
	if len(rows) == 0 {
		return false, nil
	}
	w.rows, w.start, w.year = markup.Table(answer), rows[0].Date, rows[len(rows)-1].Date
	switch {
	case answer.Correlation != nil:
		w.bound["sign"] = either(*answer.Correlation < 0, "negative", "positive")
	case len(w.year) != len("2020") || len(w.start) != len(w.year):
		return true, errUnfit
	case answer.Query.ChildType == "":
		if w.start == w.year {
			return true, errUnfit
		}
	case len(rows) < placesInScene || w.start != w.year:
		return true, errUnfit
	default:
		for i := range w.places {
			w.places[i] = placeOf(rows[i], answer.Query)
		}
	}
	return true, nil
}

// placeOf names a row's place, with its state where the lookup was within one.
func placeOf(row stat.Evidence, q stat.Query) place {
	if within := q.Places[0]; strings.HasPrefix(within.DCID, "geoId/") {
		return place{name: row.PlaceName + ", " + within.Name, dcid: row.Place}
	}
	return place{name: row.PlaceName, dcid: row.Place}
}

// call writes the call for one figure, unless rigor would read it as another place or shape.
func (w *writer) call(ctx context.Context, m measure, p place, date string) error {
	question := fmt.Sprintf("what %s the %s %s %s%s?", m.verb(date != ""), m.name, m.preposition, p.withArticle(), spaced(date))
	answer, err := w.data.Query(ctx, question)
	if err != nil {
		return err
	}
	q := answer.Query
	if p.dcid != "" && (len(q.Places) != 1 || q.Places[0].DCID != p.dcid) || q.Reason == "" && q.Template != stat.TemplatePoint {
		return errUnfit
	}
	if w.rows != "" && date != "" {
		if len(answer.Rows) == 0 || !strings.Contains(w.rows, markup.Figure(answer.Rows[0])) {
			return errUnfit
		}
		w.WriteString(markup.Write(question, markup.Figure(answer.Rows[0])))
		return nil
	}
	guess, revision := w.figures(m, p, answer)
	switch {
	case guess == "" || guess == markup.Unknown && w.quoting:
		return errUnfit
	case guess == markup.Unknown || !w.quoting && w.rng.Float64() < revisedShare:
		revised := markup.Write(question, revision)
		value := strings.LastIndex(revised, `"`+revision) // The quote may share a token with the value.
		w.WriteString(revised[:value])
		w.inject(revised[value:])
	default:
		w.WriteString(markup.Write(question, guess))
	}
	return nil
}

// figures returns what the model should guess, and what rigor would put in place of a wrong guess.
func (w *writer) figures(m measure, p place, answer stat.Answer) (guess, revision string) {
	switch {
	case len(answer.Rows) > 0:
		return rounded(answer.Rows[0]), markup.Figure(answer.Rows[0])
	case answer.Nearest != nil:
		return rounded(*answer.Nearest), fmt.Sprintf("%s (as of %s)", markup.Figure(*answer.Nearest), answer.Nearest.Date)
	case m.high == 0:
		return m.format, markup.Unknown
	}
	return strings.Replace(m.format, "#", rounded(stat.Evidence{Value: w.plausible(m, p)}), 1), markup.Unknown
}

// plausible draws from the middle of a measure's range. A wide range is a total's, which goes with the size of the place.
func (w *writer) plausible(m measure, p place) float64 {
	const totalRange, smallPlace, largePlace = 100, 2e4, 2e8
	level := 0.55
	if m.high/m.low >= totalRange && p.population > 0 {
		level = math.Log(float64(p.population)/smallPlace) / math.Log(largePlace/smallPlace)
	}
	return m.low * math.Pow(m.high/m.low, max(level, 0)+(w.rng.Float64()-0.5)/4)
}

var idleZeros = regexp.MustCompile(`(\.\d*[1-9])0+\b|\.0+\b`)

// rounded writes a figure as prose does: 1.45 billion, 48,200, 72.3 years, 4.1%.
func rounded(row stat.Evidence) string {
	digits := 3
	if math.Abs(row.Value) < 10 {
		digits = 2
	}
	row.Value, _ = strconv.ParseFloat(strconv.FormatFloat(row.Value, 'g', digits, 64), 64)
	return idleZeros.ReplaceAllString(markup.Figure(row), "$1")
}
