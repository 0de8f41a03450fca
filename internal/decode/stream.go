package decode

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

// mostBytesPerToken lets a limit be held against a server that neither keeps it nor shows its tokens.
const mostBytesPerToken = 8

// A stream is one request to the model.
type stream struct {
	// chunks is nil once the stream has ended, and err then says why, unless it ended well.
	chunks <-chan arrival
	err    error
	stop   func()
	began  time.Time
	// detail describes the request for the trace.
	detail string

	parser markup.Parser
	// fed counts the bytes given to the parser.
	fed int
	// tokens counts those of the whole answer, less any that were thrown away.
	tokens float64
	// odds holds, by offset, the probability of the token that each digit came in.
	odds map[int]float64
	// skip is the end of the final text, which the model may write again: a space that was taken
	// off the prefill, or punctuation.
	skip string
	// lastByte is the one before the next piece of prose.
	lastByte byte
	inCall   bool
	begun    bool
}

type arrival struct {
	model.Chunk
	err error
}

// A piece is a call, or prose that is cut where a number starts.
type piece struct {
	markup.Piece
	// number is set on prose that starts with a number for which the model gave its confidence.
	number     bool
	confidence float64
	// tokens is the answer's count when the piece was whole.
	tokens float64
}

func (p piece) raw() string {
	if p.Call != nil {
		return p.Call.Raw
	}
	return p.Text
}

func (s *stream) running() bool { return s.chunks != nil }

// resume has the model go on from what is final, and then from opener. tokens have been used so far.
func (l *loop) resume(ctx context.Context, opener string, tokens float64) {
	req := l.Request
	whole := l.seen.String() + opener
	req.Prefill = strings.TrimRight(whole, " ")
	req.MaxTokens = max(1, req.MaxTokens-int(tokens))

	ctx, cancel := context.WithCancel(ctx)
	chunks := make(chan arrival, 64)
	go func() {
		defer close(chunks)
		for chunk, err := range l.Model.Stream(ctx, req) {
			select {
			case chunks <- arrival{chunk, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	l.ahead = nil
	l.stream = &stream{
		chunks: chunks, stop: cancel, began: time.Now(), detail: "from the start",
		fed: len(opener), tokens: tokens, odds: map[int]float64{}, skip: whole[len(req.Prefill):], inCall: opener != "",
	}
	l.stream.parser.Feed(opener)
	if req.Prefill != "" {
		l.stream.detail = "resumed"
	}
}

// end stops the model, and keeps what the parser held back.
func (l *loop) end(why error) {
	s := l.stream
	s.err = why
	if !s.running() {
		return
	}
	s.stop()
	s.chunks = nil
	l.Trace.Since(s.began, stat.Step{Kind: stat.StepDecode, Detail: s.detail})
	l.queue(s.parser.Flush())
}

// receive takes in the model's next chunk, and starts the lookups that it makes possible.
func (l *loop) receive(next arrival, open bool) {
	s := l.stream
	if !open {
		s.chunks = make(chan arrival) // Only a cancelled stream closes unannounced, and Run ends it with the cause.
		return
	}
	if next.err != nil {
		l.end(next.err)
		return
	}
	if !s.begun {
		s.begun = true
		l.Trace.Since(s.began, stat.Step{Kind: stat.StepFirstToken})
	}
	if next.Reused > 0 {
		s.detail = fmt.Sprintf("with %d tokens from the cache, and %d computed", next.Reused, next.Computed)
	}
	l.queue(s.feed(next.Chunk))
	question, inCall := s.parser.Asking()
	if inCall && !s.inCall {
		l.Checker.Guess(lastSentence(l.With(piecesOf(l.ahead)...).Text))
	}
	if s.inCall = inCall; question != "" {
		l.Checker.Prefetch(question)
	}
	switch {
	case next.Finish == model.FinishStop:
		l.end(nil)
	case next.Finish != "", s.tokens > float64(l.Request.MaxTokens):
		l.end(ErrTokens)
	}
}

func (s *stream) feed(chunk model.Chunk) []markup.Piece {
	s.tokens += max(float64(len(chunk.Tokens)), float64(len(chunk.Text))/mostBytesPerToken)
	if chunk.Text != "" {
		chunk.Text, s.skip = strings.TrimPrefix(chunk.Text, s.skip), ""
	}
	at := 0
	for _, token := range chunk.Tokens {
		text := strings.TrimSpace(token.Text)
		found := strings.Index(chunk.Text[at:], text)
		if found < 0 {
			continue
		}
		at += found
		for end := at + len(text); at < end; at++ {
			if isDigit(chunk.Text[at]) {
				s.odds[s.fed+at] = math.Exp(token.LogProb)
			}
		}
	}
	s.fed += len(chunk.Text)
	return s.parser.Feed(chunk.Text)
}

// queue puts pieces ahead, with prose cut where each number starts.
func (l *loop) queue(pieces []markup.Piece) {
	s := l.stream
	for _, p := range pieces {
		if p.Call != nil {
			l.ahead, s.lastByte = append(l.ahead, piece{Piece: p, tokens: s.tokens}), ']'
			if !p.Call.Cut && p.Call.Question != "" {
				l.Checker.Prefetch(p.Call.Question)
			}
			continue
		}
		next, from := piece{tokens: s.tokens}, 0
		cut := func(to int) {
			if next.Text = p.Text[from:to]; next.Text != "" {
				l.ahead = append(l.ahead, next)
			}
		}
		for i := range len(p.Text) {
			if confidence, known := s.odds[p.At+i]; known && strings.IndexByte("\x00 \n($*", s.lastByte) >= 0 {
				start := len(strings.TrimSuffix(p.Text[:i], "$"))
				cut(start)
				next.number, next.confidence, from = true, confidence, start
			}
			s.lastByte = p.Text[i]
		}
		cut(len(p.Text))
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
