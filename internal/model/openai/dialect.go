package openai

import (
	"cmp"
	"maps"
	"slices"

	"rigor/internal/model"
)

// A dialect is what a kind of server takes. Some refuse any field that they do not know, so the
// zero value, used for Gemini and for unknown servers, is the subset that all of them take.
type dialect struct {
	model.Capabilities
	// limitField names the token limit, where that is not "max_tokens".
	limitField string
	// prefillFields make the server continue a final assistant message.
	prefillFields map[string]any
	// echoesPrefill says that the reply may open by repeating the prefill.
	echoesPrefill bool
}

// dialects is keyed by a hosted service's host, or by the owner that a server's model list names.
var dialects = map[string]dialect{
	"api.openai.com":                    {Capabilities: model.Capabilities{LogProbs: true}, limitField: "max_completion_tokens"},
	"generativelanguage.googleapis.com": {},
	"library":                           {Capabilities: model.Capabilities{LogProbs: true}}, // Ollama
	"llamacpp": {
		Capabilities:  model.Capabilities{Prefill: true, Bias: true, LogProbs: true},
		prefillFields: map[string]any{"chat_template_kwargs": map[string]bool{"enable_thinking": false}, "timings_per_token": true},
		echoesPrefill: true,
	},
	"vllm": {
		Capabilities:  model.Capabilities{Prefill: true, LogProbs: true},
		prefillFields: map[string]any{"continue_final_message": true, "add_generation_prompt": false},
	},
}

// optionalFields are those that a reply can do without. Reasoning models refuse both.
var optionalFields = []string{"temperature", "logprobs"}

// body writes a request in the target's dialect.
func (t *target) body(req model.Request) map[string]any {
	body := map[string]any{"model": t.name, "stream": true, "temperature": req.Temperature}
	messages := slices.Clone(req.Messages)
	if req.Prefill != "" {
		messages = append(messages, model.Message{Role: model.RoleAssistant, Content: req.Prefill})
		maps.Copy(body, t.prefillFields)
	}
	for i := range messages {
		messages[i].Content = model.Inert(messages[i].Content)
	}
	body["messages"] = messages
	if req.MaxTokens > 0 {
		body[cmp.Or(t.limitField, "max_tokens")] = req.MaxTokens
	}
	if t.LogProbs {
		body["logprobs"] = true
	}
	if len(req.Bias) > 0 {
		var pairs [][2]any // Only in this form does llama.cpp read "12" as text and not as a token's id.
		for _, text := range slices.Sorted(maps.Keys(req.Bias)) {
			pairs = append(pairs, [2]any{text, req.Bias[text]})
		}
		body["logit_bias"] = pairs
	}
	return body
}
