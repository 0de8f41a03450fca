package markup

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// show writes a call as <question|value>, followed by its flags.
func show(pieces []Piece) string {
	var b strings.Builder
	for _, p := range pieces {
		if p.Call == nil {
			b.WriteString(p.Text)
			continue
		}
		fmt.Fprintf(&b, "<%s|%s>", p.Call.Question, p.Text)
		if p.Call.Follows {
			b.WriteString("follows")
		}
		if p.Call.Cut {
			b.WriteString("cut")
		}
	}
	return b.String()
}

var cases = []struct{ name, in, want string }{
	{"real form", `It has [__DC__("people in Peru?") --> "34 million"] people.`, "It has <people in Peru?|34 million> people."},
	{"short form", `[DC("q") --> "5%"]`, "<q|5%>"},
	{"bold marker", `[**DC**("q") --> "5%"]`, "<q|5%>"},
	{"escaped for Markdown", `\[\_\_DC\_\_("q") --> "5%"\]`, "<q|5%>"},
	{"in bold", "\n\n**[__DC__(\"q\") --> \"61 years\"]**.", "\n\n**<q|61 years>**."},
	{"dollar for bracket", `is $__DC__("q") --> "$7,909"] a year`, "is <q|$7,909> a year"},
	{"dollar before bracket", `is $[__DC__("q") --> "7,909"]`, "is $<q|7,909>"},
	{"no opening bracket", `is DC("q") --> "9"] now`, "is <q|9> now"},
	{"in parentheses", `(about [__DC__("GDP (PPP) under $1.90") --> "3 (2021)"])`, "(about <GDP (PPP) under $1.90|3 (2021)>)"},
	{"curly quotes", `[DC(“q”) --> “5%”]`, "<q|5%>"},
	{"nested quotes", `[DC("who is "poor" ("officially") in Côte d'Ivoire") --> "about "4" million"]`, `<who is "poor" ("officially") in Côte d'Ivoire|about "4" million>`},
	{"single quotes", `[DC('q') --> '5']`, "<q|5>"},
	{"no quotes", `[DC(q) --> 5%] up`, "<q|5%> up"},
	{"tight arrow", `[__DC__("q")-->"-5"]`, "<q|-5>"},
	{"loose arrow", "[ __DC__ ( \"q\" )\n  -> \"5\" ]", "<q|5>"},
	{"typeset arrows", `[DC("a") → "1"] [DC("b") —> "2"] [DC("c") --&gt; "3"]`, "<a|1> <b|2> <c|3>"},
	{"no closing bracket", `[DC("a") --> "1" and [DC("b") --> "2"].`, "<a|1> and <b|2>."},
	{"no closing bracket at the end", `[DC("a") --> "1"`, "<a|1>"},
	{"no closing quote", `[DC("a") --> "1] more`, "<a|1> more"},
	{"no closing parenthesis", `[DC("a" --> "1"] more`, "<a|1> more"},
	{"empty value", `a [DC("q") --> ""] b`, "a <q|> b"},
	{"placeholder", `a [__DC__("q") --> "stat"] b`, "a <q|> b"},
	{"no value", `a [__DC__("q")] b`, "a <q|> b"},
	{"no value or bracket", "a [__DC__(\"q\") b.\nc", "a <q|> b.\nc"},
	{"value first", `12% || [ DC(“q”) ] of it`, "12%<q|>follows of it"},
	{"empty table cell", `|a|| [DC("q") --> "1"] |`, "|a|| <q|1> |"},
	{"cut in the opener", `has [__D`, "has <|>cut"},
	{"cut in the question", `has [__DC__("what is`, "has <what is|>cut"},
	{"cut in the arrow", `has [__DC__("q") --`, "has <q|>cut"},
	{"cut in the value", `has [__DC__("q") --> "39 mil`, "has <q|39 mil>cut"},
	{"library output", `[__DC__#1(62.1 yr [1]* || 61.8 years)], [__DC__#2(53%)]`, "61.8 years, 53%"},
	{"rows that the model made up", "[DC(\"q\")] [__ROWS__ GDP\nPeru: 5] So", "<q|>  So"},
	{"cut in such rows", "a [__ROWS__ GDP\nPeru: 5", "a "},
	{"prose", `Washington DC (the capital), [DC (a city)], CDC("x"), [1], $5, a_b || c [`, `Washington DC (the capital), [DC (a city)], CDC("x"), [1], $5, a_b || c [`},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		if got := show(Parse(c.in)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func stream(t *testing.T, chunks ...string) string {
	var p Parser
	var pieces []Piece
	for _, chunk := range chunks {
		pieces = append(pieces, p.Feed(chunk)...)
	}
	pieces = append(pieces, p.Flush()...)
	for _, piece := range pieces {
		if utf8.ValidString(strings.Join(chunks, "")) && !utf8.ValidString(piece.Text) {
			t.Errorf("piece %q splits a character", piece.Text)
		}
	}
	return show(pieces)
}

func TestProseAndCallsAreNotHeldBack(t *testing.T) {
	var p Parser
	if got := show(p.Feed(`Peru has [__DC__("q") --> "34`)); got != "Peru has " {
		t.Errorf("got %q", got)
	}
	if got := show(p.Feed(` million"]`)); got != "<q|34 million>" {
		t.Errorf("got %q", got)
	}
}

func TestNoCutLeavesMarkup(t *testing.T) {
	const answer = `Peru has [__DC__("people in Peru") --> "34 million"] people.`
	for cut := range len(answer) {
		for _, piece := range Parse(answer[:cut]) {
			if strings.ContainsAny(piece.Text, `_(">`) {
				t.Errorf("cut at %d leaves %q", cut, piece.Text)
			}
		}
	}
}

func FuzzAnySplitGivesTheSamePieces(f *testing.F) {
	for _, c := range cases {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), 400)]
		want := show(Parse(text))
		var bytes []string
		for i := range len(text) {
			if got := stream(t, text[:i], text[i:]); got != want {
				t.Fatalf("split at %d: got %q, want %q", i, got, want)
			}
			bytes = append(bytes, text[i:i+1])
		}
		if got := stream(t, bytes...); got != want {
			t.Fatalf("a byte at a time: got %q, want %q", got, want)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat(`Peru has [__DC__("people in Peru") --> "34 million"] people, most of them in towns. `, 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Parse(text)
	}
}
