package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/shop"
)

const sample = `# jobs and machines; then, for each job, a machine and a time for each task
4 3
0 3  1 2  2 4
0 2  2 3  1 5
1 4  2 2  0 3
2 3  0 5  1 1
`

// read takes the OR-Library's format, or Taillard's.
func read(lines []demo.Line) (shop.Shop, error) {
	if times := slices.IndexFunc(lines, is("times")); times > 0 {
		return readTaillard(lines[times-1], lines[times:])
	}
	if unframed := slices.DeleteFunc(slices.Clone(lines), isFrame); len(unframed) > 0 {
		lines = unframed
	}
	return shop.Read(lines, readPairs)
}

func is(heading string) func(demo.Line) bool {
	return func(l demo.Line) bool { return len(l.Words) == 1 && strings.EqualFold(l.Words[0], heading) }
}

func isFrame(l demo.Line) bool { return strings.HasPrefix(l.Words[0], "+++") }

func readPairs(line demo.Line, numbers []int) (job []shop.Operation, err error) {
	if len(numbers)%2 == 1 {
		return nil, line.Errorf("the line ends with machine %d, and no time", numbers[len(numbers)-1])
	}
	for pair := range slices.Chunk(numbers, 2) {
		job = append(job, shop.Operation{Machines: pair[:1], Times: pair[1:]})
	}
	return job, nil
}

// readTaillard takes a row for each job under "Times", and another under "Machines". The seeds and bounds in the header set no rule.
func readTaillard(header demo.Line, lines []demo.Line) (shop.Shop, error) {
	heading := slices.IndexFunc(lines, is("machines"))
	if heading < 0 {
		return shop.Shop{}, lines[len(lines)-1].Errorf(`the file ends with no "Machines"`)
	}
	times, machines := lines[1:heading], lines[heading+1:]
	if len(times) != len(machines) {
		return shop.Shop{}, lines[heading].Errorf("%d rows of times, but %d of machines", len(times), len(machines))
	}
	header.Words = header.Words[:min(len(header.Words), 2)]
	return shop.Read(append([]demo.Line{header}, machines...), func(line demo.Line, order []int) (job []shop.Operation, err error) {
		row := times[0]
		times = times[1:]
		lengths, err := row.Ints()
		if err == nil && len(lengths) != len(order) {
			err = line.Errorf("%d machines, but line %d has %d times", len(order), row.Number, len(lengths))
		}
		for i := range min(len(order), len(lengths)) {
			job = append(job, shop.Operation{Machines: order[i : i+1], Times: lengths[i : i+1]})
		}
		return job, err
	})
}

// split finds the instances of a collection. The OR-Library's are named; Taillard's count from 1.
func split(lines []demo.Line) (parts []demo.Part) {
	rest := lines
	for i, line := range slices.Backward(lines) {
		switch {
		case i >= len(rest):
		case len(line.Words) == 2 && strings.EqualFold(line.Words[0], "instance"):
			parts, rest = append(parts, demo.Part{Name: line.Words[1], Lines: rest[i:]}), rest[:i]
		case i > 0 && is("times")(line):
			start := i - 1
			for start > 0 && !lines[start-1].IsNumbers() { // its title
				start--
			}
			parts, rest = append(parts, demo.Part{Lines: rest[start:]}), rest[:start]
		}
	}
	if slices.ContainsFunc(rest, demo.Line.IsNumbers) || parts == nil {
		parts = append(parts, demo.Part{Lines: rest})
	}
	slices.Reverse(parts)
	for i := range parts {
		parts[i].Name = cmp.Or(parts[i].Name, strconv.Itoa(i+1))
	}
	return parts
}
