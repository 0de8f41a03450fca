//go:build browser

package web

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"rigor/datacommons/standin"
)

// awaits is sees for a page that replaces its own parts, or is being replaced.
func (b tab) awaits(selector, words string) {
	b.t.Helper()
	condition := fmt.Sprintf(`document.readyState == "complete" && document.querySelector(%q).textContent.includes(%q)`, selector, words)
	for ; b.ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if seen, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)); seen {
			return
		}
	}
	b.t.Fatalf("%s never held %q", selector, words)
}

func TestTheDataPageInABrowser(t *testing.T) {
	browser := startBrowser(t)
	inTab := func(name string, live bool, steps func(tab, dataSite)) {
		t.Run(name, func(t *testing.T) {
			site := newDataSite(t, live)
			server := httptest.NewServer(site)
			t.Cleanup(server.Close)
			steps(openTab(browser, t, server.URL), site)
		})
	}

	inTab("a sync is started from the home page and followed", false, func(b tab, site dataSite) {
		goOn := make(chan struct{})
		site.service.Fail(func(r standin.Request) standin.Fault {
			if r.Path != standin.WorldBankPath+"/v2/country" {
				select {
				case <-goOn:
				case <-b.ctx.Done():
				}
			}
			return standin.None
		})
		b.visit("/")
		b.do(click(".remedy button"))
		b.awaits(".job .task", "Downloading World Bank")
		close(goOn)
		b.awaits(".job .verdict", "Failed")
		b.awaits("#loaded", "World Bank indicators")
	})

	inTab("a remedy leads to an upload, which is refused, mended and removed", false, func(b tab, _ dataSite) {
		send := func(content string) {
			path := filepath.Join(t.TempDir(), "own.csv")
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				b.t.Fatal(err)
			}
			b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload input"), []string{path}), click("#upload button"))
		}
		b.do(chromedp.EmulateViewport(375, 700))
		b.visit("/explore?q=population+of+Kenya+in+1850")
		b.do(click(`.remedy [href="/data#upload"]`))
		b.awaits("#upload:target", "256 MiB")
		send(badSheet)
		b.awaits(".job .cause", "own.csv, line 3")
		send(goodSheet)
		b.awaits(".dataset + .dataset", "own.csv")
		b.holds(`document.documentElement.scrollWidth <= innerWidth`)
		b.do(click(".dataset summary"), click(".dataset .danger"))
		b.awaits(".dataset:only-of-type", "Built-in data")
	})

	inTab("a key is checked", true, func(b tab, _ dataSite) {
		b.visit("/data")
		b.do(chromedp.SendKeys(chromedp.CSS("#key input"), "wrong"+kb.Enter))
		b.awaits("#key .notice", "did not accept")
		b.do(chromedp.SendKeys(chromedp.CSS("#key input"), trialKey+kb.Enter))
		b.awaits(`[action="/data/key/remove"]`, "Remove the key")
	})
}
