package queens

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/whittle/whittle/problems/internal/scan"
)

func (rd *reader) json(v scan.JSON, title string) {
	rd.release()
	rd.Walk(v, title, schema, func(o scan.Object) error {
		b, err := readObject(o.Values)
		if err == nil {
			b.Name = rd.Name(o.Title, o.Line)
			rd.emit(b)
		}
		return err
	})
}

func readObject(values map[string]scan.JSON) (*Board, error) {
	square := func(key string) ([]scan.Row, error) {
		rows, err := values[key].Rows(fmt.Sprintf("%q", key), MaxSize, split)
		if err != nil {
			return nil, err
		}
		return rows, scan.CheckSquare(rows, MaxSize)
	}
	rows, err := square("regions")
	if err != nil {
		return nil, err
	}
	b := &Board{Size: len(rows)}
	if b.Regions, b.Labels, err = scan.Regions(rows); err != nil {
		return nil, err
	}
	if stars := values["stars"]; !stars.Missing() {
		if b.Stars, err = stars.Int("the number of stars"); err != nil || b.Stars == 0 {
			return nil, cmp.Or(err, errors.New("a board needs at least 1 star"))
		}
	}
	if !values["marks"].Missing() {
		if rows, err = square("marks"); err == nil {
			b.Marks, err = readMarks(rows)
		}
	}
	return b, cmp.Or(err, values["size"].CheckSize(b.Size), b.Validate())
}
