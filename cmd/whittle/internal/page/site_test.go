//go:build !js

package page

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var unreachable = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

// A changing host serves with whichever handler it was last given.
type changing struct{ atomic.Pointer[http.Handler] }

func (c *changing) become(h http.Handler) { c.Store(&h) }

func (c *changing) ServeHTTP(w http.ResponseWriter, r *http.Request) { (*c.Load()).ServeHTTP(w, r) }

func TestTheSiteIsWithinItsSize(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	assert.Less(t, builtSite(t).Size(), 5_000_000)
}

// A browser looks for a newer site when it likes, so the host holds that back until the older page has loaded.
// Sooner, the page might miss its arrival, or be reloaded while it fetches the solver, which Firefox reports as an error.
func TestTheSiteWorksOfflineAndTakesUpANewerOne(t *testing.T) {
	inEachBrowser(t, func(t setting) {
		site, host := builtSite(t), new(changing)
		host.become(fileServer(t, site))
		p := openAt(t, serve(t, host)+sitePath, "watch")
		const isKept = `navigator.serviceWorker.controller?.state === "activated"`
		p.await(isKept)

		host.become(unreachable)
		p.visit(p.url + "index.html?from=class#play")
		p.awaitText("#verdict", "Exactly one solution")

		newer := maps.Clone(site)
		newer["index.html"] = bytes.Replace(site["index.html"], []byte("<h1>Whittle"), []byte("<h1>Newer"), 1)
		files := fileServer(t, newer)
		loading, loaded := context.WithCancel(t.Context())
		host.become(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			<-loading.Done()
			r.Header.Del("If-Modified-Since") // the two may have been written in one second
			files.ServeHTTP(w, r)
		}))
		p.reload()
		p.awaitText("#verdict", "Exactly one solution")
		loaded()
		p.awaitText("#newer", "newer Whittle")
		p.await(isKept)
		host.become(unreachable)
		p.reload()
		assert.Equal(t, []string{"Newer"}, p.texts("h1"))
		p.awaitText("#verdict", "Exactly one solution")
		assert.Len(t, evaluate[[]string](p, `caches.keys()`), 1)
	})
}

func TestTheSiteWaitsForASolverThatDoesNotCome(t *testing.T) {
	inEachBrowser(t, func(t setting) {
		files, host := fileServer(t, builtSite(t)), new(changing)
		host.become(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, solverFile) {
				unreachable(w, r)
			}
			files.ServeHTTP(w, r)
		}))
		p := newTab(t)
		p.visit(serve(t, host) + sitePath + "#watch?problem=nqueens&size=5")
		p.awaitText("#outage:not([hidden])", "could not be loaded")
		host.become(files)
		p.awaitText("#watch-title", "5-queens")
	})
}

func TestASiteOverwritesOnlyASite(t *testing.T) {
	site := Site{"index.html": []byte("ours"), solverFile: nil}
	theirs := writeTemp(t, "index.html", []byte("theirs"))
	require.ErrorContains(t, site.Write(filepath.Dir(theirs)), "has its own index.html")
	content, err := os.ReadFile(theirs)
	require.NoError(t, err)
	assert.Equal(t, "theirs", string(content))

	beside := writeTemp(t, "CNAME", nil)
	for range 2 {
		require.NoError(t, site.Write(filepath.Dir(beside)))
	}
	assert.FileExists(t, beside)
}

func TestALongSearchCanBeStopped(t *testing.T) {
	everywhere(t, func(t setting) {
		// Its best value takes far longer to prove than the page allows.
		var marks, gaps []string
		for i := range 30 {
			marks = append(marks, fmt.Sprint("x", i))
			for j := range i {
				gaps = append(gaps, fmt.Sprintf("abs(x%d - x%d) * %d", i, j, (7*i+13*j*j)%19))
			}
		}
		p := watchModel(t)
		p.search(fmt.Sprintf("%s in 1..30\nalldifferent(%[1]s)\nminimize %s", strings.Join(marks, ", "), strings.Join(gaps, " + ")))
		p.awaitText("#activity", "Searching")
		p.drag("mouse", p.middle("#stop"))
		p.awaitText("#watch-status", "Stopped")
		assert.Equal(t, 1, p.count("#working[hidden]"))
		p.search("quick in 1..2")
		p.awaitText(".graph", "quick")
	})
}
