package prose

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// readRank reads "Texas is the second most populous state" and "the country with the highest X is Chad".
func (s *sentence) readRank(now *said) string {
	now.Kind, now.Order = stat.KindRank, now.order
	head, tail := now.head, now.tail
	if join(now.remarks, head, tail, now.later).mentions("exceptions") {
		return whyPart // "The largest after California".
	}
	var within piece
	if head.last().possessive && head.last().role != roleIt {
		within, head = head.last(), head[:len(head)-1]
	}
	if verb := tail.lastIndex(piece.isVerb); verb >= 0 {
		if !tail[verb].is(roleBe) || !tail[verb:].any(piece.isPlace) {
			return whyNoMeasure
		}
		head, tail = join(head, tail[verb+1:]), tail[:verb]
	}
	if at := tail.lastIndex(piece.locates); at >= 0 && within.role == "" {
		within, tail = tail[at], slices.Delete(slices.Clone(tail), at, at+1)
	}
	words := join(head, tail)
	for _, p := range words {
		if p.role == roleWord || p.role == roleThePlace && words.has(roleWith) {
			now.ChildType = cmp.Or(now.ChildType, typeNamed(p))
		}
	}
	plain := func(p piece) bool { return typeNamed(p) == "" && !p.in("rank words") }
	whyPlace := s.readPlace(now, words.only(func(p piece) bool {
		return p.role != roleThePlace || typeNamed(p) != now.ChildType || !words.any(piece.isPlace)
	}))
	named := withQuality(tail.only(plain))
	if !named.named() && !head.only(plain).named() && now.ChildType != "" {
		if now.ChildType != "City" {
			return whyNoMeasure // The largest state is so by area or by people.
		}
		named = pieces{literal("population")}
	}
	whyName := s.readMeasure(now, join(head.only(plain), named), nil)
	why := cmp.Or(whyName, s.readDate(now), whyPlace)
	now.Plain = false
	if why != "" {
		return why
	}
	return s.readField(now, within)
}

// readField finds the places that the subject is ranked among.
func (s *sentence) readField(now *said, within piece) string {
	typed := now.ChildType != "" || now.tail.says("economy")
	if now.ChildType == "" && len(now.Place.Place.Types) > 0 {
		now.ChildType = now.Place.Place.Types[0]
	}
	switch {
	case within.isPlace():
		now.Other = within.place
	case within.role == roleThePlace:
		now.Other = s.thePlace(within, now.Place)
	case typed && now.ChildType == "State":
		now.Other = s.enclosing(now.Place, "Country")
	case typed && now.ChildType == "Country" && len(placesIn(s.all)) <= 1 && !slices.ContainsFunc(s.scene.known, isRegion):
		if world := s.atlas("the world", nil); len(world) == 1 {
			now.Other = &world[0]
		}
	}
	if now.Other == nil || now.Place.Reason != "" || !isOfType(now.Place, now.ChildType) || samePlace(now.Other, now.Place) {
		return WhyNoPlace
	}
	// A state that is "the fifth largest economy in the world" is set against countries.
	if now.ChildType != "Country" && !strings.ContainsAny(now.Other.Place.DCID, "/") {
		return WhyPlaces
	}
	return ""
}

func isRegion(p stat.Place) bool {
	return p.DCID != "Earth" && !strings.HasPrefix(p.DCID, "country/") && !strings.HasPrefix(p.DCID, "geoId/")
}

// withQuality replaces an adjective such as "populous" by the measure that it ranks by.
func withQuality(ps pieces) pieces {
	at := ps.index(piece.names)
	if at < 0 {
		return ps
	}
	name, n := list("qualities").Match(ps[at:].tokens(), 0)
	if n == 0 {
		return ps
	}
	return join(pieces{literal(name)}, ps[min(len(ps), at+n):])
}

// isRelative reports whether a number says how far one thing stands from another: "5% higher than", "twice that of".
func (s *statement) isRelative() bool {
	return s.kind == "" && (s.Multiple && s.tail.located() && !s.words().any(piece.isMove) ||
		s.tail.solid().at(0).in("comparatives") && s.tail.says("than"))
}

// readComparison reads "Kenya has more people than Uganda", with or without a figure.
func (s *sentence) readComparison(now *said) string {
	now.Kind, now.Order = stat.KindComparison, now.order
	tail := now.tail
	if now.kind == "" {
		now.Order = stat.Highest
		if at := tail.index(func(p piece) bool { return p.role != roleFiller }); tail.at(at).in("comparatives") {
			order, _ := tail[at].meaning("comparatives")
			now.Order, tail = stat.Order(order), tail[at+1:]
		}
		if now.Stated = now.directed(now.Order == stat.Lowest); now.Multiple && now.Order == stat.Lowest {
			return whyDifference
		}
	}
	than := tail.index(func(p piece) bool { return p.says("than", "as", "that") })
	named, rival := tail[:max(0, than)], tail[than+1:]
	if !rival.has(rolePlace, roleThePlace) && rival.any(isDated) && !rival.has(roleFuture) && now.kind == "" {
		return s.readMovement(now, now.head, join(named, rival.without(roleIt, roleBe)))
	}
	own := join(now.head, named)
	whyPlace := s.readPlace(now, own)
	// Words after "than" may repeat the measure, and otherwise make the search decline.
	extra := rival.only(func(p piece) bool {
		return p.role == roleWord && !p.in("stand-ins") && !p.says("those", "size") && !own.any(func(q piece) bool { return q.word() == p.word() })
	})
	whyName := s.readMeasure(now, join(now.head, withQuality(named), extra), nil)
	now.Plain = false
	if why := cmp.Or(whyName, s.readDate(now), whyPlace); why != "" {
		return why
	}
	switch rivals := rival.only(piece.locates); {
	case len(rivals) != 1 || len(extra.only(piece.isGroup)) > 0 || rival.any(isDated) && now.head.any(isDated):
		return whyDifference
	case rivals[0].isPlace():
		now.Other = rivals[0].place
	case rivals[0].role == roleThePlace:
		now.Other = s.thePlace(rivals[0], now.Place)
	}
	if now.Other == nil || samePlace(now.Other, now.Place) {
		return whyDifference
	}
	if base := timingOf(now.words()).base; base.Single() && rival.any(isDated) {
		now.Span, now.Caveats = base, nil // "Higher than France's in 2019" dates both.
	}
	return ""
}
