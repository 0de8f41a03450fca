package lex

import (
	"strings"
	"testing"
)

func TestSplitFoldsWordsAndKeepsNumbersWhole(t *testing.T) {
	var words []string
	for _, token := range Split("Côte d’Ivoire: 1,200.5 t of CO2, 2019–20.") {
		words = append(words, token.Word)
	}
	if got, want := strings.Join(words, " "), "cote d ' ivoire : 1,200.5 t of co2 , 2019 - 20 ."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheLongestPhraseMatches(t *testing.T) {
	list := ParseLexicon("# Bounds.\n[bounds]\nshort: up, to\nlong: up to and including, up to").List("bounds")
	tokens := Split("Up to 2019")
	if meaning, length := list.Match(tokens, 0); meaning != "long" || length != 2 {
		t.Errorf("Match = %q, %d", meaning, length)
	}
	if meaning, length := list.Before(tokens, 2); meaning != "long" || length != 2 {
		t.Errorf("Before = %q, %d", meaning, length)
	}
	if !list.Has("up") || list.Has("including") || list.Starts(tokens, 2) || list.Starts(tokens, 9) {
		t.Error("a word that is not listed matched, or a listed one did not")
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("São Tomé, 1.5 \xff km²")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, token := range Split(text) {
			if strings.TrimSpace(text[end:token.Start]) != "" || token.Text != text[token.Start:token.End] {
				t.Fatalf("%+v loses text", token)
			}
			end = token.End
		}
	})
}
