package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/cluster"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// maxSavedPuzzles bounds a batch under --checkpoint, which is read before any
// work so that a foreign file can be refused.
const maxSavedPuzzles = 1_000_000

// spread is a job's state under --shard and --checkpoint.
type spread struct {
	shard          cluster.Shard
	checkpointPath string

	fingerprint *cluster.Fingerprint
	checkpoint  *cluster.Checkpoint
	preread     []item // the shard's items, under a checkpoint
	splitsCount bool   // the shards share one puzzle's count, not a batch
}

func (j *job) addShardFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&j.shard, "shard", `do part I of N; "whittle merge" combines the parts' JSON`)
}

func (j *job) addCheckpointFlag(cmd *cobra.Command) {
	cmd.Flags().Func("checkpoint", "save progress in `FILE`, and resume from it", func(path string) error {
		if j.checkpointPath = path; path == "" {
			return errors.New("it needs a file's name")
		}
		return nil
	})
}

// errUnsaved ends the work when a checkpoint cannot be saved. Closing it tells why.
var errUnsaved = errors.New("the checkpoint cannot be saved")

// runSpread runs a verb under the job's shard and checkpoint, if it has any.
func (j *job) runSpread(ctx context.Context, run func(context.Context, *job) error) (err error) {
	if j.shard.Of == 0 && j.checkpointPath == "" {
		return run(ctx, j)
	}
	if j.verb == "count" && j.search.NodeLimit > 0 {
		return errors.New("--node-limit cannot go with --shard or --checkpoint: use --timeout")
	}
	question := append([]string{j.verb}, j.places...)
	if j.all {
		question = append(question, "all")
	}
	j.fingerprint = cluster.NewFingerprint(strings.Join(question, " "), j.limit)

	if j.checkpointPath != "" {
		var abort context.CancelCauseFunc
		ctx, abort = context.WithCancelCause(ctx)
		defer abort(nil)
		if err := j.openCheckpoint(ctx, func() { abort(errUnsaved) }); err != nil {
			return err
		}
	}
	if j.checkpoint != nil {
		defer func() { err = errors.Join(j.checkpoint.Close(), err) }()
	}
	if j.shard.Of == 0 || j.format != "json" {
		return run(ctx, j)
	}
	labeller := cluster.NewLabeller(j.stdout, j.shard)
	j.stdout = labeller
	if err := run(ctx, j); err != nil {
		return err
	}
	if ctx.Err() != nil || j.splitsCount && j.status != exitAnswered {
		return labeller.Finish(nil)
	}
	return labeller.Finish(&cluster.Seal{
		Fingerprint: j.fingerprint.String(), Puzzles: j.fingerprint.Puzzles(), Split: j.splitsCount, Limit: j.limit, Exit: int(j.status),
	})
}

func (j *job) openCheckpoint(ctx context.Context, abort context.CancelFunc) (err error) {
	for it := range j.dealItems(ctx, func() {}) {
		if j.preread = append(j.preread, it); len(j.preread) > maxSavedPuzzles {
			return fmt.Errorf("a checkpoint holds at most %d puzzles: use more shards", maxSavedPuzzles)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// A mistyped command must not leave a checkpoint that the right one would refuse.
	if slices.ContainsFunc(j.preread, func(it item) bool { return it.err == nil }) {
		j.checkpoint, err = cluster.Open(j.checkpointPath, j.fingerprint, j.shard, abort)
	}
	return err
}

// ownItems is [job.items], less those of other shards.
func (j *job) ownItems(ctx context.Context, idle func()) iter.Seq[item] {
	switch {
	case j.checkpointPath != "":
		return func(yield func(item) bool) {
			for _, it := range j.preread {
				if ctx.Err() != nil || !yield(it) {
					return
				}
			}
		}
	case j.shard.Of > 0:
		return j.dealItems(ctx, idle)
	}
	return j.items(ctx, idle)
}

// dealItems yields the shard's items, and adds every item to the fingerprint.
// The first is held back, because a count of only one puzzle is every shard's.
func (j *job) dealItems(ctx context.Context, idle func()) iter.Seq[item] {
	return func(yield func(item) bool) {
		var first item
		for it := range j.items(ctx, idle) {
			position := j.fingerprint.Puzzles()
			if it.err != nil {
				it.puzzle = nil
			}
			if j.fingerprint.Add(it.puzzle); position == 0 {
				first = it
				continue
			}
			if position == 1 && j.shard.HasPuzzle(0) && !yield(first) || j.shard.HasPuzzle(position) && !yield(it) {
				return
			}
		}
		if j.fingerprint.Puzzles() == 1 && ctx.Err() == nil {
			j.splitsCount = j.verb == "count" && j.shard.Of > 0 && first.err == nil
			if j.splitsCount || j.shard.HasPuzzle(0) {
				yield(first)
			}
		}
	}
}

// countOwnPuzzles is [job.countPuzzles], less those of other shards.
func (j *job) countOwnPuzzles(ctx context.Context) int {
	n := j.countPuzzles(ctx)
	if n <= 1 || j.shard.Of == 0 {
		return n
	}
	return (n + j.shard.Of - j.shard.Index) / j.shard.Of
}

// countInParts is [searcher.count] under a checkpoint, or for a shard of one count.
func (j *job) countInParts(ctx context.Context, s *searcher, p problem.Puzzle, o *outcome) error {
	if err := s.load(ctx, p, false); err != nil {
		return err
	}
	moves, err := parseMoves(p, j.places)
	if err != nil {
		return err
	}
	count := cluster.Count{Puzzle: p, Model: s.model, Moves: moves, Options: s.options, Limit: j.limit, Checkpoint: j.checkpoint}
	if j.splitsCount {
		if count.Shard = j.shard; j.format != "json" {
			o.name += ", shard " + j.shard.String()
		}
	}
	total, err := count.Run(ctx)
	o.count, o.complete = total.Count, total.Complete
	o.addWork(total.Stats)
	o.settle(err)
	return err
}
