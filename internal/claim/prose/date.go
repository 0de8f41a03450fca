package prose

import (
	"slices"
	"strconv"
	"strings"

	"rigor/internal/period"
	"rigor/stat"
)

func isDated(p piece) bool { return p.isDate() && p.date.Span != stat.Span{} }

func isNow(p piece) bool { return p.isDate() && p.date.Anchor == period.Now }

// A timing holds a statement's dates, by the part that each plays.
type timing struct {
	// at is when the figure holds, and base what it is compared with or counted from.
	at, base stat.Span
	// back is a base such as "a year earlier", which needs the other date first.
	back *period.Mention
	// backIsBase tells "up from the previous year" from "grew 5% the previous year".
	backIsBase bool
	basis      stat.Basis
	now        bool
	// clash is set where two different dates play one part.
	clash bool
}

func timingOf(words pieces) timing {
	var t timing
	for i, p := range words {
		if !p.isDate() {
			continue
		}
		if p.date.Basis != "" {
			t.basis = p.date.Basis
		}
		span, slot := p.date.Span, &t.at
		contrasted := words[:i].lastIndex(func(p piece) bool { return p.role == roleVersus || p.says("than") }) > words[:i].lastIndex(piece.isDate)
		switch {
		case isNow(p):
			t.now = true
			continue
		case span == stat.Span{}:
			continue
		case p.date.Anchor == period.OtherDate:
			t.back, t.backIsBase = p.date, contrasted || !slices.Contains([]string{"", "in", "during", "for"}, p.date.Preposition)
			continue
		case span.From != "" && span.To == "", contrasted, p.date.Preposition == "from" && span.Single() && !words[:i].has(roleSource):
			span, slot = stat.Span{From: span.From, To: span.From}, &t.base
		}
		t.clash = t.clash || *slot != stat.Span{} && *slot != span
		*slot = span
	}
	return t
}

// readDate dates a level, a rank or a comparison.
func (s *sentence) readDate(now *said) string {
	t := timingOf(now.words())
	starts := now.startsFrom()
	around := s.surrounding(now)
	t.at = s.reachedBy(now, t.at)
	now.Basis, now.when, now.Own.Now = t.basis, t.at, t.now && t.at == stat.Span{}
	if t.back != nil && t.at == (stat.Span{}) || t.back != nil && starts && !now.tail.any(isAbsolute) {
		from := firstSpan(t.at, s.countedFrom(now))
		if from == (stat.Span{}) {
			return WhyNoDate
		}
		now.Span, now.when, now.Own.Date = t.back.After(from), from, true
		return ""
	}
	if now.Own.Date = t.at != (stat.Span{}); !now.Own.Date && !t.now {
		if now.when = around; around.Single() && now.words().mentions("whole year") {
			now.when = single(yearOf(around))
		}
	}
	now.Span = now.when
	switch stretch := now.when.From != now.when.To; {
	case t.clash:
		return whyDates
	case starts && stretch:
		now.Span = single(now.when.From)
	case starts && t.base != stat.Span{}:
		now.Span = t.base
	case starts && now.lead().says("from") && !now.tail.any(isDated) && !t.now, starts && !now.Own.Date && !t.now:
		now.Span = stat.Span{}
		if base := timingOf(s.all).base; base.Single() {
			now.Span = base
			return ""
		}
		return WhyNoDate
	case stretch && now.lead().says("to"):
		now.Span = single(now.when.To)
	case !now.Own.Date && !t.now && s.repeats(now):
		return WhyNoDate
	}
	if now.Span.From > strconv.Itoa(s.asOf.Year())+"-99" {
		now.Stance = stat.StanceForecast
	}
	vague := now.words().says("then") || now.credit.any(isDated) || timingOf(now.remarks).at.Single() ||
		t.base.Single() && !now.lead().says("to")
	if now.Span == (stat.Span{}) && !t.now && (now.past || vague) {
		now.Caveats = append(now.Caveats, stat.CaveatPast)
	}
	return ""
}

// reachedBy counts the "by December" that follows "in April 2020" from that month, not from the text's date.
func (s *sentence) reachedBy(now *said, at stat.Span) stat.Span {
	own, from := now.words().only(isDated).at(0), s.lastDate()
	monthly := func(span stat.Span) bool { return span.Single() && stat.GrainOf(span.From) == stat.Monthly }
	if !monthly(at) || !monthly(from) || own.date.Preposition != "by" || len(own.tokens) != 2 || at.From[4:] <= from.From[4:] {
		return at
	}
	return single(yearOf(from) + at.From[4:])
}

// lastDate is that of the statement before, else of the sentence before.
func (s *sentence) lastDate() stat.Span {
	if s.before != nil {
		return s.before.when
	}
	return s.scene.dated
}

func yearOf(span stat.Span) string {
	year, _, _ := strings.Cut(span.From, "-")
	return year
}

// dateIsDoubtful reports whether a statement may be of another time than the one that it was given from elsewhere.
func (s *sentence) dateIsDoubtful(now *said) bool {
	last, around := s.before, s.lastDate()
	finer := around.Single() && stat.GrainOf(around.From) != stat.Yearly
	words := now.words()
	switch own := words.at(words.index(isDated)).date; {
	case now.Span == stat.Span{}:
		return false
	case !now.Own.Date && now.credit.any(isDated): // A report's figures are older than the report.
		return !now.credit.anyIn("datasets")
	case s.scene.listed, around == stat.Span{}:
		return false
	case now.Own.Date: // "By December", after a month of some earlier year.
		return own != nil && own.Anchor == period.AsOf && stat.GrainOf(own.Span.From) != stat.Yearly &&
			yearOf(now.Span) != yearOf(around) && (finer || own.Preposition == "by")
	case words.mentions("whole year"):
		return false
	case join(now.links, words).mentions("moving on"), now.remarks.at(0).says("after", "before", "when"):
		return true
	case last != nil: // A date that opens the sentence holds for all of it.
		return finer && !s.all.solid().at(0).isDate() && last.Measure != now.Measure
	}
	last = s.scene.last
	return last == nil || finer || last.Measure == now.Measure && samePlace(last.Place, now.Place) && last.Kind == now.Kind
}

// countedFrom returns the date that "that year" or "a year earlier" counts from.
func (s *sentence) countedFrom(now *said) stat.Span {
	if s.before != nil || now.startsFrom() {
		if span := s.surrounding(now); span != (stat.Span{}) {
			return span
		}
	}
	if s.before != nil && !s.before.past || now.startsFrom() {
		return stat.Span{}
	}
	return s.scene.lastDated
}

func isAbsolute(p piece) bool { return isDated(p) && p.date.Anchor != period.OtherDate }

func single(date string) stat.Span { return stat.Span{From: date, To: date} }

func firstSpan(spans ...stat.Span) stat.Span {
	if i := slices.IndexFunc(spans, func(s stat.Span) bool { return s != stat.Span{} }); i >= 0 {
		return spans[i]
	}
	return stat.Span{}
}

// repeats reports whether a level has the measure, place and unit of the one before, so that only a
// date of its own could tell the two apart.
func (s *sentence) repeats(now *said) bool {
	b := s.before
	asserted := func(x *said) bool { return x.Kind == stat.KindLevel && x.Stance != stat.StanceDenied }
	return b != nil && asserted(b) && asserted(now) && !b.startsFrom() && b.past == now.past &&
		b.Measure == now.Measure && samePlace(b.Place, now.Place) && b.Stated.Unit == now.Stated.Unit
}

// surrounding returns the date that holds for a statement that has none of its own.
func (s *sentence) surrounding(now *said) stat.Span {
	present := now.hasOwnVerb() && !now.past && !now.future
	if dates := now.credit.only(isDated); len(dates) == 1 && dates[0].date.Span.Single() &&
		(now.credit.anyIn("datasets") || dates[0].start == s.all.solid().at(0).start) {
		return dates[0].date.Span
	}
	if b := s.before; b != nil && b.when != (stat.Span{}) && (!present || !b.past) {
		if !b.startsFrom() || !b.tail.any(isDated) || !b.when.Single() {
			return b.when
		}
	}
	if span := s.laterDate(now); span != (stat.Span{}) {
		return span
	}
	if dates := s.all.only(isDated); now.aside && len(dates) == 1 && !present {
		return dates[0].date.Span
	}
	if span := timingOf(now.earlier).at; span.Single() && now.past {
		return span
	}
	if s.before == nil && now.past && s.scene.dated.Single() && len(now.remarks) == 0 && !s.all.any(isDated) {
		return s.scene.dated
	}
	if s.before == nil && !now.hasOwnVerb() && now.kind == "" && s.scene.last != nil && !s.scene.listed {
		return s.scene.dated
	}
	if !s.scene.listed && !now.past || s.before != nil && s.before.startsFrom() {
		return stat.Span{}
	}
	return s.scene.caption().span
}

func (s *statement) hasOwnVerb() bool {
	return s.words().any(isVerbWord)
}

// laterDate returns a date that closes a list, and so holds for all of it: "5% and inflation 7% in 2020".
func (s *sentence) laterDate(now *said) stat.Span {
	for _, next := range s.statements[slices.Index(s.statements, now.statement)+1:] {
		t := timingOf(next.tail)
		moves := next.lead().says("to") || now.lead().says("to") && next.startsFrom() && !t.at.Single()
		switch {
		case next.aside:
		case !moves && (next.startsFrom() || next.links.has(roleBreak, roleVersus, roleAside) || next.head.any(piece.isDate)), t.now:
			return stat.Span{}
		case !moves && t.at != stat.Span{} && !next.words().named() && !next.words().located():
			return stat.Span{} // Only its date tells it from this one.
		case t.at != stat.Span{}:
			if moves || now.past || !next.hasOwnVerb() || next.credit.any(isDated) {
				return t.at
			}
			return stat.Span{}
		}
	}
	return stat.Span{}
}
