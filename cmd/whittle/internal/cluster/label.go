package cluster

import (
	"bytes"
	"encoding/json"
	"io"
)

const shardVersion = 1

// A label is the "shard" field, which comes last in each line of a shard's JSON.
// The last line of a shard that ran to its end has the seal too.
type label struct {
	Version int `json:"version"`
	Shard
	Seal *Seal `json:"finished,omitempty"`
}

// A Seal says what job a finished shard belongs to.
type Seal struct {
	Fingerprint string `json:"fingerprint"`
	Former      string `json:"former,omitempty"` // see [Fingerprint.Former]
	Puzzles     int64  `json:"puzzles"`          // in the whole job
	Split       bool   `json:"split,omitempty"`  // the shards share one count, not a batch
	Limit       int64  `json:"limit,omitempty"`  // of that count
	Exit        int    `json:"exit"`             // the shard's exit status
}

var labelKey, newline = []byte(`"shard":`), []byte("\n")

// A Labeller adds the "shard" field to the JSON lines written to it. It holds
// back the latest line, which may turn out to be the last.
type Labeller struct {
	w       io.Writer
	label   label
	plain   []byte // the label without a seal
	pending []byte
	out     []byte
}

// NewLabeller returns a Labeller that writes to w.
func NewLabeller(w io.Writer, shard Shard) *Labeller {
	l := &Labeller{w: w, label: label{Version: shardVersion, Shard: shard}}
	l.plain, _ = json.Marshal(l.label) // it has only numbers and strings
	return l
}

func (l *Labeller) Write(data []byte) (int, error) {
	midLine := !bytes.HasSuffix(l.pending, newline) && !bytes.Contains(data, newline)
	l.pending, l.out = append(l.pending, data...), l.out[:0]
	if midLine {
		return len(data), nil
	}
	rest := l.pending
	for {
		line, after, _ := bytes.Cut(rest, newline)
		if len(after) == 0 {
			break
		}
		l.out, rest = appendLabelled(l.out, line, l.plain), after
	}
	if len(l.out) == 0 {
		return len(data), nil
	}
	l.pending = append(l.pending[:0], rest...)
	_, err := l.w.Write(l.out)
	return len(data), err
}

// Finish writes the last line, with the seal unless that is nil. A shard with no
// puzzles gets a line that has only the label.
func (l *Labeller) Finish(seal *Seal) error {
	l.label.Seal = seal
	last, _ := json.Marshal(l.label)
	_, err := l.w.Write(appendLabelled(nil, bytes.TrimSpace(l.pending), last))
	return err
}

func appendLabelled(dst, object, label []byte) []byte {
	if len(object) == 0 {
		dst = append(dst, '{')
	} else {
		dst = append(append(dst, object[:len(object)-1]...), ',')
	}
	return append(append(append(dst, labelKey...), label...), '}', '\n')
}

// cutLabel undoes appendLabelled. It returns a slice of line, which it changes,
// or nothing if the line had only the label.
func cutLabel(line []byte) (object, label []byte, ok bool) {
	line = bytes.TrimSpace(line)
	at := bytes.LastIndex(line, labelKey)
	if at < 1 || line[len(line)-1] != '}' {
		return nil, nil, false
	}
	label = line[at+len(labelKey) : len(line)-1]
	if at > 1 {
		line[at-1] = '}'
		object = line[:at]
	}
	return object, label, true
}
