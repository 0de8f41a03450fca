//go:build browser

package web

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"rigor/datacommons/standin"
)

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
		b.sees(".job .task", "Downloading World Bank")
		close(goOn)
		b.sees(".job .verdict", "Failed")
		b.sees("#loaded", "World Bank indicators")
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
		send(badSheet)
		b.sees(".job .cause", "own.csv, line 3")
		send(goodSheet)
		b.sees(".dataset + .dataset", "own.csv")
		b.holds(`document.documentElement.scrollWidth <= innerWidth`)
		b.do(click(".dataset summary"), click(".dataset .danger"), visible(".dataset:first-of-type:last-of-type"))
	})

	inTab("a key is checked", true, func(b tab, _ dataSite) {
		b.visit("/data")
		b.do(chromedp.SendKeys(chromedp.CSS("#key input"), "wrong"+kb.Enter))
		b.sees("#key .notice:not(:empty)", "did not accept")
		b.do(chromedp.SendKeys(chromedp.CSS("#key input"), trialKey+kb.Enter))
		b.sees(`[action="/data/key/remove"]`, "Remove the key")
	})
}
