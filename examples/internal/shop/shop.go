// Package shop is what the job shop and the flexible shop share: their data, the frame of their files, and their plans.
package shop

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// A Shop is jobs, each a series of operations.
type Shop struct {
	Jobs     [][]Operation
	Machines int // more than any machine's number
	Horizon  int // a time by which the jobs can surely be done
}

// An Operation is done on one of its machines, each of which takes its own time.
type Operation struct{ Machines, Times []int }

const (
	maxCount   = 100_000   // of jobs, and of machines
	maxChoices = 1_000_000 // of a machine, over all operations
	maxHorizon = 1_000_000_000
)

// Read takes the numbers of jobs and machines from the first line that has only
// numbers, and a job from each later one. Machines count from 0 or from 1.
func Read(lines []demo.Line, readJob func(line demo.Line, numbers []int) ([]Operation, error)) (Shop, error) {
	first := slices.IndexFunc(lines, demo.Line.IsNumbers)
	if first < 0 {
		return Shop{}, lines[len(lines)-1].Errorf("the file ends before the numbers of jobs and machines")
	}
	jobs, machines, err := readHeader(lines[first])
	if err != nil {
		return Shop{}, err
	}
	s := tally{Shop: Shop{Machines: machines + 1}}
	for _, line := range lines[first+1:] {
		if len(s.Jobs) == jobs {
			return Shop{}, line.Errorf("there is more than the %d jobs that line %d announces", jobs, lines[first].Number)
		}
		numbers, err := line.Ints()
		if err != nil {
			return Shop{}, err
		}
		job, err := readJob(line, numbers)
		if err == nil {
			err = s.add(line, job)
		}
		if err != nil {
			return Shop{}, err
		}
	}
	if len(s.Jobs) < jobs {
		return Shop{}, lines[len(lines)-1].Errorf("the file ends after %d of its %d jobs", len(s.Jobs), jobs)
	}
	return s.Shop, nil
}

// readHeader passes over a third number, the mean number of machines for an operation, which may have a decimal comma.
func readHeader(line demo.Line) (jobs, machines int, err error) {
	if len(line.Words) < 2 || len(line.Words) > 3+min(strings.Count(line.Text, ","), 1) {
		return 0, 0, line.Errorf("expected the numbers of jobs and machines, but found %d numbers", len(line.Words))
	}
	line.Words = line.Words[:2]
	counts, err := line.Ints()
	if err != nil {
		return 0, 0, err
	}
	if slices.Min(counts) < 1 || slices.Max(counts) > maxCount {
		return 0, 0, line.Errorf("there must be 1 to %d jobs and machines", maxCount)
	}
	return counts[0], counts[1], nil
}

type tally struct {
	Shop
	choices           int
	fromZero, fromOne bool
}

func (s *tally) add(line demo.Line, job []Operation) error {
	last := s.Machines - 1
	for _, op := range job {
		s.fromZero, s.fromOne = s.fromZero || slices.Contains(op.Machines, 0), s.fromOne || slices.Contains(op.Machines, last)
		s.choices += len(op.Machines)
		switch {
		case slices.Min(op.Machines) < 0:
			return line.Errorf("there is no machine %d", slices.Min(op.Machines))
		case slices.Max(op.Machines) > last:
			return line.Errorf("there is no machine %d among %d", slices.Max(op.Machines), last)
		case s.fromZero && s.fromOne:
			return line.Errorf("there cannot be both a machine 0 and a machine %d among %d", last, last)
		case slices.Min(op.Times) < 0:
			return line.Errorf("the time %d is negative", slices.Min(op.Times))
		case slices.Max(op.Times) > maxHorizon-s.Horizon:
			return line.Errorf("the times add up to more than %d", maxHorizon)
		case s.choices > maxChoices:
			return line.Errorf("the operations name over %d machines in all", maxChoices)
		}
		s.Horizon += slices.Max(op.Times)
	}
	s.Jobs = append(s.Jobs, job)
	return nil
}
