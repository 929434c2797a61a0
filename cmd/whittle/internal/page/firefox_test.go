//go:build !js

package page

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

// Firefox is driven by a script that the test's own server adds to the page. The
// exported file allows no other script and no network, so it is judged by a screenshot.

const smokeScript = `
const all = (selector) => [...document.querySelectorAll(selector)];
const until = async (selector, text = "") => {
  while (!all(selector).some((e) => e.textContent.includes(text))) await new Promise((resolve) => setTimeout(resolve, 20));
};
const report = (body) => fetch("/report", { method: "POST", body });
addEventListener("error", (event) => report("thrown: " + event.message));
addEventListener("unhandledrejection", (event) => report("thrown: " + event.reason));
await until(".cell");
document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
const queens = all(".stage .queen").length;
Object.assign(all("[name=problem]")[0], { value: "model" }).dispatchEvent(new Event("change", { bubbles: true }));
await until(".graph .corner", "NSW");
const cards = all(".graph .cell").filter((card) => card.offsetWidth > 30).length;
location.hash = "#play";
await until("#verdict", "Exactly one solution");
all("#hint")[0].click();
await until("#hint", "Make this move");
report(queens + " queens, " + cards + " cards");
`

// firefox prepares a browser with a profile of its own, which sends nothing beyond this computer.
func firefox(ctx context.Context, t *testing.T, args ...string) *exec.Cmd {
	if testing.Short() {
		t.Skip("slow")
	}
	program := need.Program(t, "firefox-esr", "firefox")
	profile := filepath.Dir(writeTemp(t, "user.js", []byte(`user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("layout.css.prefers-color-scheme.content-override", 1);`)))
	cmd := exec.CommandContext(ctx, program, append([]string{"--headless", "--no-remote", "--profile", profile}, args...)...)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

func TestFirefoxRunsThePage(t *testing.T) {
	reports := make(chan string, 10)
	mux := http.NewServeMux()
	mux.Handle("/", newHandler())
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		index, _ := embedded.ReadFile("web/index.html")
		fmt.Fprint(w, strings.Replace(string(index), "<script", `<script type="module">`+smokeScript+"</script><script", 1))
	})
	mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		report, _ := io.ReadAll(r.Body)
		reports <- string(report)
	})
	ctx, stop := context.WithTimeout(t.Context(), 90*time.Second)
	defer stop()
	browser := firefox(ctx, t, serve(t, mux))
	require.NoError(t, browser.Start())
	select {
	case report := <-reports:
		assert.Equal(t, "12 queens, 14 cards", report)
	case <-ctx.Done():
		t.Error("the page never reported")
	}
	stop()
	_ = browser.Wait() // it was told to stop
}

func TestFirefoxDrawsTheExportedFile(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), 90*time.Second)
	defer stop()
	shot := filepath.Join(t.TempDir(), "shot.png")
	out, err := firefox(ctx, t, "--window-size=1280,900", "--screenshot", shot, exportSixQueens(t)).CombinedOutput()
	require.NoError(t, err, "%s", out)
	file, err := os.ReadFile(shot)
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)

	// Only the script draws the chessboard, and nothing else has the colour of its dark squares.
	dark := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == (color.RGBA{0xec, 0xe6, 0xd9, 0xff}) {
				dark++
			}
		}
	}
	assert.Greater(t, dark, 18*50*50)
}
