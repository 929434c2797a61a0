//go:build !js

package page

// One suite runs in two browsers and against two ways of hosting the page. A browser serves every test, and
// each test has its own tab and its own address, so none sees another's storage.

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A driver works one tab. It fails its test on an error, and on an exception in the page.
type driver interface {
	visit(url string)
	refresh()
	// run returns the string that a script's promise resolves to.
	run(script string) string
	// press types keys, as package kb has them, perhaps with Shift or Control held.
	press(keys string, held ...string)
	// drag puts the mouse or a finger down at the first point, and lifts it at the last.
	drag(pointer string, path ...point)
	resize(width, height int)
	screenshot() []byte
}

type point struct{ X, Y int }

var browsers = map[string]func(testing.TB) driver{"chromium": newChromiumTab, "firefox": newFirefoxTab}

// A host returns the page's handler, and the path at which that has it.
type host func(testing.TB) (h http.Handler, path string)

var hosts = map[string]host{
	"server": func(testing.TB) (http.Handler, string) { return newHandler(), "/" },
	"site": func(t testing.TB) (http.Handler, string) {
		mux := http.NewServeMux()
		mux.Handle("/", fileServer(t, builtSite(t)))
		mux.Handle(sitePath+offlineFile, http.NotFoundHandler()) // keeping the site takes long, and has a test of its own
		return mux, sitePath
	},
}

const sitePath = "/class/whittle/"

var buildSite = sync.OnceValues(func() (Site, error) { return BuildSite(context.Background()) })

func builtSite(t testing.TB) Site {
	site, err := buildSite()
	require.NoError(t, err)
	return site
}

func fileServer(t testing.TB, site Site) http.Handler {
	root := t.TempDir()
	require.NoError(t, site.Write(filepath.Join(root, sitePath)))
	return http.FileServer(http.Dir(root))
}

// patienceWithBrowsers is long, since only a test that fails uses it up.
const patienceWithBrowsers = 90 * time.Second

// isTimed reports whether benchmarks run. Tests end too soon to gain from a browser's optimising the solver.
func isTimed() bool { return flag.Lookup("test.bench").Value.String() != "" }

var closers = make(chan func(), 2) // of the browsers that have started

func TestMain(m *testing.M) {
	m.Run()
	close(closers)
	for closeBrowser := range closers {
		closeBrowser()
	}
}

// A setting is one browser and one host.
type setting struct {
	*testing.T
	newDriver func(testing.TB) driver
	host      host
}

// inEachBrowser runs a test in the browsers at once.
func inEachBrowser(t *testing.T, test func(setting)) {
	if testing.Short() {
		t.Skip("slow")
	}
	for name, newDriver := range browsers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(setting{T: t, newDriver: newDriver})
		})
	}
}

// everywhere runs a test in each browser and on each host. Its name decides which goes with which,
// and WHITTLE_FULL asks for all four pairs.
func everywhere(t *testing.T, test func(setting)) {
	siteBrowser := []string{"chromium", "firefox"}[len(t.Name())%2]
	inEachBrowser(t, func(s setting) {
		for name, host := range hosts {
			if isPaired := (name == "site") == (path.Base(s.Name()) == siteBrowser); isPaired || os.Getenv("WHITTLE_FULL") != "" {
				s.Run(name, func(t *testing.T) { test(setting{t, s.newDriver, host}) })
			}
		}
	})
}

// onOnePage runs scenes in turn, since loading the page costs more than most of them do. Each starts
// from the view's link with nothing stored, but finds the page's other controls as the last one left them.
func onOnePage(t *testing.T, view string, scenes ...func(tab)) {
	everywhere(t, func(t setting) {
		p := openPage(t, view)
		for i, scene := range scenes {
			if i > 0 {
				p.resize(1280, 800)
				p.do(`document.querySelector("dialog[open]")?.close(); document.activeElement.blur(); localStorage.clear()`)
				p.follow(view)
			}
			p.settle()
			scene(p)
		}
	})
}

// Views that set all that a link can.
const (
	sixQueensView = "watch?problem=nqueens&size=6&left=forward&right=mac"
	australiaView = "watch?problem=model&left=forward&right=mac"
	firstGameView = "play?problem=queens"
)

var usedURLs sync.Map

func serve(t testing.TB, h http.Handler) (url string) {
	for {
		server := httptest.NewServer(h)
		t.Cleanup(server.Close)
		if _, used := usedURLs.LoadOrStore(server.URL, true); !used {
			return server.URL
		}
	}
}

type tab struct {
	testing.TB
	driver
	url string // of the page
}

func newTab(t setting) tab { return tab{TB: t.T, driver: t.newDriver(t.T)} }

// openPage shows a view, "watch" or "play", with its first board or with that of a query.
func openPage(t setting, view string) tab {
	h, folder := t.host(t)
	return openAt(t, serve(t, h)+folder, view)
}

func openAt(t setting, url, view string) tab {
	p := newTab(t)
	p.url = url
	p.visit(url + "#" + view)
	p.await(`document.querySelector(".cell")`)
	return p
}

// follow goes to another view, and returns once the page has heard of that.
func (p tab) follow(view string) {
	p.Helper()
	p.do(`await new Promise((heard) => {
		addEventListener("hashchange", heard, {once: true});
		location.hash = %s;
	})`, view)
}

func (p tab) reload() {
	p.Helper()
	p.refresh()
	p.await(`document.querySelector(".cell")`)
}

// evaluate returns the value of an expression. Its arguments are set in it as JSON.
func evaluate[T any](p tab, expression string, args ...any) (result T) {
	p.Helper()
	encoded := make([]any, len(args))
	for i, arg := range args {
		text, err := json.Marshal(arg)
		require.NoError(p, err)
		encoded[i] = text
	}
	text := p.run("(async () => JSON.stringify((await (" + fmt.Sprintf(expression, encoded...) + ")) ?? null))()")
	require.NoError(p, json.Unmarshal([]byte(text), &result))
	return result
}

// do runs statements.
func (p tab) do(statements string, args ...any) {
	p.Helper()
	evaluate[bool](p, "(async () => {"+statements+"})()", args...)
}

// await waits for an expression to be true.
func (p tab) await(expression string, args ...any) {
	p.Helper()
	came := evaluate[bool](p, `(async () => {
		for (const began = Date.now(); Date.now() - began < `+fmt.Sprint(patienceWithBrowsers.Milliseconds()/2)+`; await new Promise((next) => setTimeout(next, 5 + (Date.now() - began) / 10))) {
			if (await (`+expression+`)) return true;
		}
	})()`, args...)
	if !came {
		p.Fatalf("never true: %s with %q\nThe page says: %q", expression, args, p.texts("h2, .status, .why, #outage"))
	}
}

func (p tab) awaitText(selector, text string) {
	p.Helper()
	p.await(`document.querySelector(%s)?.textContent.includes(%s)`, selector, text)
}

// settle waits until every question has its answer, and no search is playing.
func (p tab) settle() {
	p.Helper()
	p.await(`!document.querySelector("#working:not([hidden]), .running")`)
}

func (p tab) value(selector string) string {
	p.Helper()
	return evaluate[string](p, `document.querySelector(%s).value`, selector)
}

func (p tab) texts(selector string) []string {
	p.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%s)].map((e) => e.textContent)`, selector)
}

func (p tab) count(selector string) int {
	p.Helper()
	return len(p.texts(selector))
}

func (p tab) address() string { return evaluate[string](p, `location.href`) }

// smallestText returns the least font size among some elements, in pixels.
func (p tab) smallestText(selector string) float64 {
	p.Helper()
	require.Positive(p, p.count(selector), selector)
	return evaluate[float64](p, `Math.min(...[...document.querySelectorAll(%s)].map((e) => parseFloat(getComputedStyle(e).fontSize)))`, selector)
}

// middle waits until nothing hides an element from the pointer, and returns where it is.
func (p tab) middle(selector string) point {
	p.Helper()
	p.await(`((e) => {
		if (!e) return false;
		const isHit = () => {
			const {x, y, width, height} = e.getBoundingClientRect();
			window.middle = {X: Math.round(x + width / 2), Y: Math.round(y + height / 2)};
			return e.contains(document.elementFromPoint(middle.X, middle.Y));
		};
		return isHit() || (e.scrollIntoView({block: "center", inline: "center"}), isHit());
	})(document.querySelector(%s))`, selector)
	return evaluate[point](p, `middle`)
}

// click waits for answers first, since one may move the element.
func (p tab) click(selector string) {
	p.Helper()
	p.await(`!document.querySelector("#working:not([hidden])")`)
	p.drag("mouse", p.middle(selector))
}

// choose sets a field as a user would.
func (p tab) choose(selector, value string) {
	p.Helper()
	p.do(`Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value)
}

// paste pastes text onto the page, as Ctrl-V would.
func (p tab) paste(text string) {
	p.Helper()
	p.do(`const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		document.activeElement.dispatchEvent(Object.assign(new Event("paste", {bubbles: true}), {clipboardData}))`, text)
}

// upload opens a file through Play's dialog.
func (p tab) upload(name string, content []byte) {
	p.Helper()
	p.click("#play .open")
	p.do(`const transfer = new DataTransfer();
		transfer.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], %s));
		Object.assign(document.querySelector("#play [type=file]"), {files: transfer.files}).dispatchEvent(new Event("change"))`, content, name)
}

// picture draws the queens board within an element: Q is a queen, o a square that
// is still possible, x one that is crossed or was just removed.
func (p tab) picture(selector string) []string {
	p.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%s)].map((row) => [...row.children].map((cell) =>
		cell.querySelector(".queen") ? "Q" : cell.querySelector(".dot") ? "o" : cell.querySelector(".cross") ? "x" : ".").join(""))`,
		selector+" [role=row]")
}

func writeTemp(t testing.TB, name string, content []byte) string {
	file := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(file, content, 0o600))
	return file
}

// keepPicture saves what a failed test's tab shows, if the test keeps its artifacts.
func keepPicture(t testing.TB, d driver) {
	if t.Failed() {
		_ = os.WriteFile(filepath.Join(t.ArtifactDir(), "tab.png"), d.screenshot(), 0o600) // the test has failed already
	}
}
