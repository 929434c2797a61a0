//go:build !js

package page

import (
	"cmp"
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

var chromium struct {
	sync.Once
	ctx context.Context
	err error
}

func startChromium(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patienceWithBrowsers),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("renderer-process-limit", "1"), // starting one for each tab took a sixth of the time
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(1280, 800))
	if !isTimed() {
		options = append(options, chromedp.Flag("js-flags", "--liftoff-only --wasm-lazy-validation"))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	closers <- stop
	chromium.ctx, _ = chromedp.NewContext(allocator)
	chromium.err = chromedp.Do(chromium.ctx)
}

// A chromiumTab is driven over the DevTools protocol.
type chromiumTab struct {
	t   testing.TB
	ctx context.Context
}

func newChromiumTab(t testing.TB) driver {
	// The shell has no window of its own to draw, and takes a third of the time.
	path := need.Program(t, cmp.Or(os.Getenv("WHITTLE_BROWSER"), "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
	chromium.Do(func() { startChromium(path) })
	require.NoError(t, chromium.err)
	ctx, closeTab := chromedp.NewContext(chromium.ctx)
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
	c := chromiumTab{t, ctx}
	t.Cleanup(func() {
		defer listening.Wait()
		defer closeTab()
		keepPicture(t, c)
	})
	return c
}

func perform[T any](c chromiumTab, action chromedp.Action[T]) T {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.ctx, patienceWithBrowsers)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(c.t, err)
	return result
}

func (c chromiumTab) visit(url string) { perform(c, chromedp.Navigate(url)) }

func (c chromiumTab) refresh() { perform(c, chromedp.Reload()) }

func (c chromiumTab) run(script string) string {
	c.t.Helper()
	return perform(c, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) press(keys string, held ...string) {
	var options []chromedp.KeyOption
	for _, key := range held {
		modifiers := map[string]chromedp.KeyOption{
			kb.Shift: chromedp.KeyModifiers(chromedp.ModifierShift), kb.Control: chromedp.KeyModifiers(chromedp.ModifierCtrl),
		}
		options = append(options, modifiers[key])
	}
	perform(c, chromedp.KeyEvent(keys, options...))
}

func (c chromiumTab) drag(pointer string, path ...point) {
	if pointer == "touch" {
		c.swipe(path)
		return
	}
	mouse := func(kind input.DispatchMouseEventType, at point, buttons int64) {
		_, err := chromedp.Call(c.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: float64(at.X), Y: float64(at.Y), Button: input.MouseButtonLeft, Buttons: buttons, ClickCount: 1,
		})
		require.NoError(c.t, err)
	}
	mouse(input.DispatchMouseEventTypeMousePressed, path[0], 1)
	for _, at := range path[1:] {
		mouse(input.DispatchMouseEventTypeMouseMoved, at, 1)
	}
	mouse(input.DispatchMouseEventTypeMouseReleased, path[len(path)-1], 0)
}

func (c chromiumTab) swipe(path []point) {
	_, err := chromedp.Call(c.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	require.NoError(c.t, err)
	touch := func(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
		_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)})
		require.NoError(c.t, err)
	}
	kind := input.DispatchTouchEventTypeTouchStart
	for _, at := range path {
		touch(kind, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y)})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}

func (c chromiumTab) resize(width, height int) {
	perform(c, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromiumTab) screenshot() []byte { return perform(c, chromedp.CaptureScreenshot()) }
