package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxLine       = 1 << 30 // bytes; one line may list every solution
	maxComplaints = 20
)

// A Source holds the output of any number of shards, one after another.
type Source struct {
	Name string
	Data *io.SectionReader
}

// An output is one shard's stretch of a source.
type output struct {
	label
	source     *Source
	start, end int64
	results    int64
	outdated   bool
}

func (o *output) String() string { return fmt.Sprintf("shard %v (%s)", o.Shard, o.source.Name) }

// A Job is every shard of one job, each finished. Its results stay in the
// sources, so a batch of any length merges in little memory.
type Job struct {
	Seal          // the first shard's
	Exits   []int // each shard's exit status
	outputs []*output
}

// Gather checks that the sources hold each shard of one job exactly once. Its
// error names all that are missing, repeated, unfinished or foreign.
func Gather(sources []*Source) (*Job, error) {
	var outputs []*output
	var complaints []string
	complain := func(format string, args ...any) { complaints = append(complaints, fmt.Sprintf(format, args...)) }
	for _, source := range sources {
		found, err := scan(source)
		outputs = append(outputs, found...)
		if err != nil {
			complain("%s: %v", source.Name, err)
		}
	}
	unsealOutdated(outputs)
	if usual := commonest(outputs); usual != nil {
		job := &Job{outputs: make([]*output, usual.Of)}
		for _, o := range outputs {
			switch {
			case o.Of != usual.Of || o.Seal != nil && o.job() != usual.job():
				complain("%v is foreign: its puzzles, options or number of shards differ from those of %v", o, usual)
				continue
			case job.outputs[o.Index-1] != nil:
				complain("%v is repeated: it is also in %s", o, job.outputs[o.Index-1].source.Name)
			case o.outdated:
				complain("%v is from an earlier release, which took the model to mean something else: run it again", o)
			case o.Seal == nil:
				complain("%v is unfinished: run it again", o)
			case o.results != o.due():
				complain("%v is damaged: it has %d results, not %d", o, o.results, o.due())
			}
			job.outputs[o.Index-1] = o
		}
		if missing := listMissing(job.outputs); missing != "" {
			complain("%s", missing)
		}
		if complaints == nil {
			job.Seal = *usual.Seal
			for _, o := range outputs {
				job.Exits = append(job.Exits, o.Seal.Exit)
			}
			return job, nil
		}
	}
	if extra := len(complaints) - maxComplaints; extra > 0 {
		complaints = slices.Replace(complaints, maxComplaints-1, len(complaints)-1, fmt.Sprintf("(%d more)", extra))
	}
	return nil, errors.New("cannot merge:\n  " + strings.Join(complaints, "\n  "))
}

// unsealOutdated finds the shards that others show to have answered for another reading of the same files.
func unsealOutdated(outputs []*output) {
	former := map[string]bool{}
	for _, o := range outputs {
		if o.Seal != nil && o.Seal.Former != "" {
			former[o.Seal.Former] = true
		}
	}
	for _, o := range outputs {
		if o.Seal != nil && former[o.Seal.Fingerprint] {
			o.Seal, o.outdated = nil, true
		}
	}
}

// job returns the label without what differs between the shards of one job.
func (o *output) job() string {
	seal := *cmp.Or(o.Seal, &Seal{})
	seal.Exit = 0
	return fmt.Sprint(seal, o.Of)
}

// due returns how many results a finished shard has.
func (o *output) due() int64 {
	if o.Seal.Split {
		return 1
	}
	return (o.Seal.Puzzles + int64(o.Of-o.Index)) / int64(o.Of)
}

// commonest returns an output of the job that most finished shards belong to.
func commonest(outputs []*output) (usual *output) {
	votes := map[string]int{}
	most := -1
	for _, o := range outputs {
		job := o.job()
		if o.Seal != nil {
			votes[job]++
		}
		if votes[job] > most {
			usual, most = o, votes[job]
		}
	}
	return usual
}

func listMissing(outputs []*output) string {
	var names []string
	for i, o := range outputs {
		if o == nil {
			names = append(names, Shard{i + 1, len(outputs)}.String())
		}
	}
	switch n := len(names); {
	case n == 0:
		return ""
	case n == 1:
		return "shard " + names[0] + " is missing"
	case n > 100:
		names = append(names[:100], fmt.Sprintf("and %d more", n-100))
	}
	return "shards " + strings.Join(names, ", ") + " are missing"
}

func newScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	return lines
}

// scan finds the shards in a source, as far as its first bad line.
func scan(source *Source) (outputs []*output, err error) {
	lines := newScanner(io.NewSectionReader(source.Data, 0, source.Data.Size()))
	var start, end int64
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		start, end = end, end+int64(advance)
		return advance, line, err
	})
	var open *output
	var l label
	var parsed []byte // the text of l, which most lines repeat
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		valid := json.Valid(lines.Bytes())
		object, text, ok := cutLabel(lines.Bytes())
		if ok && !bytes.Equal(text, parsed) {
			l, parsed = label{}, append(parsed[:0], text...)
			ok = json.Unmarshal(text, &l) == nil
		}
		switch {
		case !valid && lines.Bytes()[0] == '{':
			return outputs, fmt.Errorf("line %d is damaged or cut short", number)
		case ok && l.Version > shardVersion:
			return outputs, fmt.Errorf("it has format version %d, and this release reads version %d", l.Version, shardVersion)
		case !valid || !ok || l.Version != shardVersion || !l.valid():
			return outputs, fmt.Errorf("line %d is not the output of --shard with --format json", number)
		}
		if open == nil || open.Shard != l.Shard || open.Seal != nil {
			open = &output{source: source, start: start}
			outputs = append(outputs, open)
		}
		open.label, open.end = l, end
		if object != nil {
			open.results++
		}
	}
	if lines.Err() == nil && outputs == nil {
		return nil, errors.New("it is empty, so its shard is unfinished")
	}
	return outputs, lines.Err()
}

// Results calls visit with each line, less its label: a batch's in the order of
// its input, and a count's in the order of the shards.
func (j *Job) Results(visit func(object []byte) error) error {
	scanners := make([]*bufio.Scanner, len(j.outputs))
	var total int64
	for i, o := range j.outputs {
		scanners[i] = newScanner(io.NewSectionReader(o.source.Data, o.start, o.end-o.start))
		total += o.results
	}
	for i := range total {
		at := i % int64(len(scanners))
		var object []byte
		for object == nil {
			if !scanners[at].Scan() {
				return errors.Join(fmt.Errorf("%v changed while it was being read", j.outputs[at]), scanners[at].Err())
			}
			object, _, _ = cutLabel(scanners[at].Bytes())
		}
		if err := visit(object); err != nil {
			return err
		}
	}
	return nil
}
