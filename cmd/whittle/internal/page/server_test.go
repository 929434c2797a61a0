package page

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func post(ctx context.Context, h http.Handler, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	h.ServeHTTP(response, httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:8392"+path, strings.NewReader(body)))
	return response
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8392", "", http.StatusOK},
		{"127.0.0.1:8392", "http://127.0.0.1:8392", http.StatusOK},
		{"LocalHost:9000", "http://localhost:9000", http.StatusOK},
		{"[::1]:8392", "", http.StatusOK},
		{"example.test:8392", "", http.StatusForbidden},
		{"example.test:8392", "http://example.test:8392", http.StatusForbidden},
		{"localhost.example.test", "", http.StatusForbidden},
		{"", "", http.StatusForbidden},
		{"127.0.0.1:8392", "http://example.test", http.StatusForbidden},
		{"127.0.0.1:8392", "http://127.0.0.1:9000", http.StatusForbidden},
		{"127.0.0.1:8392", "null", http.StatusForbidden},
	} {
		for method, path := range map[string]string{http.MethodGet: "/", http.MethodPost: "/api/sample"} {
			request := httptest.NewRequest(method, path, strings.NewReader(`{"problem": "sudoku"}`))
			request.Host = c.host
			if c.origin != "" {
				request.Header.Set("Origin", c.origin)
			}
			response := httptest.NewRecorder()
			newHandler().ServeHTTP(response, request)
			assert.Equal(t, c.want, response.Code, "%s with Host %q and Origin %q", method, c.host, c.origin)
			assert.Contains(t, response.Header().Get("Content-Security-Policy"), "default-src 'self'")
		}
	}
}

func TestServeOnLoopbackUntilTold(t *testing.T) {
	listener, err := Listen(0)
	require.NoError(t, err)
	assert.True(t, listener.Addr().(*net.TCPAddr).IP.IsLoopback())
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- Serve(ctx, listener) }()

	response, err := http.Get("http://" + listener.Addr().String() + "/main.js")
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Contains(t, response.Header.Get("Content-Type"), "javascript")
	stop()
	assert.NoError(t, <-stopped)
}

func TestOnlyAFewRequestsAreAnsweredAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := inTurn(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(2 * patience) }))
		codes := make(chan int)
		for range 2 { // turns are given back
			for range maxRequests + 1 {
				go func() { codes <- post(t.Context(), h, "/", "{}").Code }()
			}
			assert.Equal(t, http.StatusTooManyRequests, <-codes)
			for range maxRequests {
				assert.Equal(t, http.StatusOK, <-codes)
			}
		}
	})
}

func TestAnAnswerIsSoughtUnderItsRequest(t *testing.T) {
	gone, leave := context.WithCancel(t.Context())
	leave()
	response := post(gone, newHandler(), "/api/generate", `{"problem": "queens"}`)
	assert.Equal(t, http.StatusBadRequest, response.Code)
	assert.Contains(t, response.Body.String(), context.Canceled.Error())
}
