package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"
)

// generatedColumns start the header of generate's CSV.
var generatedColumns = []string{"name", "status", "grade", "puzzle", "solution"}

// unwrapGenerated passes r through unless it is generate's own CSV, of which it
// keeps the puzzle on each line. A reader would otherwise take a variant's
// solution, the only bare grid on its line, for the puzzle.
func unwrapGenerated(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	first, _ := in.ReadSlice('\n') // the next read meets any error again
	if !bytes.HasPrefix(bytes.TrimPrefix(first, []byte("\ufeff")), []byte(strings.Join(generatedColumns, ","))) {
		return io.MultiReader(bytes.NewReader(bytes.Clone(first)), in)
	}
	records := csv.NewReader(in)
	records.FieldsPerRecord = -1
	return &columnReader{records: records, column: slices.Index(generatedColumns, "puzzle"), rest: "\n"}
}

// A columnReader gives one field of each record as a line.
type columnReader struct {
	records *csv.Reader
	column  int
	rest    string
}

func (c *columnReader) Read(p []byte) (int, error) {
	if c.rest == "" {
		record, err := c.records.Read()
		if err != nil {
			return 0, err
		}
		if c.rest = "\n"; c.column < len(record) && record[c.column] != "puzzle" {
			c.rest = record[c.column] + "\n"
		}
	}
	n := copy(p, c.rest)
	c.rest = c.rest[n:]
	return n, nil
}
