package queens

import (
	"cmp"

	"github.com/whittle/whittle/problems/internal/scan"
)

func (rd *reader) json(v scan.JSON, title string) {
	rd.Walk(v, title, schema, func(o scan.Object) error {
		rows, err := o.Values["regions"].Square(`"regions"`, MaxSize, alphabet.Rows)
		if err != nil {
			return err
		}
		b := &Board{Size: len(rows)}
		if err := b.readKeys(o.Values); err != nil {
			return err
		}
		rd.hold(b, rows, o.Title, o.Line, false)
		return nil
	})
}

// readKeys reads all but the regions.
func (b *Board) readKeys(values map[string]scan.JSON) error {
	rules, err := values["rules"].RuleNames()
	if err != nil {
		return err
	}
	b.addRules(rules...)
	if stars := values["stars"]; !stars.Missing() {
		b.Stars, err = stars.Int("the number of stars")
		if err != nil || b.Stars == 0 {
			return cmp.Or(err, errNoStars)
		}
	}
	if marks := values["marks"]; !marks.Missing() {
		var rows []scan.Row
		rows, err = marks.Square(`"marks"`, MaxSize, alphabet.Rows)
		if err == nil {
			b.Marks, err = readMarks(rows)
		}
	}
	return cmp.Or(err, values["size"].CheckSize(b.Size))
}

var schema = scan.Schema{
	Keys: map[string]string{
		"regions": "regions", "grid": "regions", "board": "regions", "puzzle": "regions", "colorregions": "regions", "colorgrid": "regions",
		"rules": "rules", "rule": "rules", "variant": "rules", "variants": "rules",
		"marks": "marks", "stars": "stars", "size": "size", "gridsize": "size", "regioncolors": "palette",
	},
	Needs: []string{"regions"},
}
