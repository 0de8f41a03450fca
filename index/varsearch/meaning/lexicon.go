package meaning

import (
	"embed"
	"fmt"
	"hash/crc32"
	"iter"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

//go:embed lexicon/*.txt
var lexiconFiles embed.FS

// A lexicon is the general English and statistical vocabulary under lexicon/.
type lexicon struct {
	forms map[string][]string
	// words holds every word of a wording or a class, and concepts every meaning that a wording has.
	words, concepts    map[string]bool
	phrases, compounds *trie
	senses             map[string]*Sense
}

// A Sense is what the lexicon knows of a term, whichever words expressed it.
type Sense struct {
	Weight Weight
	// Rivals numbers the set of terms that exclude each other, such as the sexes. It is 0 for none.
	Rivals int
	// Who marks a trait of people that binds even when only the DCID spells it.
	Who bool
	// Thing marks something counted that is not people.
	Thing bool
	// universe marks whom a survey covers.
	universe bool
	// Condition marks an illness that is reported as a share of people.
	Condition bool
	// Verb marks what a negation passes over.
	Verb bool
	// Quantity marks what is measured rather than counted.
	Quantity bool
	// UsualBase marks what a rate is divided by when its name does not say.
	UsualBase bool
	// Pointed marks a light word that is meant where little else is said: "people in need".
	Pointed bool
	// Implies lists terms that add nothing to this one, and Resembles those that are close to it.
	Implies, Resembles []string
	// allows lists terms that a variable may add when a question has this one, but not the reverse.
	allows []string
}

// A Weight says how much it matters that only one side has a term.
type Weight int

// The weights.
const (
	Plain Weight = iota
	Light
	Decisive
)

var wordingFiles = []string{"grammar", "people", "economy", "health"}

var plainSense = &Sense{}

var theLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		forms: map[string][]string{}, words: map[string]bool{}, concepts: map[string]bool{},
		phrases: &trie{}, compounds: &trie{}, senses: map[string]*Sense{},
	}
	for form, words := range rules("forms", "=") {
		for _, word := range words {
			l.forms[word] = strings.Fields(form)
		}
	}
	for _, file := range wordingFiles {
		l.addWordings(file, l.phrases)
	}
	l.addWordings("compounds", l.compounds)
	for _, key := range termMarks {
		l.concepts[key] = true
	}
	for key := range namedAges {
		l.concepts[key] = true
	}
	l.addClasses()
	l.addRelations()
	return l
})

// LexiconID changes with the lexicon, so that indexes of its terms can be told apart.
var LexiconID = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	files, _ := lexiconFiles.ReadDir("lexicon")
	for _, file := range files {
		sum.Write([]byte(lexiconFile(file.Name())))
	}
	return fmt.Sprintf("%08x", sum.Sum32())
})

// Vocabulary holds the lexicon's own words, for a speller. Treat it as read-only.
func Vocabulary() map[string]bool { return theLexicon().words }

func lexiconFile(name string) string {
	text, err := lexiconFiles.ReadFile("lexicon/" + name)
	if err != nil {
		panic(err) // The files are embedded.
	}
	return string(text)
}

// rules yields the two sides of each line of a lexicon file that holds the sign.
// An indented line continues the one before it.
func rules(file, sign string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(strings.ReplaceAll(lexiconFile(file+".txt"), "\n  ", " ")) {
			left, right, found := strings.Cut(line, sign+" ")
			if found && !strings.HasPrefix(line, "#") && !yield(strings.TrimSpace(left), strings.Split(strings.TrimSpace(right), ", ")) {
				return
			}
		}
	}
}

func (l *lexicon) addWordings(file string, into *trie) {
	for left, wordings := range rules(file, "=") {
		keys := strings.Fields(left)
		for _, key := range keys {
			l.concepts[key] = true
		}
		for _, wording := range wordings {
			words := strings.Fields(wording)
			into.add(words, keys)
			for _, word := range words {
				l.words[word] = true
			}
		}
	}
}

func (l *lexicon) addClasses() {
	line := 0
	for class, words := range rules("classes", "=") {
		line++
		for _, word := range words {
			if class == "light" || class == "pointed" {
				l.concepts[word] = true
			}
			switch sense := l.edit(word); class {
			case "who", "rivals":
				sense.Weight, sense.Rivals, sense.Who = Decisive, line, class == "who"
			case "decisive":
				sense.Weight = Decisive
			case "light", "pointed":
				sense.Weight, sense.Pointed = Light, class == "pointed"
			case "thing":
				sense.Thing = true
			case "universe":
				sense.universe = true
			case "condition":
				sense.Condition = true
			case "verb":
				sense.Verb = true
			case "quantity":
				sense.Quantity = true
			case "usualbase":
				sense.UsualBase = true
			}
		}
	}
}

func (l *lexicon) addRelations() {
	for sense, other := range l.related(">") {
		sense.Implies = append(sense.Implies, l.key(other))
	}
	for sense, other := range l.related("+") {
		sense.allows = append(sense.allows, l.key(other))
	}
	for word, alike := range rules("relations", "~") {
		for _, other := range alike {
			a, b := l.edit(word), l.edit(other)
			a.Resembles, b.Resembles = append(a.Resembles, l.key(other)), append(b.Resembles, l.key(word))
		}
	}
}

// related yields each meaning on the left of the sign with each word on its right.
func (l *lexicon) related(sign string) iter.Seq2[*Sense, string] {
	return func(yield func(*Sense, string) bool) {
		for left, others := range rules("relations", sign) {
			for word := range strings.SplitSeq(left, ", ") {
				for _, other := range others {
					if !yield(l.edit(word), other) {
						return
					}
				}
			}
		}
	}
}

func (l *lexicon) edit(word string) *Sense {
	key := l.key(word)
	if l.senses[key] == nil {
		l.senses[key] = &Sense{}
	}
	return l.senses[key]
}

func (l *lexicon) sense(key string) *Sense {
	if sense := l.senses[key]; sense != nil {
		return sense
	}
	return plainSense
}

// key is the term for a word that no wording covers.
func (l *lexicon) key(word string) string {
	if l.concepts[word] || isDigit(word, 0) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	if stem := env.Current(); l.sense(stem).Weight != Light {
		return stem
	}
	return env.Current() + "+" // "Contain" is light; "container" is not.
}

var inflections = [][2]string{
	{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"hes", "h"}, {"oes", "o"}, {"ies", "y"}, {"ied", "y"}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
	{"tted", "t"}, {"tting", "t"}, {"pped", "p"}, {"urring", "ur"}, {"urred", "ur"},
}

// bases lists the lexicon's words that a word may be: itself first, then without its ending.
// A stemmer would go too far here: it takes "product" for "production" and "internal" for "international".
func (l *lexicon) bases(word string) []string {
	var bases []string
	if l.words[word] || l.concepts[word] {
		bases = append(bases, word)
	}
	plural := strings.HasSuffix(word, "s")
	if l.concepts[word] && !plural {
		return bases
	}
	for _, change := range inflections {
		if root, found := strings.CutSuffix(word, change[0]); found && len(root)+len(change[1]) >= 3 {
			if base := root + change[1]; (l.words[base] || l.concepts[base]) && (plural || !l.isFiller(base)) {
				return append(bases, base)
			}
		}
	}
	return bases
}

// isFiller reports whether the word means nothing, which says nothing of its kin: "want", but "wanted births".
func (l *lexicon) isFiller(word string) bool {
	node := l.phrases.next[word]
	return node != nil && node.ends && len(node.keys) == 0
}
