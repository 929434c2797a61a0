package queens

import (
	"cmp"

	"github.com/whittle/whittle/problems/internal/scan"
)

func (rd *reader) json(v scan.JSON, title string) {
	rd.Walk(v, title, schema, func(o scan.Object) error {
		b, err := readObject(o.Values)
		if err == nil {
			rd.hold(b, o.Title, o.Line, false)
		}
		return err
	})
}

func readObject(values map[string]scan.JSON) (*Board, error) {
	rows, err := values["regions"].Square(`"regions"`, MaxSize, alphabet.Rows)
	if err != nil {
		return nil, err
	}
	b := &Board{Size: len(rows)}
	b.Regions, b.Labels, err = scan.Regions(rows)
	if err != nil {
		return nil, err
	}
	if stars := values["stars"]; !stars.Missing() {
		b.Stars, err = stars.Int("the number of stars")
		if err != nil || b.Stars == 0 {
			return nil, cmp.Or(err, errNoStars)
		}
	}
	if !values["marks"].Missing() {
		rows, err = values["marks"].Square(`"marks"`, MaxSize, alphabet.Rows)
		if err == nil {
			b.Marks, err = readMarks(rows)
		}
	}
	return b, cmp.Or(err, values["size"].CheckSize(b.Size), b.Validate())
}

var schema = scan.Schema{
	Keys: map[string]string{
		"regions": "regions", "grid": "regions", "board": "regions", "puzzle": "regions", "colorregions": "regions", "colorgrid": "regions",
		"marks": "marks", "stars": "stars", "size": "size", "gridsize": "size", "regioncolors": "palette",
	},
	Needs: []string{"regions"},
}
