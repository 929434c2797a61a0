package fpuzzles

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Keys that hold no rule.
var (
	settings    = strings.Fields("highlightconflicts disabledlogic truecandidatesoptions successmessage")
	decorations = strings.Fields("line circle rectangle text cage fogofwar foglight")
)

// knownFields are those of a clue that are read, and those that only say how it looks.
var knownFields = strings.Fields("cell cells clonecells lines direction value values " +
	"outlinec basec fontc width height size angle fromconstraint isnewconstraint")

// IsGrid reports whether a grid's cells are objects.
func IsGrid(rows scan.JSON) bool {
	for _, row := range rows.Items(1) {
		return slices.ContainsFunc(row.Items(1), scan.JSON.IsObject)
	}
	return false
}

// A reading is a puzzle as it is read, and what has been passed over.
type reading struct {
	*rules.Puzzle
	skipped []string
	flags   []string
	words   string  // the rules, for players
	drawn   []entry // decorations that say they show a rule
}

func (f *reading) skip(what string) {
	const most = 20
	if len(f.skipped) < most && !slices.Contains(f.skipped, what) {
		f.skipped = append(f.skipped, what)
	}
}

// Read reads a puzzle, which may not be valid.
func Read(o scan.Object, note func(line int, format string, args ...any)) (*rules.Puzzle, error) {
	f := &reading{}
	if err := f.readGrid(o.Values["grid"]); err != nil {
		return nil, err
	}
	for _, member := range o.Others {
		if err := f.readKey(member.Key, member.JSON); err != nil {
			return nil, scan.At(member.Line, "%w", err)
		}
	}
	for _, key := range f.flags { // last, since a flag's meaning may depend on the clues
		if err := f.readFlag(key); err != nil {
			return nil, err
		}
	}
	f.checkDrawn()
	f.checkRuleset()
	if f.skipped != nil {
		note(o.Line, "not taken as rules: %s", strings.Join(f.skipped, ", "))
	}
	return f.Puzzle, nil
}

func (f *reading) readGrid(v scan.JSON) error {
	rows := v.Items(rules.MaxSize + 1)
	n := len(rows)
	if err := grid.CheckSize(n, rules.MinSize, rules.MaxSize); err != nil {
		return err
	}
	f.Puzzle = &rules.Puzzle{Size: n, Givens: make([]int, n*n)}
	regions := rules.Blank(n).RegionOf()
	for r, row := range rows {
		cells := row.Items(n + 1)
		if len(cells) != n || slices.ContainsFunc(cells, func(cell scan.JSON) bool { return !cell.IsObject() }) {
			return scan.At(row.Line, "row %d must have an object for each of %d cells", r+1, n)
		}
		for c, cell := range cells {
			if err := f.readCell(r*n+c, cell, &regions[r*n+c]); err != nil {
				return scan.At(cell.Line, "%s: %w", f.CellName(r*n+c), err)
			}
		}
	}
	return f.setRegions(regions)
}

const noRegion = -1

func (f *reading) readCell(cell int, v scan.JSON, region *int) (err error) {
	value, given := 0, false
	for key, member := range v.Members() {
		switch {
		case key == "region" && member.Missing():
			*region = noRegion
		case key == "region":
			*region, err = member.Int("the region")
		case member.IsEmpty():
		case key == "value":
			value, err = member.Int("the value")
		case key == "given":
			given = true
		case key == "c" || key == "carray" || key == "highlight":
			f.skip("cells' colours")
		case key == "centerpencilmarks" || key == "cornerpencilmarks" || key == "candidates":
			f.skip("a player's pencil marks")
		default:
			err = f.readCellClue(cell, key, member)
		}
		if err != nil {
			return err
		}
	}
	if given {
		f.Givens[cell] = value
	} else if value != 0 {
		f.skip(`digits that are not marked "given"`)
	}
	return nil
}

func (f *reading) readCellClue(cell int, key string, v scan.JSON) error {
	found := formsWhere(func(f form) bool { return f.inCell && strings.EqualFold(f.key, key) })
	if len(found) == 0 {
		return rules.Unsupported(key)
	}
	c := rules.Clue{Rule: found[0].rule, Cells: []int{cell}}
	if v.Decode(&c.Values) != nil {
		return fmt.Errorf("%s must be a list of digits", key)
	}
	f.Add(c)
	return nil
}

func (f *reading) setRegions(regions []int) error {
	pieces, rest := rules.Pieces(f.Size, regions)
	for _, cells := range rest {
		if region := regions[cells[0]]; region != noRegion {
			return fmt.Errorf("region %d has %d cells, not %d", region+1, len(cells), f.Size)
		}
	}
	pieces = slices.DeleteFunc(pieces, func(cells []int) bool { return regions[cells[0]] == noRegion })
	f.Regions = f.RowRegions()
	f.AddPieces(pieces, true)
	for height := 2; height < f.Size; height++ {
		boxed := rules.Puzzle{Size: f.Size, BoxRows: height}
		if f.Size%height == 0 && slices.Equal(f.Regions, boxed.RegionOf()) {
			f.Regions = nil
			if height != rules.SquarestDivisor(f.Size) {
				f.BoxRows = height
			}
		}
	}
	return nil
}

func (f *reading) readKey(key string, v scan.JSON) error {
	found := formsWhere(func(f form) bool { return f.key == key && !f.inCell })
	switch {
	case v.IsEmpty() || slices.Contains(settings, key) || keys.IsDescriptive(key):
	case key == "ruleset":
		f.words = v.Text()
	case key == "negative" && v.IsList():
		for _, item := range v.Items(-1) {
			f.flags = append(f.flags, "negative "+strings.ToLower(item.Text()))
		}
	case slices.Contains(decorations, key):
		return f.readDecorations(key, v)
	case len(found) == 0 && !keys.MayBeRule(key, v):
		f.skip(fmt.Sprintf("the key %.40q", key))
	case len(found) == 0:
		return rules.Unsupported(key)
	case rules.Find(found[0].rule).Shape == rules.WholeGrid:
		f.flags = append(f.flags, key)
		if v.Text() != "true" {
			return fmt.Errorf("%s must be true or false", key)
		}
	case !v.IsList():
		return fmt.Errorf("%s must be a list", key)
	default:
		for i, item := range v.Items(rules.MaxClues + 1) {
			if err := f.readEntry(found, item); err != nil {
				return fmt.Errorf("%s %d: %w", key, i+1, err)
			}
		}
	}
	return nil
}

func (f *reading) readFlag(key string) error {
	for _, fm := range forms {
		if c := (rules.Clue{Rule: fm.rule}); fm.key == key && fm.applies(f.Puzzle, f.Site(c)) {
			if !f.Has(fm.rule) {
				f.Add(c)
			}
			return nil
		}
	}
	return rules.Unsupported(key)
}

// digitalRoot is a rule that some setters write into a decorative cage.
var digitalRoot = regexp.MustCompile(`DR\d`)

func (f *reading) readDecorations(key string, v scan.JSON) error {
	if !v.IsList() {
		f.skip("decoration (" + key + ")")
	}
	for _, item := range v.Items(-1) {
		var e entry
		switch err := item.Decode(&e); {
		case key == "cage" && digitalRoot.MatchString(string(e.Value)):
			return rules.Unsupported("digital root cage")
		case err == nil && (e.FromConstraint != "" || e.IsNewConstraint):
			f.drawn = append(f.drawn, e)
		default:
			f.skip("decoration (" + key + ")")
		}
	}
	return nil
}

// checkDrawn notes a decoration that claims to show a rule where there is no clue.
func (f *reading) checkDrawn() {
	clued := map[int]bool{}
	for _, c := range f.Clues {
		for _, cell := range c.Cells {
			clued[cell] = true
		}
	}
	for _, e := range f.drawn {
		cells, _ := parseCells(f.Puzzle, slices.Concat(append(e.Lines, e.Cells)...)) // none, if it is outside the grid
		if slices.ContainsFunc(cells, func(cell int) bool { return !clued[cell] }) {
			f.skip(fmt.Sprintf("decoration (%.40q)", cmp.Or(e.FromConstraint, "line")))
		}
	}
}

// checkRuleset notes rules in words that say more than [Puzzle.Link] would write.
func (f *reading) checkRuleset() {
	if f.words == "" {
		return
	}
	known := rules.Folded(ruleset(f.Puzzle))
	for line := range strings.Lines(f.words) {
		if !strings.Contains(known, rules.Folded(line)) {
			f.skip("the rules in words")
		}
	}
}

func (f *reading) readEntry(found []form, item scan.JSON) error {
	var e entry
	if !item.IsObject() || item.Decode(&e) != nil {
		return errors.New("it is not as f-puzzles writes one")
	}
	fm, r := found[0], rules.Find(found[0].rule)
	if err := f.checkFields(fm, item); err != nil {
		return err
	}
	if e.Value == "" && (fm.value != "" || r.Values == rules.OneValue && r.Usual == nil) || len(e.Values) == 0 && r.Values == rules.SomeDigits {
		f.skip("a blank " + fm.key)
		return nil
	}
	if fm.value != "" {
		i := slices.IndexFunc(found, func(fm form) bool { return strings.EqualFold(fm.value, string(e.Value)) })
		if i < 0 {
			return rules.Unsupported(string(e.Value))
		}
		fm, e.Value = found[i], ""
	}
	read := fm.read
	if read == nil {
		read = func(p *rules.Puzzle, e entry) ([]rules.Clue, error) { return readShape(p, r, e) }
	}
	clues, err := read(f.Puzzle, e)
	if len(clues) == 0 {
		f.skip("a blank " + fm.key)
	}
	for _, c := range clues {
		f.Add(rules.Clue{Rule: fm.rule, Cells: c.Cells, Values: c.Values})
	}
	return err
}

// checkFields judges the fields of an entry that are not read. A switch may change the rule
// whichever way it is set, as "unique": false would a cage.
func (f *reading) checkFields(fm form, item scan.JSON) error {
	for key, v := range item.Members() {
		switch {
		case key == "value" && fm.read != nil && !v.IsEmpty():
			return errors.New("it takes no value")
		case slices.Contains(knownFields, key):
		case v.Text() == "false" || keys.MayBeRule(key, v):
			return fmt.Errorf("its field %.40q is not known, and may change the rule", key)
		case !v.IsEmpty():
			f.skip(fmt.Sprintf("the field %.40q", key))
		}
	}
	return nil
}

// readShape reads the entry that is usual for a rule's shape.
func readShape(p *rules.Puzzle, r *rules.Rule, e entry) ([]rules.Clue, error) {
	values := e.Values
	if e.Value != "" {
		value, err := strconv.Atoi(string(e.Value))
		if err != nil {
			return nil, fmt.Errorf("its value %.40q is not a number", e.Value)
		}
		values = []int{value}
	}
	lists := e.Lines
	switch {
	case r.Shape == rules.RowOrColumn || r.Shape == rules.Slant:
		cells, err := lookIn(p, e, r.Shape)
		return []rules.Clue{{Cells: cells, Values: values}}, err
	case r.Shape == rules.EachCell && e.Cell != "":
		lists = [][]string{{e.Cell}}
	case r.Shape != rules.Path || lists == nil:
		lists = [][]string{e.Cells}
	}
	var clues []rules.Clue
	for _, names := range lists {
		cells, err := parseCells(p, names)
		if err != nil {
			return nil, err
		}
		clues = append(clues, rules.Clue{Cells: cells, Values: values})
	}
	return clues, nil
}

// lookIn returns the cells that an entry outside the grid speaks of.
func lookIn(p *rules.Puzzle, e entry, k rules.Shape) ([]int, error) {
	row, col, err := ParseSquare(e.Cell)
	if err != nil {
		return nil, err
	}
	inwards := map[int]int{-1: 1, p.Size: -1}
	step := [2]int{inwards[row], inwards[col]}
	outside := step != [2]int{}
	if k == rules.Slant {
		step = directions[strings.ToUpper(strings.TrimSpace(e.Direction))]
		if step == [2]int{} {
			return nil, fmt.Errorf("its direction %.40q is not UL, UR, DL or DR", e.Direction)
		}
	}
	cells := rules.Ray(p.Size, row+step[0], col+step[1], step[0], step[1])
	if !outside || cells == nil {
		return nil, fmt.Errorf("from %s it does not look into the grid", e.Cell)
	}
	return cells, nil
}
