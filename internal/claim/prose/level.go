package prose

import (
	"cmp"
	"math"
	"slices"

	"rigor/stat"
)

var moveCaveats = map[role]stat.Caveat{roleRise: stat.CaveatRose, roleFall: stat.CaveatFell}

func (s *sentence) readLevel(now *said) string {
	head, tail := now.levelWords()
	whyPlace := s.readPlace(now, join(head, tail))
	whyName := s.readMeasure(now, head, tail)
	whyDate := s.readDate(now)
	// "Emissions (kt) were 75,000" gives the unit as a table's header would.
	if unit, _ := unitOf(head.only(func(p piece) bool { return p.nested || p.says("(", ")") })); needsConverting(unit) {
		now.Stated = withUnit(now.Stated, now.phrase.text, unit)
	}
	if now.isCount() && !now.name.all().namesOnly("people") {
		now.Caveats = append(now.Caveats, stat.CaveatPart)
	}
	if move, ok := moveCaveats[now.head.only(piece.isVerb).last().role]; ok && now.lead().says("to") {
		now.Caveats = append(now.Caveats, move)
	}
	if now.fitsNamesake() {
		now.Caveats = append(now.Caveats, stat.CaveatPlace)
	}
	switch words := now.words(); {
	case now.head.mentions("peaks"), now.isPercentage() && (words.only(piece.isDate).mentions("part of a year") || words.says("ended", "finished")):
		now.Caveats = append(now.Caveats, stat.CaveatPeak)
	case now.head.any(piece.isMove), now.head.says("hit", "hits", "reached", "reaches"):
		now.Caveats = append(now.Caveats, stat.CaveatMoment)
	}
	if now.isDifference() {
		return whyDifference
	}
	return cmp.Or(whyName, whyDate, whyPlace)
}

// fitsNamesake reports whether a number of people is that of another place of the same name: New York's 8 million.
func (s *said) fitsNamesake() bool {
	const within = 0.15
	value := s.Stated.Value
	return s.Place != nil && value != nil && s.isCount() && s.name.all().namesOnly("people") &&
		slices.ContainsFunc(s.Place.Namesakes, func(p stat.Place) bool { return math.Abs(float64(p.Population)-*value) < within**value })
}

// isDifference tells "5% more" and "5 points above" from "5% below the poverty line".
func (s *statement) isDifference() bool {
	next := s.tail.only(func(p piece) bool { return p.role != roleFiller && !p.says("points", "point") }).at(0)
	if next.says("below", "above", "older", "younger") {
		return s.head.named()
	}
	return s.Multiple || next.in("comparatives") || s.lead().says("than") || s.lead().says("by") && !s.head.has(roleLive)
}

// levelWords returns the head and tail of a level, without the words that only relate it to something else.
func (s *statement) levelWords() (head, tail pieces) {
	head, tail = withoutSetting(s.head), s.tail
	noun := measureOf(nil, tail).noun
	kind := head.at(len(head) - 2)
	switch verb := tail.at(len(noun)); {
	// "Peru's 33 million people are mostly urban".
	case head.last().possessive && !head.named() && noun.namesOnly("people") && verb.isVerb() && !verb.in("participles"):
		return join(head, pieces{{role: roleHave}}), noun
	// "The nation of 55 million has".
	case head.last().says("of") && typeNamed(kind) != "" && kind.is(roleWord, roleThePlace) && s.isCount():
		named := head.only(func(p piece) bool { return p.isPlace() && !p.place.Demonym && p.place.Reason == "" })
		if kind.role = roleThePlace; len(named) == 0 {
			named = pieces{kind}
		}
		return join(named, pieces{{role: roleHave}, literal("population")}), noun
	}
	return head, tail
}

// withoutSetting drops the words that set a level beside others, or in history.
func withoutSetting(head pieces) pieces {
	// "Well above the state figure of".
	if at := head.index(piece.names); head.at(at).in("comparatives") && !head[:at].located() && head[at:].located() {
		return head[at+1:]
	}
	// "Has one of the highest rates in the world, at".
	if at := head.find(roleAmong); at >= 0 && head[:at].located() {
		return join(head[:at], head[at:].only(func(p piece) bool { return !p.locates() && !p.isDegree() }))
	}
	// "At independence in 1960 Nigeria had".
	if at := head.index(isDated); at > 0 && head[0].says("at", "during") && head.at(at+1).locates() && !narrows(head[:at]) {
		return head[at:]
	}
	return head
}
