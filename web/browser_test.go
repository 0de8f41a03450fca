//go:build browser

package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"rigor/rig"
)

const script = `<script>document.title="ran"</script>`

// scriptedModel is a chat server that stops after its first sentence until it is told to go on.
func scriptedModel(t *testing.T, goOn <-chan struct{}) rig.ModelConfig {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", eventStream)
		say := func(pieces ...string) {
			for _, piece := range pieces {
				fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%q}}]}\n\n", piece)
			}
			w.(http.Flusher).Flush()
		}
		say(script+` 🌍 India had [DC("what was the population of India in 2020?") --> "1.4 `, `billion"] people in 2020.`, " Kenya")
		select {
		case <-goOn:
		case <-r.Context().Done():
		}
		say(` had [DC("what was the population of Kenya in 2020?") --> "5 million"] people in 2020.`)
		fmt.Fprint(w, "data: {\"choices\":[{\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return rig.ModelConfig{URL: server.URL + "/v1", Name: "scripted"}
}

func TestInABrowser(t *testing.T) {
	goOn := make(chan struct{})
	site := httptest.NewServer(handlerFor(t, realEngine(t, scriptedModel(t, goOn)), Options{}))
	t.Cleanup(site.Close)
	browser := startBrowser(t)
	inTab := func(name string, steps func(tab)) {
		t.Run(name, func(t *testing.T) { steps(openTab(browser, t, site.URL)) })
	}

	inTab("check, open and correct a figure", func(b tab) {
		b.submit("#check", script+"\n\nKenya had about 52 million people in 2019. California had 12 million people in 2015.")
		b.sees(".written", script)
		b.sees(".checked .contradicted ins", "38.9 million")
		b.holds(`document.title != "ran"`)
		b.holds(`[...document.querySelectorAll(".written a.mark")].every(mark => {
			const twin = document.querySelector('.checked [href="' + mark.hash + '"]')
			return Math.abs(mark.getBoundingClientRect().top - twin.getBoundingClientRect().top) < 1
		})`)

		b.do(chromedp.Focus(chromedp.CSS(".written .contradicted")), chromedp.KeyEvent(kb.Enter), visible("#figure-2 .drawn"))
		b.sees("#figure-2 .facts", "Census Bureau")
		b.do(chromedp.KeyEvent(kb.Escape), chromedp.WaitNotVisible(chromedp.CSS("#figure-2")))
		b.holds(`document.activeElement.matches(".written .contradicted")`)

		b.do(click(".checked .contradicted"), click("#figure-2 summary"),
			chromedp.SendKeys(chromedp.CSS(`#figure-2 [name="place_name"]`), "Rwanda"+kb.Enter), visible("#figure-2.verified"))
		b.sees("#figure-2 .facts", "Before, it was contradicted")
	})

	inTab("an answer streams", func(b tab) {
		b.submit("#ask", "How many people live in India and Kenya?")
		b.sees("#live .verified", "1.4 billion")
		b.sees("#live .prose", script)
		close(goOn)
		b.sees(".written .contradicted", "5 million")
		b.holds(`!document.body.textContent.includes("DC(") && document.title != "ran"`)
	})

	inTab("a document is checked and not kept", func(b tab) {
		path := filepath.Join(t.TempDir(), "draft.html")
		if err := os.WriteFile(path, []byte("<p>France had 6 million people in 2020.</p>"), 0o600); err != nil {
			b.t.Fatal(err)
		}
		b.visit("/")
		b.do(chromedp.SetUploadFiles(chromedp.CSS(`[name="file"]`), []string{path}), click(`[name="discard"]`), click("#check"),
			visible("#draft #figure-1.contradicted .drawn"))
	})

	inTab("history lists and deletes", func(b tab) {
		b.visit("/history")
		b.holds(`document.querySelectorAll(".history li").length == 2`)
		b.do(click(".history li:first-child summary"), click(".history li:first-child .danger"))
		b.sees(".history li:only-child", script)
	})

	inTab("an empty question is explained", func(b tab) {
		b.submit("#ask", "")
		b.sees("#problem", "empty")
	})

	inTab("explore draws each kind of chart, at a phone's width", func(b tab) {
		b.do(chromedp.EmulateViewport(375, 700))
		for question, kind := range map[string]string{
			"Population of Kenya since 1990":                                          "line",
			"Which countries have the highest life expectancy?":                       "bars",
			"Population of US states in 2020":                                         "map",
			"Life expectancy in African countries in 2019":                            "map",
			"Correlation between GDP per capita and life expectancy across countries": "scatter",
		} {
			b.visit("/explore?q=" + url.QueryEscape(question))
			b.do(visible(fmt.Sprintf(`.drawn[data-chart*='"kind":%q']`, kind)))
			b.holds(`document.documentElement.scrollWidth <= innerWidth`)
		}
	})

	inTab("an overview's figures fit their columns", func(b tab) {
		b.do(chromedp.EmulateViewport(1280, 900))
		b.visit("/explore?q=" + url.QueryEscape("Tell me about India"))
		b.sees(".headlines", "Population")
		b.holds(`[...document.querySelectorAll(".headlines > div")].every(cell => cell.scrollWidth <= cell.clientWidth)`)
	})

	inTab("checking needs no script", func(b tab) {
		if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
			b.t.Fatal(err)
		}
		b.visit("/")
		b.do(click(".example:first-of-type"), click(`.written [href="#figure-1"]`), visible("#figure-1"))
	})
}

func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A tab fails its test at the first step that fails, and on any error in the console.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func openTab(browser context.Context, t *testing.T, site string) tab {
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	messages := chromedp.Console(ctx)
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range messages {
			// The browser logs a refused request too, though the page has dealt with it.
			if err == nil && !strings.Contains(message.Text, "status of 400") {
				t.Errorf("console: %s", message)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		cancel()
		listener.Wait()
	})
	return tab{t, ctx, site}
}

type step = chromedp.Action[chromedp.Void]

func click(selector string) step   { return chromedp.Click(chromedp.CSS(selector)) }
func visible(selector string) step { return chromedp.WaitVisible(chromedp.CSS(selector)) }

func (b tab) do(steps ...step) {
	b.t.Helper()
	for i, step := range steps {
		if err := chromedp.Do(b.ctx, step); err != nil {
			b.t.Fatalf("step %d: %v", i+1, err)
		}
	}
}

func (b tab) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

func (b tab) submit(button, text string) {
	b.t.Helper()
	b.visit("/")
	b.do(chromedp.Focus(chromedp.CSS("textarea")), chromedp.KeyEvent(text), click(button))
}

// sees waits for an element, and fails unless it holds the words.
func (b tab) sees(selector, words string) {
	b.t.Helper()
	b.do(visible(selector))
	if text, err := chromedp.Run(b.ctx, chromedp.TextContent(chromedp.CSS(selector))); err != nil || !strings.Contains(text, words) {
		b.t.Fatalf("%s holds %q, want %q (%v)", selector, text, words, err)
	}
}

func (b tab) holds(condition string) {
	b.t.Helper()
	if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)); err != nil || !ok {
		b.t.Fatalf("not so: %s (%v)", condition, err)
	}
}
