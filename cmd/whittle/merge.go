package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/cluster"
	"github.com/whittle/whittle/search"
)

func init() { register(newMergeCommand) }

func newMergeCommand() *cobra.Command {
	j := &job{verb: "count", options: options{format: "text"}}
	cmd := &cobra.Command{
		Use:   "merge [FILE...]",
		Short: "Combine the results of shards",
		Long: `Combine what the shards of one job printed under --shard I/N --format json. The
shards of a count give its total. Those of a batch give its JSON lines, in the order
of the input. Missing, repeated, unfinished and foreign shards are refused by name.
A file may hold several shards; "-" or none is standard input.`,
		Example: `  whittle count nqueens 14 --shard 1/2 --format json > 1.json
  whittle count nqueens 14 --shard 2/2 --format json > 2.json
  whittle merge 1.json 2.json`,
		RunE: func(cmd *cobra.Command, names []string) error {
			if j.stdin, j.stdout, j.stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(); len(names) == 0 {
				if names = []string{"-"}; isTerminal(j.stdin) {
					return usageError(cmd, errors.New("merge needs the shards' files"))
				}
			}
			return j.merge(cmd.Context(), names)
		},
	}
	menuOf("text", "json").addFlag(cmd, &j.format, "format", "the form of a count's total")
	return cmd
}

func (j *job) merge(ctx context.Context, names []string) error {
	sources := make([]*cluster.Source, len(names))
	for i, name := range names {
		r := j.stdin
		if name == "-" {
			name = "stdin"
		} else {
			file, err := os.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			r = file
		}
		data, err := rereadable(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		sources[i] = &cluster.Source{Name: name, Data: data}
	}
	shards, err := cluster.Gather(sources)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(j.stdout)
	if shards.Split {
		err = j.mergeCount(shards, out)
	} else {
		err = shards.Results(func(object []byte) error {
			_, _ = out.Write(object) // the next write returns the error
			return errors.Join(out.WriteByte('\n'), ctx.Err())
		})
	}
	for status := range shards.Exits() {
		j.fail(exitStatus(status))
	}
	if err = cmp.Or(err, out.Flush()); err != nil || j.status == exitAnswered {
		return err
	}
	return j.status
}

// rereadable leaves a file on disk, and takes a pipe into memory.
func rereadable(ctx context.Context, r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(file, 0, info.Size()), nil
		}
	}
	const limit = 1 << 30
	data, err := io.ReadAll(io.LimitReader(&patientReader{ctx: ctx, r: r, idle: func() {}}, limit))
	if len(data) == limit {
		err = errors.New("a pipe may bring at most 1 GiB: save the shards in files")
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// mergeCount prints the total as count would, with the work if every shard gave it.
func (j *job) mergeCount(shards *cluster.Job, out io.Writer) error {
	p := &printer{job: j, out: out}
	o := &p.outcome
	o.complete, j.stats = true, true
	err := shards.Results(func(object []byte) error {
		var share struct {
			Name     string
			Count    *int64
			Complete bool
			Stats    *struct {
				Nodes, Checks, Failures int64
				Seconds                 float64
			}
		}
		if err := json.Unmarshal(object, &share); err != nil || share.Count == nil || *share.Count < 0 {
			return fmt.Errorf("cannot merge: a shard has no count: %.200s", object)
		}
		o.name, o.count, o.complete = cmp.Or(o.name, share.Name), o.count+*share.Count, o.complete && share.Complete
		if s := share.Stats; s != nil {
			o.addWork(search.Stats{Nodes: s.Nodes, Checks: s.Checks, Failures: s.Failures, Time: time.Duration(s.Seconds * 1e9)})
		} else {
			j.stats = false
		}
		return nil
	})
	if err != nil {
		return err
	}
	if shards.Limit > 0 && o.count >= shards.Limit {
		o.count, o.complete = shards.Limit, false
	}
	o.settle(nil)
	p.end()
	return nil
}
