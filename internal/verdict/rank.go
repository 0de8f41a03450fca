package verdict

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"rigor/stat"
	"rigor/templates"
)

const (
	// leastCovered is the share of the places that must have a figure for a rank to be verified.
	leastCovered = 0.75
	// Lists differ in the territories that they count, which shifts a rank by up to this share of it.
	listsDiffer = 0.15
	// rivalsShown is how many of the places at the head of a ranking are cited.
	rivalsShown = 5
)

// A league is one period's figures, in the order of the ranking claimed.
type league struct {
	rows []stat.Evidence
	// subject is the index of the place that the claim is about.
	subject int
	// sign is 1 where the highest comes first, and -1 where the lowest does.
	sign float64
	// absent holds another period's figure for each place that lacks one for this; unknown counts those with none.
	absent  []float64
	unknown int
}

// judgeRank judges the subject's stated rank among the places.
func (c Case) judgeRank(subject stat.Ref, places []stat.Ref) stat.Judgement {
	span := stat.ParseSpan(c.Query.Date)
	if span == (stat.Span{}) {
		span.To = strconv.Itoa(c.AsOf.Year())
	} else if !span.Single() {
		return stat.Judged(stat.ReasonAmbiguous, "A rank can be checked for one period, but not over a stretch of time.")
	}
	if !slices.ContainsFunc(places, func(p stat.Ref) bool { return p.DCID == subject.DCID }) {
		return stat.Judged(stat.ReasonAmbiguous, subject.Name+" is not known to be among the places ranked.")
	}
	l := c.leagueOf(span, subject, len(places))
	if l.subject >= 0 && l.subject+1 != int(*c.Stated.Value) {
		l = l.withoutTerritories()
	}
	if l.subject < 0 {
		return c.lacking("a figure for " + subject.Name + " in a period that the other places share")
	}
	own := l.rows[l.subject]
	reason, clause := c.settleRank(l)
	if c.Found.Err != nil {
		reason, clause = stat.ReasonSourceError, ", but a lookup failed, so the claim is not settled"+c.failure()
	}
	rank := humanize.Ordinal(l.subject + 1)
	j := stat.Judged(reason, fmt.Sprintf("%s is the %s among the %d places with a figure for %s, %s%s.",
		subjectOf(&stat.Series{Variable: stat.Ref{DCID: own.Variable, Name: own.VariableName}, Place: subject}),
		strings.TrimPrefix(rank+" "+string(l.end()), "1st "), len(l.rows), stat.DateWords(own.Date), Credit(own.Facet), clause))
	j.Official = rank
	j.Evidence = new(own)
	j.Evidence.Value, j.Evidence.Unit, j.Evidence.UnitLabel, j.Evidence.ScalingFactor = float64(l.subject+1), stat.UnitRank, "", ""
	j.Evidence.Derivation = fmt.Sprintf("rank among %d places, %s first", len(l.rows), l.end())
	j.Evidence.Inputs = l.rows[max(0, l.subject+2-rivalsShown):min(len(l.rows), max(rivalsShown, l.subject+2))]
	return j
}

// territories are listed among countries or states by the sources, but seldom by writers.
var territories = strings.Fields(`geoId/11 geoId/72 country/ABW country/AIA country/ASM country/BMU country/CUW country/CYM
	country/FRO country/GIB country/GLP country/GRL country/GUF country/GUM country/HKG country/IMN country/MAC country/MAF
	country/MNP country/MSR country/MTQ country/MYT country/NCL country/PRI country/PYF country/REU country/SXM country/TCA
	country/VGB country/VIR`)

func (l league) withoutTerritories() league {
	subject := l.rows[l.subject].Place
	l.rows = slices.DeleteFunc(l.rows, func(e stat.Evidence) bool { return e.Place != subject && slices.Contains(territories, e.Place) })
	l.subject = slices.IndexFunc(l.rows, func(e stat.Evidence) bool { return e.Place == subject })
	return l
}

func (l league) end() stat.Order {
	if l.sign < 0 {
		return stat.Lowest
	}
	return stat.Highest
}

func (c Case) leagueOf(span stat.Span, subject stat.Ref, places int) league {
	l := league{rows: templates.CrossSection(c.Found.Series, span), sign: 1}
	if c.Query.Order == stat.Lowest {
		l.sign = -1
		slices.Reverse(l.rows)
	}
	l.subject = slices.IndexFunc(l.rows, func(e stat.Evidence) bool { return e.Place == subject.DCID })
	if l.subject < 0 {
		return l
	}
	seen := map[string]bool{}
	for _, e := range l.rows {
		seen[e.Place] = true
	}
	own := l.rows[l.subject]
	for _, s := range c.Found.Series {
		if !seen[s.Place.DCID] && len(s.Points) > 0 && s.Facet.Unit == own.Unit {
			if seen[s.Place.DCID] = true; slices.Contains(territories, s.Place.DCID) {
				continue
			}
			nearest := slices.MinFunc(s.Points, func(a, b stat.Point) int {
				return int(math.Abs(start(a.Date)-start(own.Date)) - math.Abs(start(b.Date)-start(own.Date)))
			})
			l.absent = append(l.absent, nearest.Value)
		}
	}
	l.unknown = max(0, places-len(seen))
	return l
}

// reach returns the best and the worst rank that the subject could hold if its value moved by play.
func (l league) reach(play float64) (best, worst int) {
	own := l.rows[l.subject].Value
	best, worst = 1, 1
	for i, e := range l.rows {
		ahead := (e.Value - own) * l.sign
		if ahead > play {
			best++
		}
		if ahead >= -play && i != l.subject {
			worst++
		}
	}
	for _, value := range l.absent {
		if (value-own)*l.sign >= -play {
			worst++
		}
	}
	return best, worst
}

func (c Case) settleRank(l league) (stat.Reason, string) {
	stated, own := int(*c.Stated.Value), l.rows[l.subject]
	size := math.Abs(own.Value)
	revised, moved := max(size*own.Margin/2, own.MarginFloor), c.movedSince(own)
	holds := func(play float64) bool {
		best, worst := l.reach(play)
		return best == stated && worst == stated
	}
	within := func(play float64) bool {
		best, worst := l.reach(play)
		// Places with no figure at all are taken to be spread like the rest.
		worst += l.unknown * worst / len(l.rows)
		shift := int(listsDiffer * float64(stated))
		return best-shift <= stated && stated <= worst+shift
	}
	covered := float64(len(l.rows)+len(l.absent)) >= leastCovered*float64(len(l.rows)+len(l.absent)+l.unknown)
	best, _ := l.reach(0)
	near := max(revised, size*c.Tolerances.Close)
	switch {
	case !covered && (stated >= best || within(near)):
		return stat.ReasonNoData, ", but too many places lack one for the rank to be settled"
	case holds(revised + moved):
		return stat.ReasonAgrees, "; the stated rank agrees"
	case holds(revised):
		return stat.ReasonStaleData, clauseStaleMatch
	case stated == l.subject+1:
		return stat.ReasonClose, "; that matches, but a near tie or a place with no figure for that period could change it"
	case within(near):
		return stat.ReasonClose, "; the stated rank is off, but too near to call wrong"
	case within(near + 2*moved):
		return stat.ReasonStaleData, clauseStaleDiffer
	}
	return stat.ReasonDiffers, "; the stated rank differs, and " + stat.WithArticle(l.rows[0].PlaceName) + " comes first"
}

// movedSince is how far a figure is likely to have moved against its rivals by the time of an undated claim.
func (c Case) movedSince(own stat.Evidence) float64 {
	if c.Query.Date != "" {
		return 0
	}
	for _, f := range c.facets() {
		if point, ok := f.at(own.Date); ok && f.Place.DCID == own.Place {
			moved := paceOf(f).likely * c.yearsSince(row{facet: f, Point: point})
			if f.inPoints() {
				return moved
			}
			return moved * math.Abs(own.Value)
		}
	}
	return 0
}
