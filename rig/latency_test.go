package rig_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/internal/quantity"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

// timing is when an answer's first text came, how long it paused after its first call, and when it ended.
type timing struct{ first, pause, whole time.Duration }

// stopwatch times an answer from the pieces that are heard.
type stopwatch struct {
	timing
	began, called time.Time
}

func (s *stopwatch) hear(isCall bool) {
	switch {
	case s.first == 0:
		s.first = time.Since(s.began)
	case isCall && s.called.IsZero():
		s.called = time.Now()
	}
}

// runBare times the model alone, and returns its first guess.
func runBare(tb testing.TB, e *rig.Engine, question string) (_ timing, guess string) {
	watch, parser, after := stopwatch{began: time.Now()}, markup.Parser{}, ""
	for chunk, err := range e.Model().Stream(tb.Context(), model.Request{Messages: model.Plain(question), MaxTokens: 200}) {
		if err != nil {
			tb.Fatal(err)
		}
		for _, piece := range parser.Feed(chunk.Text) {
			if watch.hear(piece.Call != nil); guess != "" {
				after = watch.follow(after + piece.Text)
			} else if piece.Call != nil {
				guess = piece.Text
			}
		}
	}
	watch.whole = time.Since(watch.began)
	return watch.timing, guess
}

// follow ends the pause once a word has come after the call.
func (s *stopwatch) follow(after string) string {
	if s.pause == 0 && strings.Trim(after, " .,") != "" {
		s.pause = time.Since(s.called)
	}
	return after
}

func runLooped(tb testing.TB, e *rig.Engine, question, guess string) (timing, stat.Report) {
	watch, after := stopwatch{began: time.Now()}, ""
	report, err := e.Ask(tb.Context(), rig.AskRequest{Question: question, Discard: true}, func(event rig.Event) {
		if !watch.called.IsZero() {
			after = watch.follow(after + event.Text)
		}
		watch.hear(event.Text == guess)
	})
	if err != nil {
		tb.Fatal(err)
	}
	watch.whole = time.Since(watch.began)
	return watch.timing, report
}

// benchmarkLoop reports the median of what the loop adds to the bare model: to the whole of an answer
// whose figure is verified, to its first token, and to the pause after a figure that is revised.
func benchmarkLoop(b *testing.B, e *rig.Engine) {
	const revised, verified = "Compare the population of Uganda and Peru in 2019.", "What was the population of Kenya in 2019?"
	_, guess := runBare(b, e, verified)
	if _, err := e.Import(b.Context(), kenyaIn2019(*quantity.Parse(guess).Value)); err != nil {
		b.Fatal(err)
	}
	compare := func(b *testing.B, question string, want stat.Verdict) (added []timing) {
		for b.Loop() {
			runBare(b, e, question) // Both runs then find the question in the server's cache.
			bare, guess := runBare(b, e, question)
			looped, report := runLooped(b, e, question, guess)
			if i := slices.IndexFunc(report.Claims, func(c stat.Claim) bool { return c.Text == guess }); i < 0 || report.Claims[i].Verdict != want {
				b.Fatalf("the guess %s is not %s in %q", guess, want, report.Transcript)
			}
			added = append(added, timing{looped.first - bare.first, looped.pause - bare.pause, looped.whole - bare.whole})
		}
		return added
	}
	b.Run("verified", func(b *testing.B) {
		added := compare(b, verified, stat.Verified)
		reportMedian(b, "ms-added", added, func(t timing) time.Duration { return t.whole })
		reportMedian(b, "ms-later-first-token", added, func(t timing) time.Duration { return t.first })
	})
	b.Run("revised", func(b *testing.B) {
		reportMedian(b, "ms-added", compare(b, revised, stat.Contradicted), func(t timing) time.Duration { return t.pause })
	})
}

func reportMedian(b *testing.B, unit string, all []timing, of func(timing) time.Duration) {
	slices.SortFunc(all, func(x, y timing) int { return int(of(x) - of(y)) })
	b.ReportMetric(of(all[len(all)/2]).Seconds()*1000, unit)
}

// tokenTime is about the built-in model's.
const tokenTime = 10 * time.Millisecond

func tuned(c *rig.Config) { c.Model.Style = model.Tuned }

func BenchmarkLoopOnAScriptedServer(b *testing.B) {
	e, _ := engineWith(b, rigtest.Script{Kind: rigtest.VLLM, Pace: tokenTime, Reply: func(p rigtest.Prompt) string {
		if strings.Contains(p.Question, "Kenya") {
			return reciting(kenyaWrong + " people.")(p)
		}
		return reciting("Uganda had " + population("Uganda in 2019", "9 million") + " people in all.")(p)
	}}, tuned)
	benchmarkLoop(b, e)
}

var fivePlaces = map[string]string{"Kenya": "KEN", "Peru": "PER", "Chile": "CHL", "Ghana": "GHA", "Nepal": "NPL"}

// fiveCalls returns an answer with a guess for each of five places, and a service that gives them all one figure.
func fiveCalls(tb testing.TB, guess string, figure float64, latency time.Duration) (answer string, service *standin.Server) {
	var data datasettest.Data
	for _, name := range slices.Sorted(maps.Keys(fivePlaces)) {
		answer += name + " had " + population(name+" in 2019", guess) + " people. "
		data.Series = append(data.Series, datasettest.Series("Count_Person", "country/"+fivePlaces[name], map[string]float64{"2019": figure}))
	}
	return answer, standin.Start(tb, standin.Options{Data: datasettest.Set(tb, data), Latency: latency})
}

func uncached(service *standin.Server) func(*rig.Config) {
	return func(c *rig.Config) { c.Service.URL, c.Service.MaxAge = service.URL, time.Nanosecond }
}

// BenchmarkFiveSlowLookups sets the wait that lookups of 100 ms add against making them one by one afterwards.
func BenchmarkFiveSlowLookups(b *testing.B) {
	for _, guess := range []string{"7 million", "2 million"} {
		for _, pace := range []time.Duration{0, tokenTime} {
			b.Run(fmt.Sprintf("guess %s of 7, %s a token", guess, pace), func(b *testing.B) {
				engine := func(latency time.Duration) *rig.Engine {
					answer, service := fiveCalls(b, guess, 7e6, latency)
					e, _ := engineWith(b, rigtest.Script{Kind: rigtest.VLLM, Pace: pace, Reply: reciting(answer)}, uncached(service))
					runLooped(b, e, "?", guess)
					return e
				}
				instant, slow := engine(0), engine(100*time.Millisecond)
				var added, oneByOne []timing
				for b.Loop() {
					without, _ := runLooped(b, instant, "?", guess)
					with, _ := runLooped(b, slow, "?", guess)
					began := time.Now()
					for name := range fivePlaces {
						if _, err := slow.Query(b.Context(), "population of "+name+" in 2019"); err != nil {
							b.Fatal(err)
						}
					}
					added, oneByOne = append(added, timing{whole: with.whole - without.whole}), append(oneByOne, timing{whole: time.Since(began)})
				}
				reportMedian(b, "ms-added", added, func(t timing) time.Duration { return t.whole })
				reportMedian(b, "ms-one-by-one", oneByOne, func(t timing) time.Duration { return t.whole })
			})
		}
	}
}

func BenchmarkCheckAndStoreAThousandClaims(b *testing.B) {
	e := rigtest.Open(b, rigtest.Offline(b))
	countries, err := e.Query(b.Context(), "population of each country in 2019")
	if err != nil || len(countries.Rows) < 200 {
		b.Fatal(len(countries.Rows), err)
	}
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "The population of %s was 5 million in %d.\n", countries.Rows[i%200].PlaceName, 2010+i/200)
	}
	for b.Loop() {
		report, err := e.Check(b.Context(), rig.CheckRequest{Text: text.String()})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(report.Tape)), "bytes-of-rows")
	}
}
