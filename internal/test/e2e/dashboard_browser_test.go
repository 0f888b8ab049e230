package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// browserTab is headless Chromium on a project's dashboard.
type browserTab struct {
	*shownProject
	ctx context.Context
}

func openTab(t *testing.T) browserTab {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not on PATH")
	}
	p := showProject(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 1200),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	// Otherwise chromedp looks for Chrome in its usual places, and fails if there is none.
	if err == nil {
		options = append(options, chromedp.ExecPath(chromium))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return browserTab{p, ctx}
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must(b, chromedp.Do(b.ctx, steps...))
}

func (b browserTab) evaluate(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(b, err)
	return value
}

// sees waits until an element's text holds want.
func (b browserTab) sees(selector, want string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		text := b.evaluate(fmt.Sprintf("document.querySelector(%q)?.textContent", selector))
		if strings.Contains(text, want) {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("%s shows %q, want %q", selector, text, want)
		}
	}
}

func TestDashboardInBrowser(t *testing.T) {
	t.Parallel()
	b := openTab(t)
	console := chromedp.Console(b.ctx)

	b.do(chromedp.Navigate("http://" + b.address.Host))
	b.sees("#languages", "python")
	b.sees("#map", "only at the full address")

	b.do(chromedp.Navigate(b.address.String()))
	b.sees("#project", "cornershop")
	b.sees("#days", "codetree init")
	b.sees("#skipped", "logo.bin")

	// The keyboard alone leads from a search to source, to a callee and back to its caller.
	b.do(chromedp.KeyEvent("/checkout" + kb.Enter))
	b.sees("#detail .source", "func Checkout()")
	b.do(chromedp.Focus(chromedp.CSS("#callees a")), chromedp.KeyEvent(kb.Enter))
	b.sees("#detail .source", markup)
	b.sees("#callers a", "Checkout")
	b.do(chromedp.KeyEvent(kb.Escape), chromedp.WaitNotVisible(chromedp.CSS("#explorer")))

	b.do(chromedp.Focus(chromedp.CSS(`#map [data-key="shop"]`)), chromedp.KeyEvent(kb.Enter))
	b.sees("#crumbs", "shop")
	b.sees("#map :focus", "cart.go")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.sees("#results", "2 symbols in shop/cart.go")

	// What other processes do shows without a reload.
	b.write("shop/refund.go", "package shop\n\nfunc Refund() {}\n")
	b.codetree("memory", "save", "payments", markup)
	agent, err := startServer(b.dir, b.env)
	must(b, err)
	_, _, err = agent.call("codetree_outline", map[string]any{"file_path": "shop/cart.go"})
	must(b, err)
	must(b, agent.stop())
	b.sees("#map", "refund.go")
	b.sees("#notes", markup)
	b.sees("#tools", "codetree_outline")
	if planted := b.evaluate(`document.getElementById("planted")`); planted != "null" {
		t.Errorf("text became an element: %s", planted)
	}

	const background = "getComputedStyle(document.body).backgroundColor"
	before := b.evaluate(background)
	b.do(chromedp.Click(chromedp.CSS("#theme")))
	if b.evaluate(background) == before {
		t.Error("the theme button left the background as it was")
	}

	b.evaluate(`console.log("done")`)
	for message, err := range console {
		must(b, err)
		if message.Text == "done" {
			break
		}
		t.Errorf("the page logged: %s", message)
	}
}
