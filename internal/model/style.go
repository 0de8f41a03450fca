package model

import (
	"embed"
	"strings"
)

// A Style says how a model is brought to mark its statistics with calls.
type Style string

// The styles.
const (
	// Tuned models write the markup unasked.
	Tuned Style = "tuned"
	// Prompted models are given instructions and examples.
	Prompted Style = "prompted"
)

// Messages asks a question so that the answer's statistics are marked with calls.
func (s Style) Messages(question string) []Message {
	if s == Prompted {
		return Instructed("answer", question)
	}
	return Plain(question)
}

// Plain asks a question with no word of the markup, as a baseline does.
func Plain(question string) []Message {
	return []Message{{RoleUser, question}}
}

// MarkUp asks for a text to be repeated with its statistics marked and no word altered.
// The caller must check that none was.
func (s Style) MarkUp(text string) []Message {
	if s == Prompted {
		return Instructed("markup", text)
	}
	return Plain("Mark up the statistics in this text:\n\n" + text) // New words need a new adapter.
}

//go:embed prompts/*.txt
var prompts embed.FS

// Instructed puts a question after the conversation in prompts/<name>.txt, in which a line such as
// "## user" opens each turn.
func Instructed(name, question string) []Message {
	file, err := prompts.ReadFile("prompts/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	var messages []Message
	for _, turn := range strings.Split("\n"+string(file), "\n## ")[1:] {
		role, content, _ := strings.Cut(turn, "\n")
		messages = append(messages, Message{strings.TrimSpace(role), strings.TrimSpace(content)})
	}
	return append(messages, Plain(question)...)
}
