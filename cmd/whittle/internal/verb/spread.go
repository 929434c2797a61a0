package verb

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/cluster"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// maxSavedPuzzles bounds a batch under --checkpoint, which is read before any
// work so that a foreign file can be refused.
const maxSavedPuzzles = 1_000_000

// spread is a job's state under --shard and --checkpoint.
type spread struct {
	fingerprint *cluster.Fingerprint
	saved       *cluster.Checkpoint
	preread     []input.Item // the shard's items, if all must be read before any work
	splitsCount bool         // the shards share one puzzle's count, not a batch
}

// errUnsaved ends the work when a checkpoint cannot be saved. Closing it tells why.
var errUnsaved = errors.New("the checkpoint cannot be saved")

// runSpread runs a verb under the job's shard and checkpoint, if it has any.
func (j *Job) runSpread(ctx context.Context, run func(context.Context, *Job) error) (err error) {
	if j.Shard.Of == 0 && j.Checkpoint == "" {
		return run(ctx, j)
	}
	if j.Verb == "count" && j.Search.NodeLimit > 0 {
		return errors.New("--node-limit cannot go with --shard or --checkpoint: use --timeout")
	}
	question := append([]string{j.Verb}, j.Places...)
	if j.All {
		question = append(question, "all")
	}
	j.fingerprint = cluster.NewFingerprint(strings.Join(question, " "), j.Limit)

	if j.Checkpoint != "" {
		var abort context.CancelCauseFunc
		ctx, abort = context.WithCancelCause(ctx)
		defer abort(nil)
		if err := j.openCheckpoint(ctx, func() { abort(errUnsaved) }); err != nil {
			return err
		}
	}
	if j.saved != nil {
		defer func() { err = errors.Join(j.saved.Close(), err) }()
	}
	if j.Shard.Of == 0 || j.Format != "json" {
		return run(ctx, j)
	}
	labeller := cluster.NewLabeller(j.Stdout, j.Shard)
	j.Stdout = labeller
	if err := run(ctx, j); err != nil {
		return err
	}
	if ctx.Err() != nil || j.splitsCount && j.status != ExitAnswered {
		return labeller.Finish(nil)
	}
	return labeller.Finish(&cluster.Seal{
		Fingerprint: j.fingerprint.String(), Former: j.fingerprint.Former(),
		Puzzles: j.fingerprint.Puzzles(), Split: j.splitsCount, Limit: j.Limit, Exit: int(j.status),
	})
}

func (j *Job) openCheckpoint(ctx context.Context, abort context.CancelFunc) (err error) {
	for it := range j.dealItems(ctx, func() {}) {
		j.preread = append(j.preread, it)
		if len(j.preread) > maxSavedPuzzles {
			return fmt.Errorf("a checkpoint holds at most %d puzzles: use more shards", maxSavedPuzzles)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// A mistyped command must not leave a checkpoint that the right one would refuse.
	if slices.ContainsFunc(j.preread, func(it input.Item) bool { return it.Err == nil }) {
		j.saved, err = cluster.Open(j.Checkpoint, j.fingerprint, j.Shard, abort)
	}
	return err
}

// ownItems is [input.Source.Items], less those of other shards.
func (j *Job) ownItems(ctx context.Context, idle func()) iter.Seq[input.Item] {
	switch {
	case j.Checkpoint != "" || j.preread != nil:
		return slices.Values(j.preread)
	case j.Shard.Of > 0:
		return j.dealItems(ctx, idle)
	}
	return j.source.Items(ctx, idle)
}

// dealItems yields the shard's items, and adds every item to the fingerprint.
// The first is held back, because a count of only one puzzle is every shard's.
func (j *Job) dealItems(ctx context.Context, idle func()) iter.Seq[input.Item] {
	return func(yield func(input.Item) bool) {
		var first input.Item
		for it := range j.source.Items(ctx, idle) {
			position := j.fingerprint.Puzzles()
			if it.Err != nil {
				it.Puzzle = nil
			}
			j.fingerprint.Add(it.Puzzle)
			if position == 0 {
				first = it
				continue
			}
			if position == 1 && j.Shard.HasPuzzle(0) && !yield(first) || j.Shard.HasPuzzle(position) && !yield(it) {
				return
			}
		}
		if j.fingerprint.Puzzles() == 1 && ctx.Err() == nil {
			j.splitsCount = j.Verb == "count" && j.Shard.Of > 0 && first.Err == nil
			if j.splitsCount || j.Shard.HasPuzzle(0) {
				yield(first)
			}
		}
	}
}

// countOwnPuzzles is [input.Source.Count], less those of other shards.
func (j *Job) countOwnPuzzles(ctx context.Context) int {
	n := j.source.Count(ctx)
	if n <= 1 || j.Shard.Of == 0 {
		return n
	}
	return (n + j.Shard.Of - j.Shard.Index) / j.Shard.Of
}

// countInParts is [searcher.count] under a checkpoint, or for a shard of one count.
func (j *Job) countInParts(ctx context.Context, s *searcher, p problem.Puzzle, o *outcome) error {
	p, err := s.atBest(ctx, p, o)
	if err != nil {
		return err
	}
	if err := s.load(ctx, p, false); err != nil {
		return err
	}
	count := cluster.Count{Puzzle: p, Model: s.model, Moves: s.moves, Options: s.options, Limit: j.Limit, Checkpoint: j.saved}
	if j.splitsCount {
		count.Shard = j.Shard
		if j.Format != "json" {
			o.name += ", shard " + j.Shard.String()
		}
	}
	total, err := count.Run(ctx)
	if total.Migrated {
		j.note("%s: the checkpoint is from an earlier release, which took the model to mean something else; what no longer holds is counted again", p.Name())
	}
	o.count, o.complete = total.Count, total.Complete
	o.addWork(total.Stats)
	o.settle(err)
	return err
}
