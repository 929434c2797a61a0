package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// quickNodes is the size of a count that is sooner redone than cut up and saved.
const quickNodes = 20_000

// A Count is one puzzle's count, or a shard of it, done part by part.
type Count struct {
	Puzzle     problem.Puzzle
	Model      *problem.Model
	Moves      []problem.Fact // made besides the clues
	Options    search.Options
	Limit      int64       // 0 for none
	Shard      Shard       // of this count, not of a batch
	Checkpoint *Checkpoint // may be nil
}

// A Total is what a [Count] found. The stats are of this process alone.
type Total struct {
	Count    int64
	Complete bool
	Stats    search.Stats
	Migrated bool // the checkpoint had only a count under a former reading of the puzzle
}

// Run counts. If it is cut short it returns the error with the total so far.
func (c Count) Run(ctx context.Context) (total Total, err error) {
	began := time.Now()
	if c.Checkpoint == nil {
		c.Checkpoint = &Checkpoint{content: content{Counts: map[string]*tally{}}}
	}
	identity := NewFingerprint("puzzle", 0)
	identity.Add(c.Puzzle)
	key := identity.String()

	var t tally // a copy, since a batch may hold one puzzle twice
	var former *tally
	resumed := false
	c.Checkpoint.update(func(counts map[string]*tally) {
		if saved := counts[key]; saved != nil {
			t, resumed = tally{saved.Count, slices.Clone(saved.Parts)}, true
		}
		former = counts[identity.Former()] // it stays in the file as it is
	})
	if !resumed {
		t, total.Stats, err = c.begin(ctx)
		if err != nil {
			return total, err
		}
		if former != nil {
			t, total.Migrated = c.migrate(*former, t), true
		}
	}
	c.Checkpoint.update(func(counts map[string]*tally) { counts[key] = &t })

	p := progress{Count: c, tally: &t, total: total, began: began}
	err = p.countParts(ctx)
	total = p.total
	if c.Limit > 0 && total.Count >= c.Limit {
		total.Count, err = c.Limit, nil
	} else {
		total.Complete = err == nil
	}
	if err == nil {
		c.Checkpoint.update(func(counts map[string]*tally) { counts[key] = &tally{Count: total.Count} })
	}
	total.Stats.Solutions, total.Stats.Time = total.Count, time.Since(began)
	return total, err
}

// migrate gives a fresh tally what still holds of one that took in the values of auxiliary variables.
// A count of 0 or 1 is the same without them. Under any other change of meaning, nothing holds.
func (c Count) migrate(former, fresh tally) tally {
	switch {
	case len(c.Model.CSP.Auxiliaries()) == 0:
		return fresh
	case former.Parts == nil && former.Count <= 1 && c.Shard.Of <= 1: // a shard's share may have changed
		return former
	}
	known := map[string]*int64{}
	for _, p := range former.Parts {
		if p.Count != nil && *p.Count <= 1 {
			known[fmt.Sprint(p.Decisions)] = p.Count
		}
	}
	for i, p := range fresh.Parts {
		fresh.Parts[i].Count = known[fmt.Sprint(p.Decisions)]
	}
	return fresh
}

func (c Count) newSolver(ctx context.Context, nodeLimit int64) (*search.Solver, error) {
	options := c.Options
	options.Workers, options.Progress, options.NodeLimit = 1, nil, nodeLimit
	return search.NewContext(ctx, c.Model.CSP, options)
}

// begin finishes a small count, and cuts up any other.
func (c Count) begin(ctx context.Context) (t tally, stats search.Stats, err error) {
	if c.Shard.Of <= 1 {
		solver, err := c.newSolver(ctx, quickNodes)
		if err != nil {
			return t, stats, err
		}
		count, err := solver.Count(ctx, c.Limit, c.Model.Assumptions(c.Puzzle, c.Moves...)...)
		stats = solver.Stats()
		if !errors.Is(err, search.ErrNodeLimit) {
			return tally{Count: count}, stats, err
		}
	}
	t.Parts, err = c.split(ctx)
	return t, stats, err
}

// progress is what a count's workers share.
type progress struct {
	Count
	tally *tally
	began time.Time

	mu       sync.Mutex
	total    Total
	finished int
}

func (p *progress) countParts(ctx context.Context) error {
	p.total.Count = p.tally.Count
	waiting := make(chan *part, len(p.tally.Parts))
	for i := range p.tally.Parts {
		if next := &p.tally.Parts[i]; next.Count == nil {
			waiting <- next
		} else {
			p.total.Count += *next.Count
			p.finished++
		}
	}
	close(waiting)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(max(p.Options.Workers, 1), len(waiting)) {
		workers.Go(func() error { return p.work(ctx, waiting) })
	}
	err := workers.Wait()
	if p.finished == len(p.tally.Parts) {
		return nil
	}
	return err
}

var errEnough = errors.New("the limit was reached")

func (p *progress) work(ctx context.Context, waiting <-chan *part) error {
	solver, err := p.newSolver(ctx, 0)
	if err != nil {
		return err
	}
	clues := slices.Clip(p.Model.Assumptions(p.Puzzle, p.Moves...))
	for next := range waiting {
		assume := clues
		for _, d := range next.Decisions {
			assume = append(assume, p.Model.Literal(problem.Fact(d)))
		}
		count, err := solver.Count(ctx, p.Limit, assume...)
		if err == nil {
			p.Checkpoint.update(func(map[string]*tally) { next.Count = &count })
		}
		if enough := p.add(count, solver.Stats(), err == nil); enough {
			return errEnough
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
	}
	return nil
}

// add takes in one part's work, and reports whether the limit is reached.
func (p *progress) add(count int64, work search.Stats, finished bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total.Count += count
	if finished {
		p.finished++
	}
	stats := &p.total.Stats
	stats.Nodes += work.Nodes
	stats.Checks += work.Checks
	stats.Failures += work.Failures
	if show := p.Options.Progress; show != nil {
		stats.Solutions, stats.Time = p.total.Count, time.Since(p.began)
		show(*stats, float64(p.finished)/float64(len(p.tally.Parts)))
	}
	return p.Limit > 0 && p.total.Count >= p.Limit
}
