//go:build !js

package page

// Firefox is driven over WebDriver BiDi: https://w3c.github.io/webdriver-bidi/

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

// With these, Firefox sends nothing beyond this computer, starts no process for each tab, and draws less.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("layout.css.prefers-color-scheme.content-override", 1);
user_pref("browser.cache.disk.enable", false);
user_pref("browser.sessionhistory.max_total_viewers", 0);
user_pref("layout.frame_rate", 20);
user_pref("ui.caretBlinkTime", 0);
user_pref("places.history.enabled", false);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processCount", 1);
user_pref("dom.ipc.keepProcessesAlive.web", 1);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

type object = map[string]any

// A session takes one command at a time, which suits tests that take turns in a browser.
type session struct {
	socket *websocket.Conn
	sent   int
	spare  []string // tabs, which are slow to open
	thrown []string // since the last test ended
}

var firefox struct {
	sync.Once
	session
	err error
}

func (s *session) start(program string) error {
	profile, err := os.MkdirTemp("", "whittle-firefox")
	if err != nil {
		return err
	}
	preferences := fmt.Appendf([]byte(firefoxPreferences), `user_pref("javascript.options.wasm_optimizingjit", %t);`, isTimed())
	if err := os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o600); err != nil {
		return err
	}
	cmd := exec.Command(program, "--headless", "--kiosk", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	log, err := cmd.StderrPipe()
	if err := cmp.Or(err, cmd.Start()); err != nil {
		return err
	}
	closers <- func() {
		_, _ = cmd.Process.Kill(), cmd.Wait() // it has nothing to save
		os.RemoveAll(profile)
	}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go io.Copy(io.Discard, log) //nolint:errcheck // it only keeps the pipe from filling
			return s.connect(address)
		}
	}
	return errors.New("no word from Firefox of WebDriver BiDi")
}

func (s *session) connect(address string) (err error) {
	s.socket, _, err = websocket.Dial(context.Background(), address+"/session", nil)
	if err != nil {
		return err
	}
	s.socket.SetReadLimit(-1)
	return errors.Join(
		s.call("session.new", object{"capabilities": object{}}, new(any)),
		s.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, new(any)))
}

func (s *session) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patienceWithBrowsers)
	defer cancel()
	s.sent++
	if err := wsjson.Write(ctx, s.socket, object{"id": s.sent, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Type, Level, Text string }
		}
		if err := wsjson.Read(ctx, s.socket, &message); err != nil {
			return err
		}
		switch {
		case message.Type == "success":
			return json.Unmarshal(message.Result, result)
		case message.Type == "error":
			return fmt.Errorf("%s: %s", method, message.Message)
		case message.Params.Type == "javascript" && message.Params.Level == "error":
			s.thrown = append(s.thrown, message.Params.Text)
		}
	}
}

type firefoxTab struct {
	t  testing.TB
	id string
}

func newFirefoxTab(t testing.TB) driver {
	program := need.Program(t, "firefox-esr", "firefox")
	firefox.Do(func() { firefox.err = firefox.start(program) })
	require.NoError(t, firefox.err)
	f := firefoxTab{t: t}
	if last := len(firefox.spare) - 1; last >= 0 {
		f.id, firefox.spare = firefox.spare[last], firefox.spare[:last]
		f.command("browsingContext.activate", object{})
	} else {
		var created struct{ Context string }
		require.NoError(t, firefox.call("browsingContext.create", object{"type": "tab"}, &created))
		f.id = created.Context
	}
	t.Cleanup(func() {
		keepPicture(t, f)
		f.visit("about:blank")
		assert.Empty(t, firefox.thrown, "the page threw")
		firefox.thrown, firefox.spare = nil, append(firefox.spare, f.id)
	})
	f.resize(1280, 800)
	return f
}

func (f firefoxTab) command(method string, params object) (result struct{ Data []byte }) {
	f.t.Helper()
	params["context"] = f.id
	require.NoError(f.t, firefox.call(method, params, &result))
	return result
}

func (f firefoxTab) visit(url string) {
	f.command("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (f firefoxTab) refresh() { f.command("browsingContext.reload", object{"wait": "complete"}) }

func (f firefoxTab) run(script string) string {
	f.t.Helper()
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	require.NoError(f.t, firefox.call("script.evaluate", object{"expression": script, "target": object{"context": f.id}, "awaitPromise": true}, &outcome))
	require.Empty(f.t, outcome.ExceptionDetails.Text, script)
	return outcome.Result.Value
}

var webDriverKeys = strings.NewReplacer(
	kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", "\n", "\ue006", kb.Shift, "\ue008", kb.Control, "\ue009", kb.Escape, "\ue00c",
	kb.End, "\ue010", kb.Home, "\ue011", kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015", kb.Delete, "\ue017")

func (f firefoxTab) press(keys string, held ...string) {
	var actions []object
	add := func(kind string, keys ...string) {
		for _, key := range keys {
			actions = append(actions, object{"type": kind, "value": webDriverKeys.Replace(key)})
		}
	}
	add("keyDown", held...)
	for _, key := range keys {
		add("keyDown", string(key))
		add("keyUp", string(key))
	}
	add("keyUp", held...)
	f.command("input.performActions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
}

func (f firefoxTab) drag(pointer string, path ...point) {
	var actions []object
	for _, at := range path {
		actions = append(actions, object{"type": "pointerMove", "x": at.X, "y": at.Y})
	}
	actions = append(slices.Insert(actions, 1, object{"type": "pointerDown", "button": 0}), object{"type": "pointerUp", "button": 0})
	f.command("input.performActions", object{"actions": []object{
		{"type": "pointer", "id": pointer, "parameters": object{"pointerType": pointer}, "actions": actions},
	}})
}

func (f firefoxTab) resize(width, height int) {
	f.command("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f firefoxTab) screenshot() []byte {
	return f.command("browsingContext.captureScreenshot", object{}).Data
}
