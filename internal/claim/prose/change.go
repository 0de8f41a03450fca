package prose

import (
	"cmp"
	"strconv"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// mover returns the verb of movement that leads to the figure, if one does.
func (s *statement) mover() piece {
	head := s.head.only(func(p piece) bool {
		return !p.is(roleFiller, roleDate) && !p.says("at", "of", "by", "rate", "pace", "annual", "average")
	})
	if last := head.last(); last.isMove() {
		return last
	}
	return piece{}
}

func (s *statement) isChange() bool {
	direction := s.Stated.Direction
	return s.kind == stat.KindChange || direction == stat.DirectionRise || direction == stat.DirectionFall ||
		s.mover().isMove() && !list("positions").Starts(s.phrase.tokens, 0) ||
		s.Multiple && s.words().any(piece.isMove)
}

// directed returns the figure with the sign that a verb or a comparative gives it.
func (s *statement) directed(fall bool) stat.Stated {
	stated := s.Stated
	switch {
	case stated.Value == nil, stated.Unit == stat.UnitTimes:
	case s.Multiple:
		stated.Unit = stat.UnitTimes
	case stated.Direction == "" && *stated.Value >= 0:
		cue := "rose by "
		if fall {
			cue = "fell by "
		}
		if signed := quantity.Parse(cue + s.phrase.text); signed.Value != nil {
			signed.Of = stated.Of
			return signed
		}
	}
	return stated
}

func (s *sentence) readChange(now *said) string {
	now.Stated = now.directed(now.mover().role == roleFall)
	if cue := s.text[now.CueStart:max(now.CueStart, now.PhraseStart)]; now.kind == "" && now.mark < 0 && now.CueEnd == now.PhraseEnd &&
		!strings.ContainsAny(cue, "\n,") && len(strings.Fields(cue)) <= 2 {
		now.Phrase.Start = now.CueStart // So that a rise can be rewritten as a fall.
	}
	if now.Multiple && now.mover().role == roleFall {
		return whyDifference
	}
	return s.readMovement(now, now.head, now.tail)
}

// readMovement reads a change whose sign is settled.
func (s *sentence) readMovement(now *said, head, tail pieces) string {
	now.Kind = stat.KindChange
	yearly := join(head, tail).mentions("yearly") || strings.HasSuffix(now.phrase.text, "year") ||
		now.mover().isMove() && now.lead().says("at", "of")
	outsideCue := func(p piece) bool {
		cue := now.CueStart <= p.start && p.end <= now.CueEnd && p.start < p.end && !p.isVerb()
		return !cue && !p.in("change words")
	}
	whyPlace := s.readPlace(now, now.words())
	whyName := s.readMeasure(now, head.only(outsideCue), tail.only(outsideCue))
	now.Plain = now.Plain && now.Own.Place
	whyDate := s.readStretch(now)
	onePeriod := now.Span.Single() || now.Span == stat.Span{}

	growth, _ := literal(now.Measure).meaning("growth series")
	growth, replaces := strings.CutPrefix(growth, "real ")
	ratio := now.Stated.Unit == "%" || now.Stated.Unit == stat.UnitTimes
	switch {
	case now.Multiple && strings.HasSuffix(now.phrase.text, "times") && now.tail.at(0).isDate() && now.mover().role != roleRise:
		return WhyDescribes // "Raised rates three times since June".
	case now.words().mentions("other periods"), yearly && !onePeriod:
		return whyAverage
	case growth == "" || !ratio:
	case onePeriod && now.isPercentage() && (replaces || now.Span == stat.Span{} && (yearly || !now.past && now.hasOwnVerb())):
		if now.Measure, now.AsRate = growth, true; whyDate == WhyNoDate && !now.past && (yearly || !now.words().any(isPerfect)) {
			whyDate = ""
		}
	case growth == "inflation":
		now.Measure, now.Growth = growth, growth
	case replaces || onePeriod:
		now.Growth = growth
	}
	return cmp.Or(whyName, whyDate, whyPlace)
}

func isPerfect(p piece) bool { return p.says("has", "have") }

// readStretch finds the period, or the two ends, of a change.
func (s *sentence) readStretch(now *said) string {
	t := timingOf(now.words())
	now.Basis, now.Own.Date = t.basis, t.at != stat.Span{} || t.base != stat.Span{}
	if t.back != nil && !t.backIsBase && t.at == (stat.Span{}) {
		from := s.countedFrom(now)
		if !from.Single() {
			return WhyNoDate
		}
		t.at, t.back = t.back.After(from), nil
	}
	end := t.at
	if end == (stat.Span{}) && !t.now && (t.base == stat.Span{} || s.before != nil || len(now.credit) > 0) {
		end = s.surrounding(now)
	}
	if end == (stat.Span{}) && t.base.Single() {
		end = s.laterDate(now)
	}
	if t.base == (stat.Span{}) && t.back == nil && !now.Own.Date {
		t.base = s.baseElsewhere(now)
	}
	now.when, now.Span = end, end
	switch {
	case t.clash:
		return whyDates
	case end.From != end.To:
	case t.base == stat.Span{} && t.back == nil && now.countsFromEvent():
		now.Basis, now.Span = "", stat.Span{}
		return whyDifference
	case t.back != nil && end.Single():
		now.Span.From = t.back.After(end).From
	case t.base.Single():
		now.Span.From = t.base.From
	case t.back != nil:
		now.Basis = stat.BasisTwelveMonth
	}
	if now.Span.From == "" {
		return WhyNoDate
	}
	if now.Span.To != "" && now.Span.From > now.Span.To {
		return whyDates
	}
	if len(now.Span.From) >= len("2006") && now.Span.To != "" {
		if year, _ := strconv.Atoi(now.Span.From[:4]); strconv.Itoa(year+1)+now.Span.From[4:] == now.Span.To {
			if now.Span.From = now.Span.To; stat.GrainOf(now.Span.To) != stat.Yearly {
				now.Basis = stat.BasisTwelveMonth
			}
		}
	}
	if now.Span.To > strconv.Itoa(s.asOf.Year())+"-99" {
		now.Stance = stat.StanceForecast
	}
	return ""
}

// countsFromEvent reports whether a change has a start that is no date: "since the war", "compared with before".
func (s *statement) countsFromEvent() bool {
	return join(s.remarks, s.later[:min(len(s.later), 2)]).any(func(p piece) bool { return p.role == roleVersus || p.says("since") })
}

// baseElsewhere returns the start that another statement gives a change: "from 40 million in 2010".
func (s *sentence) baseElsewhere(now *said) stat.Span {
	if s.before != nil && s.before.Kind == stat.KindChange && !s.before.Span.Single() && s.before.Span.From != "" {
		return single(s.before.Span.From)
	}
	for _, other := range s.statements {
		if at := timingOf(other.tail).at; other != now.statement && other.startsFrom() && at.Single() {
			return at
		}
	}
	return stat.Span{}
}
