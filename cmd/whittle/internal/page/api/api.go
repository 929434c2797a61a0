// Package api answers the page's questions, for the server of "whittle play" and
// for the static site's WebAssembly alike. It does not import net/http, which
// would add a third to the site.
//
// The page solves nothing itself. It sends a [board] to a route and gets JSON back,
// or a sentence. Nothing is kept between questions.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"
)

// TimeLimit bounds the work on one question.
const TimeLimit = 30 * time.Second

// The most that a question's body may hold, by what it carries. Decoded, JSON takes
// up to a hundred times its size.
const (
	maxOrderBytes = 16 << 10
	maxBoardBytes = 1 << 20 // the largest board, with every pencil mark, takes a third of this
	maxFileBytes  = 32 << 20
	maxTextBytes  = 4 << 20   // of a file that is no picture; the rest is not read
	maxGraphBytes = 256 << 10 // likewise, of a graph or a model
)

// A route turns a question into the JSON of its answer.
type route struct {
	maxBytes int
	answer   func(ctx context.Context, query url.Values, body []byte) ([]byte, error)
}

var routes = map[string]route{
	"read":       {maxFileBytes, read},
	"sample":     {maxOrderBytes, fromJSON(sample)},
	"samples":    {maxOrderBytes, fromJSON(modelSamples)},
	"blank":      {maxOrderBytes, fromJSON(blank)},
	"generate":   {maxOrderBytes, fromJSON(generate)},
	"describe":   {maxBoardBytes, fromJSON(describe)},
	"revise":     {maxBoardBytes, fromJSON(revise)},
	"save":       {maxBoardBytes, fromJSON(save)},
	"verdict":    {maxBoardBytes, fromJSON(judge)},
	"candidates": {maxBoardBytes, fromJSON(candidates)},
	"review":     {maxBoardBytes, fromJSON(review)},
	"hint":       {maxBoardBytes, fromJSON(hint)},
	"trace":      {maxBoardBytes, fromJSON(traceBoard)},
}

// Answer takes an address such as "read?problem=sudoku", and returns JSON. The text of an error is for the user.
func Answer(ctx context.Context, address string, body io.Reader) ([]byte, error) {
	question, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	r, known := routes[question.Path]
	if !known {
		return nil, fmt.Errorf("unknown question %.40q", question.Path)
	}
	ctx, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	// Only once the body is read to its end does a server notice its client leaving.
	content, err := io.ReadAll(io.LimitReader(body, int64(r.maxBytes)+1))
	if err != nil {
		return nil, err
	}
	if len(content) > r.maxBytes {
		return nil, tooLargeError(r.maxBytes)
	}
	answer, err := r.answer(ctx, question.Query(), content)
	if tooLarge, ok := errors.AsType[tooLargeError](err); ok {
		return nil, tooLarge
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errTooLong
	}
	return answer, err
}

// errTooLong is the end of a question that has passed [TimeLimit].
var errTooLong = errors.New("that took too long for the page; the command has no time limit")

// A tooLargeError is the limit in bytes that a question has passed.
type tooLargeError int

func (limit tooLargeError) Error() string {
	size := fmt.Sprintf("%d MB", limit>>20)
	if limit < 1<<20 {
		size = fmt.Sprintf("%d kB", limit>>10)
	}
	return "that is too large: the page takes up to " + size
}

// fromJSON adapts a function whose question comes as JSON.
func fromJSON[Q, A any](f func(context.Context, Q) (A, error)) func(context.Context, url.Values, []byte) ([]byte, error) {
	return func(ctx context.Context, _ url.Values, body []byte) ([]byte, error) {
		var question Q
		if json.Unmarshal(body, &question) != nil {
			return nil, errors.New("that is not a puzzle as the page writes one: its JSON is damaged")
		}
		answer, err := f(ctx, question)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}
}
