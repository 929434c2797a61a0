package verb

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

	"github.com/whittle/whittle/cmd/whittle/internal/cluster"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/search"
)

// Merge combines the shards in the named files.
func Merge(ctx context.Context, j *Job, names []string) error {
	sources := make([]*cluster.Source, len(names))
	for i, name := range names {
		r := j.Stdin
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
	out := bufio.NewWriter(j.Stdout)
	if shards.Split {
		err = j.mergeCount(shards, out)
	} else {
		err = shards.Results(func(object []byte) error {
			_, _ = out.Write(object) // the next write returns the error
			return errors.Join(out.WriteByte('\n'), ctx.Err())
		})
	}
	for _, status := range shards.Exits {
		j.fail(ExitStatus(status))
	}
	if err := cmp.Or(err, out.Flush()); err != nil || j.status == ExitAnswered {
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
	data, err := io.ReadAll(io.LimitReader(input.Patient(ctx, r, func() {}), limit))
	if len(data) == limit {
		err = errors.New("a pipe may bring at most 1 GiB: save the shards in files")
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// mergeCount prints the total as count would, with the work if every shard gave it.
func (j *Job) mergeCount(shards *cluster.Job, out io.Writer) error {
	w := &worker{Job: j, out: out}
	o := &w.outcome
	o.complete, j.Stats = true, true
	err := shards.Results(func(object []byte) error {
		var share struct {
			Name      string
			Count     *int64
			Complete  bool
			Objective *int64
			Stats     *struct {
				Nodes, Checks, Failures int64
				Seconds                 float64
			}
		}
		if err := json.Unmarshal(object, &share); err != nil || share.Count == nil || *share.Count < 0 {
			return fmt.Errorf("cannot merge: a shard has no count: %.200s", object)
		}
		o.name, o.count, o.complete = cmp.Or(o.name, share.Name), o.count+*share.Count, o.complete && share.Complete
		if share.Objective != nil { // every shard has found the best value for itself
			o.objective, o.goal = *share.Objective, fmt.Sprint("the objective at ", *share.Objective)
		}
		if s := share.Stats; s != nil {
			o.addWork(search.Stats{Nodes: s.Nodes, Checks: s.Checks, Failures: s.Failures, Time: time.Duration(s.Seconds * 1e9)})
		} else {
			j.Stats = false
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
	w.print(true)
	return nil
}
