package prose

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"rigor/internal/claim/layout"
	"rigor/internal/lex"
	"rigor/internal/period"
	"rigor/internal/quantity"
	"rigor/stat"
)

// A tagger hands each token of a sentence to one piece. The first to ask for a token gets it.
type tagger struct {
	text   string
	tokens lex.Tokens
	// starts holds the pieces that start at each token; an empty mark takes none.
	starts []pieces
	taken  []bool
}

func (r *reader) tag(at layout.Range) pieces {
	text := r.text[at.Start:at.End]
	t := tagger{text: r.text, tokens: lex.Split(text)}
	for i := range t.tokens {
		t.tokens[i].Start += at.Start
		t.tokens[i].End += at.Start
	}
	t.starts, t.taken = make([]pieces, len(t.tokens)+1), make([]bool, len(t.tokens))

	figures := r.figuresIn(at)
	for _, f := range figures {
		if f.mark >= 0 {
			t.takeFigure(f)
		}
	}
	for i := range t.tokens {
		if n := list("same period").Len(t.tokens, i); n > 0 && r.scene.dated != (stat.Span{}) {
			t.take(i, i+n, piece{role: roleDate, date: &period.Mention{Span: r.scene.dated}})
		}
	}
	for _, date := range period.Find(text, r.asOf) {
		t.takeRange(at.Start+date.Start, at.Start+date.End, piece{role: roleDate, date: &date})
	}
	for _, f := range figures {
		if f.mark < 0 && !t.takeAttributiveYear(f) {
			t.takeFigure(f)
		}
	}
	for _, place := range r.placesIn(text) {
		place.Start, place.End = place.Start+at.Start, place.End+at.Start
		from, to := t.span(place.Start, place.End)
		if group := to == from+1 && list("groups").Has(t.tokens.Word(from)); !group && !t.insideName(from, to) {
			t.take(from, to, piece{role: rolePlace, place: &place})
		}
	}
	return settleRoles(t.words())
}

// placesIn finds places, and parts the two of "Nigeria, Africa's largest economy".
func (r *reader) placesIn(text string) []Place {
	var places []Place
	for _, p := range r.atlas(withoutGlance(text), r.scene.known) {
		const reach = 20
		name, container, joined := strings.Cut(text[p.Start:p.End], ",")
		if after := lex.Split(text[p.End:min(len(text), p.End+reach)]); !joined || after.Word(0) != "'" || !list("superlatives").In(after) {
			places = append(places, p)
			continue
		}
		for i, part := range []string{name, container} {
			for _, q := range r.atlas(part, r.scene.known) {
				offset := p.Start + i*(len(name)+1)
				q.Start, q.End = q.Start+offset, q.End+offset
				places = append(places, q)
			}
		}
	}
	return append(places, r.barePossessives(text, places)...)
}

// withoutGlance blanks the first word of "Neighbouring Japan", which would read as a forename.
func withoutGlance(text string) string {
	if first, rest, _ := strings.Cut(text, " "); list("glances").Has(strings.ToLower(first)) {
		return strings.Repeat(" ", len(text)-len(rest)) + rest
	}
	return text
}

// barePossessives finds the states and countries that transcripts write without an apostrophe: "Ohios".
func (r *reader) barePossessives(text string, named []Place) []Place {
	cut := []byte(text)
	tokens := lex.Split(text)
	for i, t := range tokens {
		inside := func(p Place) bool { return p.Start <= t.Start && t.End <= p.End }
		if t.Capitalised() && strings.HasSuffix(t.Text, "s") && list("subjects").Has(tokens.Word(i+1)) && !slices.ContainsFunc(named, inside) {
			cut[t.End-1] = ' '
		}
	}
	if string(cut) == text {
		return nil
	}
	return slices.DeleteFunc(r.atlas(string(cut), r.scene.known), func(p Place) bool {
		return p.End == len(text) || cut[p.End] == text[p.End] || !isOfType(&p, "Country") && !isOfType(&p, "State") && !isOfType(&p, "County")
	})
}

// span returns the tokens that overlap a stretch of the text.
func (t *tagger) span(start, end int) (from, to int) {
	from = sort.Search(len(t.tokens), func(i int) bool { return t.tokens[i].End > start })
	to = sort.Search(len(t.tokens), func(i int) bool { return t.tokens[i].Start >= end })
	return from, max(from, to)
}

func (t *tagger) takeRange(start, end int, p piece) bool {
	from, to := t.span(start, end)
	return t.take(from, to, p)
}

func (t *tagger) take(from, to int, p piece) bool {
	for i := from; i < to; i++ {
		if t.taken[i] {
			return false
		}
	}
	for i := from; i < to; i++ {
		t.taken[i] = true
	}
	if p.tokens = t.tokens[from:to]; from < to {
		p.start, p.end = t.tokens[from].Start, t.tokens[to-1].End
		p.text = t.text[p.start:p.end]
	}
	t.starts[from] = append(t.starts[from], p)
	return true
}

func (t *tagger) takeFigure(f *figure) {
	p := piece{role: roleFigure, figure: f, start: f.Start, end: f.End}
	if f.Start < f.End && (t.takeRange(f.PhraseStart, f.PhraseEnd, p) || t.takeRange(f.Start, f.End, p)) {
		return
	}
	if f.mark >= 0 {
		from, _ := t.span(f.Start, f.Start)
		t.take(from, from, p)
	}
}

// takeAttributiveYear takes the year of "its 2019 per capita income", which looks like a figure per head.
func (t *tagger) takeAttributiveYear(f *figure) bool {
	at, _ := t.span(f.Start, f.End)
	year, before := t.tokens.At(at), t.tokens.Word(at-1)
	return f.Stated.Unit == "per person" && isYear(year) && (before == "s" || before == "its" || before == "the") &&
		t.take(at, at+1, piece{role: roleDate, date: &period.Mention{Span: single(year.Text)}})
}

// insideName reports whether a place's name is part of a longer one: "World Bank", "US dollars".
func (t *tagger) insideName(from, to int) bool {
	for i := max(0, from-2); i <= from; i++ {
		meaning, n := list("roles").Match(t.tokens, i)
		if (role(meaning) == roleSource || role(meaning) == roleWord) && i+n >= to && n > to-from {
			return true
		}
	}
	return false
}

// words gives the remaining tokens their roles, and returns all of the pieces in order.
func (t *tagger) words() pieces {
	all := make(pieces, 0, len(t.tokens))
	free := 0
	for i := range t.tokens {
		if !t.taken[i] {
			for free = max(free, i); free < len(t.tokens) && !t.taken[free]; {
				free++
			}
			t.takeWord(i, t.tokens[:free])
		}
		all = append(all, t.starts[i]...)
	}
	return append(all, t.starts[len(t.tokens)]...)
}

func (t *tagger) takeWord(i int, free lex.Tokens) {
	if f, from, to := t.multipleAt(free, i); f != nil {
		t.take(from, to, piece{role: roleFigure, figure: f})
		return
	}
	meaning, n := list("roles").Match(free, i)
	// "Record" is filler, but not in "record-keeping".
	hyphened := t.tokens.Glued(i+n) && t.tokens.Word(i+n) == "-" || t.tokens.Glued(i) && t.tokens.Word(i-1) == "-" && t.tokens.Glued(i-1)
	if n == 0 || hyphened && t.tokens[i].IsWord() && t.tokens.Word(i) != "record" {
		meaning, n = string(t.punctuation(i)), 1
	}
	t.take(i, i+n, piece{role: role(meaning)})
}

func (t *tagger) punctuation(i int) role {
	switch token := t.tokens[i]; token.Word {
	case ",":
		return roleComma
	case ":":
		return roleColon
	case "(":
		return roleOpen
	case ")":
		return roleClose
	case "-":
		if token.Text == "—" || !t.tokens.Glued(i) || !t.tokens.Glued(i+1) || t.tokens.Word(i+1) == "-" {
			return roleComma
		}
	}
	return roleWord
}

// multipleAt reads "doubled" and "more than halved" as figures.
func (t *tagger) multipleAt(free lex.Tokens, i int) (f *figure, from, to int) {
	verb := i + list("multiple hedges").Len(free, i)
	times, n := list("multiples").Match(free, verb)
	if n == 0 {
		return nil, 0, 0
	}
	start, end := free[i].Start, free[verb+n-1].End
	stated := quantity.Parse(t.text[start:free[verb].Start] + times)
	if stated.Value == nil {
		return nil, 0, 0
	}
	// A verb rounds less than a digit does: 1.7 times is not "doubled".
	const looseness = 0.2
	stated.Unit, stated.Step = stat.UnitTimes, looseness**stated.Value
	if *stated.Value < 1 {
		stated.Low, stated.High, stated.Hedge = stated.High, stated.Low, mirrored[stated.Hedge]
	}
	m := quantity.Mention{Start: free[verb].Start, End: end, PhraseStart: start, PhraseEnd: end, Stated: stated, Multiple: true}
	return &figure{Mention: m, mark: -1, kind: stat.KindChange}, i, verb + n
}

// mirrored turns the hedge of "more than halved" into that of "less than a half".
var mirrored = map[stat.Hedge]stat.Hedge{
	stat.HedgeAbout: stat.HedgeAbout, stat.HedgeOver: stat.HedgeUnder, stat.HedgeAtLeast: stat.HedgeAtMost, stat.HedgeNearly: stat.HedgeJustOver,
}

func isYear(t lex.Token) bool {
	_, err := strconv.Atoi(t.Text)
	return err == nil && len(t.Text) == len("2006")
}
