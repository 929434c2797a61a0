package scan

// The one place where a line of a matrix becomes cells, for every puzzle. A line is
// tried in turn as a whole board, as the fields of a table, and as words. A puzzle
// says only what its cells look like, in an [Alphabet].

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// An Alphabet is what the tokenizer knows of a puzzle's cells.
type Alphabet struct {
	MaxSize int
	// IsCell reports whether a word is a cell. Without it the cells are labels, which may be any word.
	IsCell func(word string) bool
	// IsRow reports whether cells are plainly a row. Others count only beside such rows.
	IsRow func(Row) bool
	// Boxed rows may be written in groups, as in "53. .7. ...", so a word is never a row.
	Boxed bool
}

// A Row is a line split into cells.
type Row struct {
	Line
	Cells []string
	Title string // of the grid that starts here
	// Doubtful rows may be text. They count only beside others of their width.
	Doubtful bool
	// Headed rows start the file, or stand right below a "# title". A board of one cell must.
	Headed bool

	filler bool // it repeats one mark, and may be a frame, a gap or a row of blanks
	tabbed bool // from a spreadsheet, so empty cells at the end may have been trimmed
}

type lineKind int

const (
	frameLine lineKind = iota
	proseLine
	rowLine
	wholeLine // all of a grid
)

// tokens are what a line holds.
type tokens struct {
	kind   lineKind
	rows   []Row
	remark string // the words beside the cells
}

// minSize is the least size at which a grid is told from other text by its shape.
const minSize = 4

// Rows returns the cells of a line: no rows for a frame or prose, and several for a whole grid.
func (a *Alphabet) Rows(line Line) []Row { return a.tokenize(line, Clean(line.Text)).rows }

var date = Pattern(`^\W*(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d)($|[\s,;T])`)

func startsWithDate(text string) bool {
	return strings.ContainsAny(text, "-/.") && date().MatchString(text)
}

// tokenize splits text, which is the line after [Clean].
func (a *Alphabet) tokenize(line Line, text string) tokens {
	if startsWithDate(text) {
		return tokens{kind: proseLine}
	}
	if isQuotedRow(text) {
		text = `"` + strings.Join(unquoted(text), `","`) + `"`
	}
	if t, ok := a.board(line, text); ok {
		return t
	}
	if t, ok := a.tableRow(line, text); ok {
		return t
	}
	if label, rest, found := strings.Cut(text, ":"); found && HasWord(label) && !strings.Contains(rest, ":") {
		t := a.tokenize(line, rest)
		isLongRow := t.kind == rowLine && !a.hasLabels() && !t.rows[0].Doubtful && len(t.rows[0].Cells) >= 9
		if isLongRow || t.kind == wholeLine { // as in "Row 1: 53..7...."
			t.remark = label + " " + t.remark
			return t
		}
	}
	return a.wordRow(line, text)
}

const quotedWord = `(?:"([^"]*)"|'([^'"]*)')`

var (
	quoted    = Pattern(quotedWord)
	quotedRow = Pattern(`^(?:[^"']*=)?[\s\[({]*` + quotedWord + `(?:(?:\s*,\s*| +)` + quotedWord + `){3,}(?:,?\s*[\])}][\])},;\s]*| *)$`)
)

// isQuotedRow reports whether a line is quoted words in any brackets, as programs write and print a row of strings.
// Each is one field, though it be empty or hold a space.
func isQuotedRow(text string) bool {
	return strings.ContainsAny(text, `"'`) && quotedRow().MatchString(text)
}

func unquoted(text string) (words []string) {
	for _, match := range quoted().FindAllStringSubmatch(text, -1) {
		words = append(words, match[1]+match[2])
	}
	return words
}

func (a *Alphabet) hasLabels() bool { return a.IsCell == nil }

// mostlyCells reports whether a word is a run of cells, though some may be mistyped.
func (a *Alphabet) mostlyCells(word string) bool {
	return a.hasLabels() || mostOf(Symbols(word), a.IsCell)
}

func (a *Alphabet) startsWithCell(text string) bool {
	first := Words(text)[0]
	return symbolCount(first) == 1 || a.IsCell(first)
}

// judged returns the tokens of a row, with its doubts.
func (a *Alphabet) judged(row Row, remark string) tokens {
	if a.Boxed && len(row.Cells) > a.MaxSize && !row.filler {
		return tokens{wholeLine, Fold(row), remark}
	}
	row.Doubtful = row.Doubtful || !a.IsRow(row)
	return tokens{rowLine, []Row{row}, remark}
}

// board reads a line whose words are the rows of a board, with perhaps a remark after them.
func (a *Alphabet) board(line Line, text string) (tokens, bool) {
	if a.Boxed || !isPhrase(text) || isColourRow(text) {
		return tokens{}, false
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	if len(Words(first)) < minSize || !a.areRows(first) {
		first, rest = text, ""
	}
	if !a.areRows(first) {
		return tokens{}, false
	}
	t := tokens{kind: wholeLine, remark: rest}
	for _, word := range Words(first) {
		t.rows = append(t.rows, Spell(line, word))
	}
	return t, true
}

// areRows reports whether the words of a text are rows rather than cells. Where they cannot
// be cells, it allows for a mistyped row, so that the error can name it.
func (a *Alphabet) areRows(text string) bool {
	words := Words(text)
	size := len(words)
	isLong := func(word string) bool { return symbolCount(word) >= max(size-1, 2) }
	if size < 2 || !mostOf(words, isLong) || IsFrame(text) && !strings.Contains(text, ".") {
		return false
	}
	if !a.hasLabels() {
		return mostOf(words, a.mostlyCells)
	}
	isSquare := !slices.ContainsFunc(words, func(word string) bool { return symbolCount(word) != size })
	labels := distinct(Symbols(words...))
	text = strings.Trim(text, " \t,;\"")
	if strings.ContainsAny(text, "/|") && !strings.ContainsAny(text, " \t") {
		return isSquare || size >= minSize-1 && labels <= 2*size && len(words[0]) > 2
	}
	return isSquare && size >= minSize && labels <= size
}

func distinct(cells []string) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }

// LooksWhole reports whether cells are a square number, and no more varied than a grid of that size with its blank.
func LooksWhole(cells []string) bool {
	size := Root(len(cells))
	return size >= minSize && distinct(cells) <= size+1
}

// tableRow reads a row of a spreadsheet or a ruled table, in which a field may be empty.
func (a *Alphabet) tableRow(line Line, text string) (tokens, bool) {
	for _, delimiter := range "\t;,|" {
		fields := fieldsOf(text, delimiter)
		isTrimmed := delimiter == '\t' && len(fields) > 1 && !a.hasLabels() // of its empty end
		if len(fields) < minSize && !isTrimmed {
			continue
		}
		row, remark := Row{Line: line, Cells: wholeNumbers(fields), tabbed: delimiter == '\t'}, ""
		if last := len(fields) - 1; last >= minSize && !a.hasLabels() && HasWord(fields[last]) && !a.startsWithCell(fields[last]) {
			row.Cells, row.tabbed, remark = fields[:last], false, fields[last]
		}
		if a.areFields(row.Cells, delimiter) {
			row.filler = a.isFiller(row.Cells)
			return a.judged(row, remark), true
		}
	}
	return tokens{}, false
}

func fieldsOf(text string, delimiter rune) []string {
	if !strings.ContainsRune(text, delimiter) {
		return nil
	}
	if delimiter == '|' {
		if IsFrame(text) && strings.Contains(text, "--") {
			return nil
		}
		text = strings.ReplaceAll(strings.TrimSpace(text), "||", "|")
		text = strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|")
	}
	fields := Split(text, delimiter)
	if len(fields) == 1 { // a spreadsheet kept the whole row in one cell
		return Split(fields[0], delimiter)
	}
	return fields
}

func isPhrase(field string) bool { return strings.ContainsFunc(field, IsSeparator) }

// areFields reports whether each field is one cell or empty. One may be a slip, such as
// "n/a", so that the error can name it; but a title in the first column is no row.
func (a *Alphabet) areFields(fields []string, delimiter rune) bool {
	filled := CountFunc(fields, func(field string) bool { return field != "" })
	isWide := func(field string) bool { return symbolCount(field) > 1 }
	if a.hasLabels() {
		isNoName := func(field string) bool {
			return isPhrase(field) && (filled < minSize || !HasWord(field) || strings.ContainsAny(field, "\t;|"))
		}
		return !slices.ContainsFunc(fields, isNoName) && (filled > 1 || !slices.ContainsFunc(fields, isWide))
	}
	isSlip := func(field string) bool { return isPhrase(field) || isWide(field) && !a.IsCell(field) }
	i := slices.IndexFunc(fields, isSlip)
	switch {
	case delimiter == '|': // bars between pairs of characters are the sides of boxes
		return i < 0 && CountFunc(fields, isWide) < len(fields)
	case i < 0:
		return true
	case filled < 3 || len(fields) < minSize || CountFunc(fields, isSlip) > 1:
		return false
	}
	isInner := i > 0 && i < len(fields)-1
	return !isPhrase(fields[i]) || isInner && strings.ContainsFunc(fields[i], unicode.IsLetter) && !a.IsCell(Words(fields[i])[0])
}

var wholeFloat = Pattern(`^-?\d+(\.0*|(\.\d+)?[eE]\+\d\d?)$`)

// wholeNumbers rewrites a row that NumPy or pandas wrote as "12.", "12.0" or "1.20e+01".
func wholeNumbers(cells []string) []string {
	isFloat := func(cell string) bool {
		return len(cell) > 1 && strings.ContainsAny(cell, ".+") && wholeFloat().MatchString(cell)
	}
	floats := CountFunc(cells, isFloat)
	for i, cell := range cells {
		// Unless all are so, "1." is two cells.
		if floats > 0 && isFloat(cell) && (floats == len(cells) || !strings.HasSuffix(cell, ".")) {
			value, _ := strconv.ParseFloat(cell, 64)
			cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return cells
}

// isFiller reports whether cells are all empty, or repeat a mark that frames are drawn with too.
func (a *Alphabet) isFiller(cells []string) bool {
	marks := []string{"-", "_"}
	if !a.hasLabels() {
		marks = append(marks, "*", "–", "—")
	}
	text := strings.Join(cells, "")
	return text == "" || slices.ContainsFunc(marks, func(mark string) bool { return strings.Trim(text, mark) == "" })
}

// wordRow reads cells that have separators between them, or between groups of them, or none.
func (a *Alphabet) wordRow(line Line, text string) tokens {
	words := strings.FieldsFunc(text, func(r rune) bool { return IsSeparator(r) || !a.hasLabels() && (r == '!' || r == ':') })
	if len(words) >= minSize && !strings.Contains(text, "|") {
		words = wholeNumbers(words)
	}
	row := Row{Line: line, Cells: a.cells(words), filler: a.isFiller(words)}
	switch {
	case len(words) == 0 || !row.filler && IsFrame(text):
		return tokens{kind: frameLine}
	case row.filler:
		return tokens{kind: rowLine, rows: []Row{row}}
	}
	if i := a.wholeAmong(words); i >= 0 {
		return a.judged(Spell(line, words[i]), strings.Join(slices.Delete(words, i, i+1), " "))
	}
	mayBeCell := func(symbol string) bool { return a.hasLabels() || a.IsCell(symbol) || IsNumber(symbol) }
	if len(words) < minSize && !slices.ContainsFunc(row.Cells, mayBeCell) && !a.IsRow(row) {
		return tokens{kind: proseLine}
	}
	cut := slices.IndexFunc(words, func(word string) bool { return HasWord(word) && !a.mostlyCells(word) })
	if cut < 0 {
		return a.judged(row, "")
	}
	before := a.cells(words[:cut])
	isLikeTheRest := len(before) < minSize || len(words[cut]) == len(words[cut-1])
	switch {
	case isLikeTheRest && a.IsRow(row): // its letters are digits
		return a.judged(row, "")
	case len(before) < minSize:
		return tokens{kind: proseLine}
	}
	return a.judged(Row{Line: line, Cells: before, Doubtful: len(before) < 9}, strings.Join(words[cut:], " "))
}

// wholeAmong returns the index of the one word that looks like a whole grid among words that are not its cells, or -1.
func (a *Alphabet) wholeAmong(words []string) int {
	isWhole := func(word string) bool {
		isRuling := IsFrame(word) || strings.Trim(word, word[:1]) == ""
		return len(word) >= minSize*minSize && !isRuling && LooksWhole(Symbols(word)) && a.mostlyCells(word)
	}
	if len(words) < 2 || a.hasLabels() && len(words) >= minSize || CountFunc(words, isWhole) != 1 {
		return -1
	}
	i := slices.IndexFunc(words, isWhole)
	if isAfterCoordinate := i == 1 && len(words) == 2 && !a.hasLabels() && a.startsWithCell(words[0]); isAfterCoordinate {
		return -1
	}
	return i
}

func (a *Alphabet) cells(words []string) []string {
	if a.areCells(words) {
		return words
	}
	return Symbols(words...)
}

// areCells reports whether each word is a cell, rather than each of their symbols.
func (a *Alphabet) areCells(words []string) bool {
	if a.hasLabels() {
		return len(words) > 1
	}
	hasSingle := false
	for _, word := range words {
		isSingle, isSlip := symbolCount(word) == 1, len(word) == 3 && IsNumber(word) && len(words) >= 9
		if !isSingle && !isSlip && !a.IsCell(word) {
			return false
		}
		hasSingle = hasSingle || isSingle
	}
	return hasSingle || len(words) > 9 // a few pairs are boxes two cells wide
}

// Root returns the square root of n, or 0 if that is not whole.
func Root(n int) int {
	for root := 1; root <= n/root; root++ {
		if root*root == n {
			return root
		}
	}
	return 0
}

// Fold cuts a row that holds a whole square grid into its rows. Any other row stays as it is.
func Fold(whole Row) []Row {
	size := Root(len(whole.Cells))
	if size == 0 {
		return []Row{whole}
	}
	var rows []Row
	for cells := range slices.Chunk(whole.Cells, size) {
		rows = append(rows, Row{Line: whole.Line, Cells: cells, Title: whole.Title})
	}
	return rows
}

// CellsOf undoes [Fold].
func CellsOf(rows []Row) []string {
	lists := make([][]string, len(rows))
	for i, row := range rows {
		lists[i] = row.Cells
	}
	return slices.Concat(lists...)
}
