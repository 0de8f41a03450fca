package prose

import (
	"slices"

	"rigor/internal/claim/layout"
	"rigor/stat"
)

// remembered is how many places are kept to settle namesakes and "the state".
const remembered = 8

// A scene is what earlier text has set for the next figure. It forgets whatever has become doubtful.
type scene struct {
	// known holds the places named last, the newest last.
	known []stat.Place
	// recent holds the places of the last clause that named any.
	recent []*Place
	// about is the place that a figure with no other belongs to, and subject the one that "it" is.
	about, subject *Place
	// former is the place that the section was about before this one. Unless it is nil, the text may go back to it.
	former *Place
	// dated is the date of the sentence before, and last its final statement. lastDated is the last date that any had.
	dated, lastDated stat.Span
	last             *said
	// oneMeasure says that all of that sentence's figures measure the same thing.
	oneMeasure bool

	// captions are the headings and lead-ins in force, the innermost last.
	captions []caption
	// listed is set in a list or a table.
	listed bool
}

// A caption is a heading, or a line that leads into a list or a table.
type caption struct {
	label
	// level orders captions: headings, then a lead-in, then list items by their indentation.
	level int
}

const leadInLevel = 10

// A label is what a heading, or a table's header, says of the figures under it.
type label struct {
	words  pieces
	places []*Place
	span   stat.Span
	basis  stat.Basis
}

func labelOf(ps pieces) label {
	l := label{places: placesIn(ps)}
	for _, c := range chunksOf(ps) {
		l.words = join(l.words, c.links.only(func(p piece) bool { return len(l.words) > 0 && p.is(roleComma, roleAnd) }), c.body)
	}
	l.words = l.words.only(func(p piece) bool { return !p.isFigure() && !p.in("caption words") && p.role != roleThere })
	if dates := ps.only(func(p piece) bool { return p.isDate() && p.date.Span != stat.Span{} }); len(dates) == 1 {
		l.span, l.basis = dates[0].date.Span, dates[0].date.Basis
	}
	return l
}

// over lays an inner label over an outer one.
func (l label) over(outer label) label {
	if len(l.places) == 0 {
		l.places = outer.places
	}
	if l.span == (stat.Span{}) {
		l.span, l.basis = outer.span, outer.basis
	}
	if !leansOnCaption(l.words) {
		outer.words = outer.words.only(narrowsCaption)
	}
	l.words = join(outer.words, l.words)
	return l
}

// leansOnCaption reports whether some words need their caption to name the measure: "Women", "Total".
func leansOnCaption(words pieces) bool {
	return !words.named() || words.namesOnly("groups", "stand-ins", "units")
}

// narrowsCaption picks the words of a caption that hold even where the words under it name their own measure.
func narrowsCaption(p piece) bool {
	return p.isGroup() || p.in("localities") && !p.says("area", "region")
}

func (s *scene) caption() label {
	var l label
	for _, c := range s.captions {
		l = c.over(l)
	}
	return l
}

func (s *scene) enter(b layout.Block) {
	level := leadInLevel
	switch s.listed = b.Kind == layout.Item || b.Kind == layout.Row; {
	case b.Kind == layout.Heading:
		level = b.Level
		s.forget()
	case s.listed:
		level += 1 + b.Level
	}
	s.captions = slices.DeleteFunc(s.captions, func(c caption) bool { return c.level >= level })
	l := s.caption()
	if len(l.places) == 1 && (s.about == nil && len(s.recent) == 0 || s.listed) {
		s.about, s.subject = l.places[0], l.places[0]
	}
	if s.listed || b.Kind == layout.Heading {
		s.dated, s.former = stat.Span{}, nil
	}
	if b.Kind != layout.Item {
		s.last = nil
	}
}

// leave makes a caption of a block, or of its last sentence, where that leads into what follows.
func (s *scene) leave(b layout.Block, last pieces) {
	leadsIn := last.last().says(":") || !last.any(piece.isFigure) && b.Kind == layout.Item
	switch {
	case b.Kind == layout.Heading:
		s.captions = append(s.captions, caption{labelOf(last), b.Level})
	case leadsIn && b.Kind == layout.Item:
		s.captions = append(s.captions, caption{labelOf(last), leadInLevel + 1 + b.Level})
	case leadsIn:
		s.captions = append(s.captions, caption{labelOf(last), leadInLevel})
	}
}

func (s *scene) forget() {
	s.recent, s.about, s.subject, s.last, s.dated = nil, nil, nil, nil, stat.Span{}
}

// turnTo records that the text has gone from one place to another of the same kind.
func (s *scene) turnTo(before *Place) {
	if now := s.about; now != nil && before != nil && !samePlace(now, before) {
		if s.former = nil; len(now.Place.Types) > 0 && isOfType(before, now.Place.Types[0]) {
			s.former = before
		}
	}
}

// note moves the scene on past a clause that has no figure of its own.
func (s *scene) note(clause pieces) {
	places := placesIn(clause)
	opener := clause.without(roleFiller, roleDate, roleComma, roleBreak).at(0)
	switch {
	case opener.says("that", "this"): // A remark on the sentence before.
	case len(places) > 0:
		// A place that is named in passing, as in "exports to China fell", does not become the setting.
		at := clause.index(piece.isPlace)
		lead := clause[:at].solid().last()
		sets := !clause[:at].hasVerb() && !lead.says("to", "from", "with") || lead.says("in", "about", "on", "for")
		stays := samePlace(s.about, places[0])
		s.recent, s.about, s.subject = places, nil, nil
		if len(places) == 1 && (sets || stays) {
			s.about = places[0]
		}
		joined := clause[:max(0, clause.index(piece.isVerb))].has(roleAnd)
		if opener.isPlace() && !opener.possessive && !opener.place.Demonym && !joined {
			s.subject = opener.place
		}
	case opener.is(roleIt, roleThePlace):
	default:
		s.subject = nil
		if !clause.has(roleThePlace, roleIt, roleThere) && !clause.any(namesMeasure) {
			s.about = nil
		}
	}
	if narrows(clause) {
		s.about = nil
	}
}

func namesMeasure(p piece) bool { return p.in("subjects") }

// narrows reports whether a clause turns to some group, sample, body or spot within a place.
func narrows(clause pieces) bool {
	return clause.any(func(p piece) bool {
		return p.isGroup() || p.role == roleWord && (p.in("localities") || p.in("samples"))
	})
}

func (s *scene) remember(ps pieces) {
	for _, p := range placesIn(ps) {
		if p.Place.DCID != "" {
			s.known = append(slices.DeleteFunc(s.known, func(k stat.Place) bool { return k.DCID == p.Place.DCID }), p.Place)
		}
	}
	s.known = s.known[max(0, len(s.known)-remembered):]
}

// placesIn returns the different places that the pieces name.
func placesIn(ps pieces) []*Place {
	var places []*Place
	for _, p := range ps {
		if p.isPlace() {
			places = withPlace(places, p.place)
		}
	}
	return places
}

func withPlace(places []*Place, p *Place) []*Place {
	if slices.ContainsFunc(places, func(q *Place) bool { return samePlace(p, q) }) {
		return places
	}
	return append(places, p)
}

func contains(outer, inner *Place) bool {
	return slices.Contains(inner.Place.Parents, outer.Place.DCID)
}

func samePlace(a, b *Place) bool {
	return a == b || a != nil && b != nil && a.Place.DCID == b.Place.DCID && a.Explanation == b.Explanation
}

// typeNamed returns the type of place in "the county" or "states", or "".
func typeNamed(p piece) string {
	for _, token := range p.tokens {
		if placeType, ok := list("place types").Meaning(token.Word); ok {
			return placeType
		}
	}
	return ""
}

func isOfType(p *Place, placeType string) bool {
	return p != nil && slices.Contains(p.Place.Types, placeType)
}
