package verb

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
)

// Rate grades each puzzle.
func Rate(ctx context.Context, j *Job) error {
	if err := j.needTutored(); err != nil {
		return err
	}
	return j.answerEach(ctx, func(ctx context.Context, w *worker, puzzle problem.Puzzle) (err error) {
		o, began := &w.outcome, time.Now()
		o.status, o.complete = search.Solved, true
		o.rating, err = puzzle.(problem.Tutored).Rate(ctx)
		if err != nil {
			o.status, o.rating = search.Unknown, deduce.Rating{}
		}
		o.work.Time = time.Since(began)
		return err
	})
}

// sayRules lists the rules that a rating's steps rest on, each with their number.
func sayRules(counts map[string]int) string {
	var words []string
	for rule, count := range counts {
		words = append(words, rule+" "+strconv.Itoa(count))
	}
	slices.Sort(words)
	return strings.Join(words, ", ")
}
