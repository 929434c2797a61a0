package cluster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	checkpointFormat  = "whittle checkpoint"
	checkpointVersion = 1
	maxCheckpoint     = 1 << 30 // bytes

	// Saves come a tenth of the time so far apart, within these bounds.
	minSaveInterval = 20 * time.Millisecond
	maxSaveInterval = 10 * time.Second
)

// An envelope is the file. Its checksum covers the bytes of the content.
type envelope struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"`
	Content json.RawMessage `json:"content"`
}

type content struct {
	Fingerprint string            `json:"fingerprint"`
	Shard       Shard             `json:"shard,omitzero"`
	Counts      map[string]*tally `json:"counts"` // by each puzzle's own fingerprint
}

// A tally is a count under way. Once it is finished, it has no parts.
type tally struct {
	Count int64  `json:"count"` // besides that of the parts
	Parts []part `json:"parts,omitempty"`
}

type part struct {
	Decisions []decision `json:"decisions"`
	Count     *int64     `json:"count,omitempty"` // nil until it is finished
}

// A decision is a problem.Fact, so it holds under any model of the puzzle.
type decision struct {
	Cell  int  `json:"cell"`
	Value int  `json:"value,omitempty"`
	Not   bool `json:"not,omitempty"`
}

// A Checkpoint keeps the progress of a job's counts in a file.
type Checkpoint struct {
	path string

	mu      sync.Mutex
	content content
	dirty   bool

	closing chan struct{}
	saving  sync.WaitGroup
	err     error
}

// Open resumes the file at path, or makes it once there is progress. It refuses, and leaves as it is,
// any file but an intact checkpoint of the same job. A save that fails later
// calls abort, and is reported by Close.
func Open(path string, job *Fingerprint, shard Shard, abort context.CancelFunc) (*Checkpoint, error) {
	c := &Checkpoint{path: path, closing: make(chan struct{})}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		c.path = target
	}
	err := c.load()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.content, err = content{job.String(), shard, map[string]*tally{}}, nil
	case err != nil:
	case c.content.Fingerprint != job.String() && c.content.Fingerprint != digest(job.former):
		err = errors.New("it belongs to another problem: the puzzles, the rules or --limit differ")
	case c.content.Shard != shard:
		err = fmt.Errorf("it belongs to %s, not %s", c.content.Shard.describe(), shard.describe())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot resume from checkpoint %s: %w\nThe file is unchanged. To start afresh, remove it or name another", path, err)
	}
	c.saving.Go(func() { c.keepSaving(abort) })
	return c, nil
}

func (s Shard) describe() string {
	if s == (Shard{}) {
		return "a count without --shard"
	}
	return "shard " + s.String()
}

func (c *Checkpoint) load() error {
	info, err := os.Stat(c.path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxCheckpoint {
		return errors.New("it is not a checkpoint")
	}
	data, err := os.ReadFile(c.path)
	if err != nil {
		return err
	}
	var e envelope
	switch err := json.Unmarshal(data, &e); {
	case err != nil || e.Format != checkpointFormat:
		return errors.New("it is damaged, or not a checkpoint")
	case e.Version != checkpointVersion:
		return fmt.Errorf("it has format version %d, and this release reads version %d", e.Version, checkpointVersion)
	case e.SHA256 != checksum(e.Content) || json.Unmarshal(e.Content, &c.content) != nil || c.content.Counts == nil:
		return errors.New("it is damaged: its checksum does not match")
	}
	return nil
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (c *Checkpoint) keepSaving(abort context.CancelFunc) {
	for began := time.Now(); ; {
		select {
		case <-c.closing:
			return
		case <-time.After(min(max(time.Since(began)/10, minSaveInterval), maxSaveInterval)):
		}
		c.err = c.save()
		if c.err != nil {
			abort()
			return
		}
	}
}

// Close saves what is left, and returns the first failure to save.
func (c *Checkpoint) Close() error {
	close(c.closing)
	c.saving.Wait()
	if c.err != nil {
		return c.err
	}
	return c.save()
}

// update runs change under the lock, and has the result saved soon.
func (c *Checkpoint) update(change func(counts map[string]*tally)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(c.content.Counts)
	c.dirty = true
}

func (c *Checkpoint) save() error {
	c.mu.Lock()
	if !c.dirty {
		c.mu.Unlock()
		return nil
	}
	data, err := json.Marshal(c.content)
	c.dirty = false
	c.mu.Unlock()
	if err == nil {
		data, err = json.Marshal(envelope{checkpointFormat, checkpointVersion, checksum(data), data})
	}
	if err == nil {
		err = replaceFile(c.path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot save checkpoint %s: %w", c.path, err)
	}
	return nil
}

// replaceFile leaves at path either all of data or what was there before. The
// draft has a fixed name, so that kills leave at most one behind.
func replaceFile(path string, data []byte) error {
	draft := path + ".whittle-draft"
	_ = os.Remove(draft) // if it stays, the next line says so
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	err = cmp.Or(err, f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}
