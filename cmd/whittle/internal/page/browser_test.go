//go:build !js

package page

// The means to drive the page in Chromium. One browser serves every test, and each
// test has its own tab and its own server, so none sees another's saved game.

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { closeBrowser() }()
	m.Run()
}

var (
	browserOnce sync.Once
	browser     context.Context
	browserErr  error
)

func startBrowser(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("renderer-process-limit", "1"), // starting one for each tab took a sixth of the time
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(1280, 900))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator)
	closeBrowser, browserErr = stop, chromedp.Do(browser)
}

type tab struct {
	*testing.T
	ctx context.Context
	url string // of the server, if there is one
}

// newTab opens a blank tab. An exception, or a breach of the page's policy, fails the test.
func newTab(t *testing.T) tab {
	if testing.Short() {
		t.Skip("slow")
	}
	// The shell has no window of its own to draw, and takes a third of the time.
	path := need.Program(t, cmp.Or(os.Getenv("WHITTLE_BROWSER"), "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
	browserOnce.Do(func() { startBrowser(path) })
	require.NoError(t, browserErr)
	ctx, closeTab := chromedp.NewContext(browser)
	require.NoError(t, chromedp.Do(ctx))
	console := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				assert.Fail(t, "the page threw", message.Text)
			}
		}
	})
	ctx, cancel := context.WithTimeout(ctx, 90*time.Second)
	t.Cleanup(func() {
		cancel()
		closeTab()
		listening.Wait()
	})
	return tab{T: t, ctx: ctx}
}

// openPage shows a view, "watch" or "play", with its first board.
func openPage(t *testing.T, view string) tab {
	return openAt(t, serve(t, newHandler()), view)
}

func serve(t *testing.T, h http.Handler) (url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func openAt(t *testing.T, url, view string) tab {
	p := newTab(t)
	p.url = url
	p.do(chromedp.Navigate(url + "/#" + view))
	p.await(`document.querySelector(".cell")`)
	return p
}

func (p tab) reload() {
	p.Helper()
	p.do(chromedp.Reload())
	p.await(`document.querySelector(".cell")`)
}

func (p tab) value(selector string) string {
	p.Helper()
	return evaluate[string](p, `document.querySelector(%q).value`, selector)
}

// smallestText returns the least font size among some elements, in pixels.
func (p tab) smallestText(selector string) float64 {
	p.Helper()
	require.Positive(p, p.count(selector), selector)
	return evaluate[float64](p, `Math.min(...[...document.querySelectorAll(%q)].map((e) => parseFloat(getComputedStyle(e).fontSize)))`, selector)
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	require.NoError(p, chromedp.Do(p.ctx, steps...))
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	require.NoError(p, err)
	return result
}

// await waits for an expression to be true. The page's policy on scripts rules out
// chromedp.Poll, which uses eval.
func (p tab) await(format string, args ...any) {
	p.Helper()
	for began := time.Now(); !evaluate[bool](p, "Boolean("+format+")", args...); {
		if time.Since(began) > 20*time.Second {
			p.Fatalf("never true: %s\nThe page says: %q", fmt.Sprintf(format, args...), p.texts(".status, .why"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (p tab) awaitText(selector, text string) {
	p.Helper()
	p.await(`document.querySelector(%q)?.textContent.includes(%q)`, selector, text)
}

func (p tab) texts(selector string) []string {
	p.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector)
}

func (p tab) count(selector string) int {
	p.Helper()
	return len(p.texts(selector))
}

func (p tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p tab) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// choose sets a field as a user would.
func (p tab) choose(selector, value string) {
	p.Helper()
	evaluate[bool](p, `Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value)
}

// paste pastes text onto the page, as Ctrl-V would.
func (p tab) paste(text string) {
	p.Helper()
	evaluate[bool](p, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	}`, text)
}

// picture draws the queens board within an element: Q is a queen, o a square that
// is still possible, x one that is crossed or was just removed.
func (p tab) picture(selector string) []string {
	p.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].map((row) => [...row.children].map((cell) =>
		cell.querySelector(".queen") ? "Q" : cell.querySelector(".dot") ? "o" : cell.querySelector(".cross") ? "x" : ".").join(""))`,
		selector+" [role=row]")
}

func writeTemp(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}
