package prose

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"rigor/index/varsearch/meaning"
	"rigor/internal/lex"
	"rigor/internal/period"
)

//go:embed words.txt
var wordsFile string

var lexicon = sync.OnceValue(func() lex.Lexicon { return lex.ParseLexicon(wordsFile) })

func list(name string) lex.Phrases { return lexicon().List(name) }

// A role is the part that a piece plays in its sentence. Those of words are given in words.txt.
type role string

const (
	roleWord     role = "word"
	roleFigure   role = "figure"
	roleDate     role = "date"
	rolePlace    role = "place"
	roleThePlace role = "the place"
	roleIt       role = "it"
	roleThere    role = "there"
	rolePrep     role = "prep"
	roleFiller   role = "filler"
	roleNot      role = "not"
	roleFuture   role = "future"

	roleBe    role = "be"
	roleHave  role = "have"
	roleLive  role = "live"
	roleShare role = "share"
	roleRise  role = "rise"
	roleFall  role = "fall"
	roleMoved role = "moved"
	roleVerb  role = "verb"

	roleSay       role = "say"
	roleSource    role = "source"
	roleAccording role = "according"

	roleComma  role = "comma"
	roleColon  role = "colon"
	roleAnd    role = "and"
	roleOr     role = "or"
	roleWith   role = "with"
	roleBreak  role = "break"
	roleVersus role = "versus"
	roleAside  role = "aside"
	rolePart   role = "part"
	roleAmong  role = "among"

	roleOpen  role = "open"
	roleClose role = "close"
)

// A piece is a word, a fixed phrase, a figure, a date or a place.
type piece struct {
	role role
	// start and end are byte offsets in the whole text.
	start, end int
	text       string
	tokens     lex.Tokens

	// figure is also set on a number that turned out to be part of a measure's name.
	figure *figure
	date   *period.Mention
	place  *Place
	// possessive is set on "Kenya's" and "its".
	possessive bool
	// nested is set inside brackets that belong to a measure's name.
	nested bool
}

func (p piece) is(roles ...role) bool { return slices.Contains(roles, p.role) }

func (p piece) word() string { return p.tokens.Word(0) }

// says reports whether the piece is one of these single words.
func (p piece) says(words ...string) bool {
	return len(p.tokens) == 1 && slices.Contains(words, p.word())
}

// meaning looks the whole piece up in a list.
func (p piece) meaning(name string) (string, bool) {
	meaning, n := list(name).Match(p.tokens, 0)
	return meaning, n > 0 && n == len(p.tokens)
}

func (p piece) in(name string) bool {
	_, listed := p.meaning(name)
	return listed
}

func (p piece) isVerb() bool {
	return !p.nested && p.is(roleBe, roleHave, roleLive, roleShare, roleRise, roleFall, roleMoved, roleVerb)
}

// isVerbWord leaves out a colon that does the work of a verb.
func isVerbWord(p piece) bool { return p.isVerb() && p.tokens.At(0).IsWord() }

func (p piece) isMove() bool { return p.is(roleRise, roleFall, roleMoved) }

func (p piece) isLink() bool {
	return !p.nested && p.is(roleComma, roleColon, roleAnd, roleOr, roleWith, roleBreak, roleVersus, roleAside, rolePart, roleAccording)
}

func (p piece) isFigure() bool { return p.role == roleFigure }

func (p piece) isDate() bool { return p.role == roleDate }

func (p piece) isPlace() bool { return p.role == rolePlace }

// locates reports whether the piece names a place or stands for one.
func (p piece) locates() bool { return p.is(rolePlace, roleThePlace, roleIt) }

// names reports whether the piece says something of what is measured.
func (p piece) names() bool {
	switch p.role {
	case roleWord:
		return p.tokens.At(0).IsWord() || p.figure != nil || p.word() == "%"
	case roleVerb:
		return !p.says("do", "does", "did", "can") && !p.in("denials")
	default:
		return p.isNationals()
	}
}

// isNationals reports whether the piece names a place's people: "Kenyans".
func (p piece) isNationals() bool {
	return p.isPlace() && p.place.Demonym && strings.HasSuffix(p.text, "s") && !strings.HasSuffix(p.text, "ss")
}

func (p piece) isGroup() bool { return p.role == roleWord && p.in("groups") }

func (p piece) isDegree() bool { return p.in("superlatives") || p.in("comparatives") }

func (p piece) isDeterminer() bool { return p.says("a", "an", "the") }

func (p piece) isPast() bool {
	return p.isVerb() && (list("past").Starts(p.tokens, 0) || strings.HasSuffix(p.word(), "ed"))
}

// literal makes a piece of words that the text does not have.
func literal(words string) piece { return piece{role: roleWord, text: words, tokens: lex.Split(words)} }

type pieces []piece

// at returns the zero piece beyond either end.
func (ps pieces) at(i int) piece {
	if i < 0 || i >= len(ps) {
		return piece{}
	}
	return ps[i]
}

func (ps pieces) last() piece { return ps.at(len(ps) - 1) }

func (ps pieces) index(test func(piece) bool) int { return slices.IndexFunc(ps, test) }

func (ps pieces) lastIndex(test func(piece) bool) int {
	for i, p := range slices.Backward(ps) {
		if test(p) {
			return i
		}
	}
	return -1
}

func (ps pieces) any(test func(piece) bool) bool { return ps.index(test) >= 0 }

func (ps pieces) find(roles ...role) int {
	return ps.index(func(p piece) bool { return p.is(roles...) })
}

func (ps pieces) has(roles ...role) bool { return ps.find(roles...) >= 0 }

func (ps pieces) says(words ...string) bool {
	return ps.any(func(p piece) bool { return p.says(words...) })
}

func (ps pieces) anyIn(name string) bool { return ps.any(func(p piece) bool { return p.in(name) }) }

func (ps pieces) named() bool { return ps.any(piece.names) }

func (ps pieces) located() bool { return ps.any(piece.locates) }

func (ps pieces) hasVerb() bool { return ps.any(piece.isVerb) }

func (ps pieces) without(roles ...role) pieces {
	return ps.only(func(p piece) bool { return !p.is(roles...) })
}

func (ps pieces) only(test func(piece) bool) pieces {
	var kept pieces
	for _, p := range ps {
		if test(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// solid leaves out the filler.
func (ps pieces) solid() pieces { return ps.without(roleFiller) }

// namesOnly reports whether some pieces name a thing, and all that do are in the lists.
func (ps pieces) namesOnly(lists ...string) bool {
	return ps.any(piece.names) && !ps.any(func(p piece) bool {
		return p.names() && !p.isPlace() && !slices.ContainsFunc(lists, p.in)
	})
}

// hasProperName reports whether a word after the first is a name that is no known place.
func (ps pieces) hasProperName() bool {
	return ps[min(1, len(ps)):].any(func(p piece) bool {
		titled := p.tokens.At(0).Capitalised() && !p.tokens[0].Upper()
		return titled && p.role == roleWord && !p.nested && !p.isGroup() && !meaning.Vocabulary()[p.word()]
	})
}

// tokens joins the pieces' tokens, so that a phrase can be matched across them.
func (ps pieces) tokens() lex.Tokens {
	tokens := make(lex.Tokens, 0, 2*len(ps))
	for _, p := range ps {
		tokens = append(tokens, p.tokens...)
	}
	return tokens
}

// phraseReach is the most pieces that a listed phrase can span.
const phraseReach = 4

func (ps pieces) startsWith(name string) bool {
	return list(name).Starts(ps[:min(len(ps), phraseReach)].tokens(), 0)
}

func (ps pieces) endsWith(name string) bool {
	tokens := ps[max(0, len(ps)-phraseReach):].tokens()
	return list(name).Precedes(tokens, len(tokens))
}

func (ps pieces) mentions(name string) bool { return list(name).In(ps.tokens()) }

func join(parts ...pieces) pieces { return slices.Concat(parts...) }
