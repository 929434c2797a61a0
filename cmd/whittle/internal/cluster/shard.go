// Package cluster lets work outlive a process and spread over machines: it deals
// work into shards, keeps checkpoints, and merges the shards' output.
// docs/clusters.md describes the formats.
package cluster

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strconv"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// maxShards is the most shards that a job may have.
const maxShards = 10_000

// A Shard is part Index, from 1, of Of. The zero Shard is the whole job.
// A *Shard is a flag's value.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// Set reads I/N.
func (s *Shard) Set(text string) error {
	left, right, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(left))
	of, errOf := strconv.Atoi(strings.TrimSpace(right))
	*s = (Shard{index, of})
	if errIndex != nil || errOf != nil || !s.valid() {
		return fmt.Errorf("write I/N, such as 3/8, with I from 1 to N and N at most %d", maxShards)
	}
	return nil
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Of && s.Of <= maxShards }

func (s Shard) String() string {
	if s == (Shard{}) {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Of)
}

// Type names the flag's value in help.
func (Shard) Type() string { return "I/N" }

// HasPuzzle reports whether puzzle i of a batch, from 0, is the shard's.
func (s Shard) HasPuzzle(i int64) bool { return s.Of == 0 || i%int64(s.Of) == int64(s.Index-1) }

// hasPart reports whether part i of a count is the shard's. Each round of dealing
// starts somewhere else, or a shard might get the same branch of every node.
func (s Shard) hasPart(i int) bool {
	if s.Of == 0 {
		return true
	}
	round := sha256.Sum256(binary.BigEndian.AppendUint32(nil, uint32(i/s.Of)))
	return (uint64(i)+uint64(binary.BigEndian.Uint32(round[:])))%uint64(s.Of) == uint64(s.Index-1)
}

// parts returns how many parts the whole count is cut into.
func (s Shard) parts() int { return min(max(256*s.Of, 4096), 1<<18) }

// A Fingerprint identifies a job as the user stated it: the question and every
// puzzle. It leaves out names, and whatever changes only how the answer is found.
type Fingerprint struct {
	hash    hash.Hash
	former  hash.Hash // as an earlier release had it: see [problem.Revised]
	puzzles int64
	scratch []byte
}

// NewFingerprint starts on a question such as "count" with a limit, or 0.
func NewFingerprint(question string, limit int64) *Fingerprint {
	f := &Fingerprint{hash: sha256.New(), former: sha256.New()}
	fmt.Fprintf(io.MultiWriter(f.hash, f.former), "%s %d\n", question, limit)
	return f
}

// Add takes the next puzzle, or nil for one that could not be read.
func (f *Fingerprint) Add(p problem.Puzzle) {
	f.scratch = append(f.scratch[:0], '\n')
	if p != nil {
		f.scratch = p.AppendIdentity(f.scratch)
	}
	f.hash.Write(f.scratch)
	if revised, ok := p.(problem.Revised); ok {
		f.scratch = revised.AppendFormerIdentity(f.scratch[:1])
	}
	f.former.Write(f.scratch)
	f.puzzles++
}

// Puzzles returns how many have been added.
func (f *Fingerprint) Puzzles() int64 { return f.puzzles }

func (f *Fingerprint) String() string { return digest(f.hash) }

// Former returns the job's fingerprint in a release that took a puzzle to mean something else, or "" if none did.
func (f *Fingerprint) Former() string {
	if former := digest(f.former); former != f.String() {
		return former
	}
	return ""
}

func digest(h hash.Hash) string { return hex.EncodeToString(h.Sum(nil)[:16]) }
