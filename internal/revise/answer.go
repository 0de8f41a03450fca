package revise

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rigor/internal/markup"
	"rigor/internal/quantity"
	"rigor/internal/statement"
	"rigor/stat"
)

// A spot is a claim of a model's answer, with the text round its phrase.
type spot struct {
	stat.Claim
	before, after string
	tables        []stat.Table
}

// forReader is what replaces a phrase of a model's answer, or "" where it stands. No guess is left
// asserted that the data, or a person, did not bear out.
func forReader(s spot) string {
	switch {
	case s.Verdict == stat.Verified, s.Stance == stat.StanceDenied, s.Decision != nil && s.Decision.Verdict == stat.Verified:
		return ""
	case s.Verdict == stat.Contradicted && s.Suggestion != "":
		return s.Suggestion
	case namesLeader(s.Claim) && s.Verdict == stat.Contradicted:
		return cmp.Or(s.leader(), "another place")
	case s.Table > 0 && s.Evidence == nil && s.Origin != stat.FromFinder && len(s.tables[s.Table-1].Rows) > 0:
		return inline(s.tables[s.Table-1].Answer)
	case s.Kind != stat.KindLevel && !strings.ContainsAny(s.Phrase.Text, "0123456789"):
		return s.cased(s.worded())
	case standsIn(s.Claim):
		return s.emphasised(dated(s.Claim))
	}
	return s.cased(s.unconfirmed())
}

// ForModel is the value that a model should go on from in place of its guess, or "" where the guess
// may stay, as it may when nothing was learnt.
func ForModel(c stat.Claim) string {
	switch {
	case c.Revision == nil, c.Reason == stat.ReasonSourceError, c.Reason == stat.ReasonBudget:
		return ""
	case c.Table > 0 && c.Kind == stat.KindRank && c.Verdict == stat.Contradicted:
		return c.Revision.Text
	case c.Table > 0 && c.Stated.Value == nil, namesLeader(c):
		return "" // The rows that follow the call say it.
	case c.Official == "", c.Reason == stat.ReasonAmbiguous, c.Reason == stat.ReasonNotComparable && c.Stated.Value != nil:
		return markup.Unknown
	case c.Verdict == stat.Contradicted, ofItsDate(c):
		return c.Official
	}
	return c.Official + " (as of " + periodOf(*c.Evidence) + ")"
}

// namesLeader reports whether a claim is a call that was answered with the name of a ranking's first place.
func namesLeader(c stat.Claim) bool {
	return c.Kind == stat.KindRank && c.Table > 0 && c.Origin != stat.FromFinder
}

func (s spot) leader() string {
	if rows := s.tables[s.Table-1].Rows; len(rows) > 0 && rows[0].Place != s.Subject.DCID {
		return rows[0].PlaceName
	}
	return ""
}

// inline puts a wide lookup's rows into a sentence.
func inline(answer stat.Answer) string {
	heading, rows, _ := strings.Cut(markup.Table(answer), "\n")
	return strings.NewReplacer("\n(", " (", "\n", "; ").Replace(rows) + " (" + heading + ")"
}

// standsIn reports whether the official figure answers the sentence as it is written, given its date.
func standsIn(c stat.Claim) bool {
	if c.Kind != stat.KindLevel || c.Official == "" {
		return false
	}
	unread := c.Reason == stat.ReasonNotComparable && c.Stated.Value == nil && (c.Query.Date == "" || ofItsDate(c))
	return unread || c.Reason == stat.ReasonClose || c.Reason == stat.ReasonStaleData || c.Verdict == stat.Contradicted
}

func ofItsDate(c stat.Claim) bool {
	return c.Query.Date != "" && stat.ParseSpan(c.Query.Date).Contains(c.Evidence.Date)
}

func dated(c stat.Claim) string {
	if c.Query.Date == "" {
		return c.Official + " (as of " + periodOf(*c.Evidence) + ")"
	}
	return c.Official + " (" + periodOf(*c.Evidence) + ")"
}

func periodOf(e stat.Evidence) string { return e.PeriodOf(stat.Point{Date: e.Date}) }

var (
	ordinalPrefix = regexp.MustCompile(`^\pL+(?:st|nd|rd|th)[ -]`)
	comparative   = regexp.MustCompile(`^(?:more|less|\pL+er)$`)
)

// worded turns or doubts a claim made in words: "largest", "higher", "has fallen", "doubled".
func (s spot) worded() string {
	phrase := s.Phrase.Text
	if !namesLeader(s.Claim) {
		phrase = strings.ToLower(phrase)
	}
	switch {
	case s.Verdict != stat.Contradicted:
		return "possibly " + phrase + " (" + s.lack() + ")"
	case s.Kind == stat.KindRank && s.Official == "1st":
		return ordinalPrefix.ReplaceAllString(phrase, "")
	case s.Kind == stat.KindRank:
		return s.Official + " " + ordinalPrefix.ReplaceAllString(phrase, "")
	case statement.Opposite(phrase) != "":
		return statement.Opposite(phrase)
	case s.Stated.Value == nil && comparative.MatchString(phrase):
		return "no " + phrase
	case s.Stated.Value == nil && hasAuxiliary(s.before):
		return "not " + phrase
	case s.Stated.Value == nil:
		return "never " + phrase
	case s.Kind == stat.KindComparison:
		return "not " + phrase + " (" + s.lack() + ")"
	}
	return "changed (" + s.lack() + ")"
}

func hasAuxiliary(before string) bool {
	return slices.ContainsFunc(lastWords(before, 2), func(word string) bool {
		return slices.Contains([]string{"is", "are", "was", "were", "has", "have", "had"}, word)
	})
}

func lastWords(text string, n int) []string {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, "*", "")))
	return words[max(0, len(words)-n):]
}

// unconfirmed puts words that assert no figure where the figure stood, and keeps a verb round it.
func (s spot) unconfirmed() string {
	var lead, trail string
	if figures := quantity.Scan(s.Phrase.Text); s.Kind != stat.KindLevel && len(figures) > 0 {
		lead, trail = s.Phrase.Text[:figures[0].PhraseStart], s.Phrase.Text[figures[0].PhraseEnd:]
	}
	lack := " (" + s.lack() + ")"
	next := nextWord.FindString(strings.TrimLeft(trail+s.after, "*"))
	var words string
	switch previous := strings.Join(lastWords(s.before+lead, 1), ""); {
	case previous == "a":
		words = "still unconfirmed" + lack
	case previous == "an", previous == "the", previous == "its":
		words = "unconfirmed" + lack
	case s.Kind != stat.KindLevel, quantity.StatedUnit(s.Stated).Dimension == quantity.Money:
		words = "an unconfirmed amount" + lack
	case next == " of" && s.Stated.Unit == "%":
		words = "an unconfirmed share" + lack
	case next == " of":
		words = "an unconfirmed amount" + lack
	case s.Stated.Unit == "" && next != "" && !notCounted.MatchString(next):
		words = "an unconfirmed number" + lack + " of"
	default:
		words = "an unconfirmed figure" + lack
	}
	if lead+trail == "" {
		return s.emphasised(words)
	}
	return lead + words + trail
}

var (
	nextWord = regexp.MustCompile(`^ \p{Ll}+`)
	// notCounted matches the words after a number that are not what it counts.
	notCounted = regexp.MustCompile(`^ (?:an?|and|or|but|as|at|by|for|from|in|on|to|per|with|the|this|that|last|today|now|` +
		`while|which|when|since|before|after|during|according|compared|against|versus|respectively|each|is|was|are|were|so|then|lived?)$`)
)

// lack says what the data has in a guess's place. A lookup that failed is never put as "no figure".
func (s spot) lack() string {
	switch {
	case s.Reason == stat.ReasonBudget:
		return "not looked up"
	case s.Reason == stat.ReasonSourceError:
		return "the lookup failed"
	case s.Official == "" && s.Reason == stat.ReasonAmbiguous:
		return "it could not be matched to an official one"
	case s.Official == "":
		return "no official figure was found"
	case s.Kind == stat.KindChange:
		return "the official " + cmp.Or(s.Evidence.Derivation, "change") + " is " + s.Official
	case s.Reason == stat.ReasonNotComparable:
		return "the nearest official figure, “" + s.Evidence.VariableName + "” for " + periodOf(*s.Evidence) + ", is " + s.Official
	}
	return "the nearest official figure is " + s.Official + ", for " + periodOf(*s.Evidence)
}

// emphasised keeps the Markdown asterisks that lay between a figure and its hedge or unit.
func (s spot) emphasised(words string) string {
	if stars := strings.Count(s.Phrase.Text, "*"); stars > 0 && strings.HasPrefix(s.after, "*") {
		return strings.Repeat("*", stars) + words
	} else if strings.HasSuffix(s.before, "*") {
		return words + strings.Repeat("*", stars)
	}
	return words
}

// cased gives words a capital where they open a sentence.
func (s spot) cased(words string) string {
	before := strings.TrimRight(s.before, " *")
	if before != "" && !strings.ContainsAny(before[len(before)-1:], ".!?\n") || strings.HasSuffix(before, "U.S.") {
		return words
	}
	at := len(words) - len(strings.TrimLeft(words, "*"))
	first, size := utf8.DecodeRuneInString(words[at:])
	return words[:at] + string(unicode.ToUpper(first)) + words[at+size:]
}
