package scan

// Rows become grids by counting: a grid has as many rows as each row has cells.
// Lines are gathered into paragraphs. A paragraph may hold several grids end to
// end, and short paragraphs are joined if they make one grid, as when blank
// lines stand between bands. Rows that are left over are an error, never cut to fit.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Stacker gathers rows into square grids.
type Stacker struct {
	*Input
	*Alphabet
	// Grid receives each grid, with an error if it is not a square within the limit.
	Grid func(rows []Row, err error)
	// Paragraph, if set, sees each paragraph first, and returns the rows to stack.
	Paragraph func(rows []Row) []Row
	// JSON receives each JSON value that starts a line.
	JSON func(v JSON, title string)
	// RuleNamed returns the name of the rule that a word in lower case stands for, or "".
	RuleNamed func(word string) string
	// Waits says that the instance which is held may yet be followed by a part of it.
	Waits bool

	title     string
	firmTitle bool // from a "# title" line
	titleLine int  // of that title
	comments  int  // in a row
	paragraph []Row
	cells     int   // in the paragraph
	short     []Row // too few for a grid so far
	plainTo   int   // lines up to this one are known not to start a JSON value
}

const (
	// A paragraph with this many rows or cells is cut after its last whole grid, to keep memory flat.
	maxParagraphRows  = 20_000
	maxParagraphCells = 5_000_000
	// maxRowBytes limits a line of cells.
	maxRowBytes = 1 << 18
)

// ReadAll reads to the end. Each line goes to read, which passes on to [Stacker.Line] what is not its own.
// An instance with nothing behind it is sent at once, since its writer may be waiting for the answer.
func (s *Stacker) ReadAll(read func(Line)) {
	for line := range s.Lines() {
		read(line)
		if !s.Waits && s.caughtUp() && len(s.paragraph) == 0 && !s.Joining() {
			s.release(noNext)
		}
	}
	s.End()
}

// Line takes any line of a file of matrices.
func (s *Stacker) Line(line Line) {
	if !s.Common(line) {
		s.Cells(line, Clean(line.Text))
	}
}

// Common deals with the lines that mean the same in every grid format: blank
// ones, comments, code fences, Excel's "sep=", JSON and literals in source code.
// It reports whether line was one.
func (s *Stacker) Common(line Line) bool {
	text := strings.TrimSpace(line.Text)
	isEmptyRow := text == "" && strings.Count(line.Text, "\t") >= 3
	switch {
	case isEmptyRow:
		return false
	case text == "", strings.HasPrefix(text, "```"), len(text) <= 5 && strings.HasPrefix(text, "sep="):
		s.endParagraph()
		s.comments = 0
		s.remarks.passGap()
	case strings.HasPrefix(strings.TrimPrefix(text, `"`), "#") && !isColourRow(text):
		s.endParagraph()
		if !s.between(line, true) {
			s.comment(strings.TrimLeft(text, `"#`))
		}
		s.titleLine = line.Number
	case strings.HasPrefix(text, "//") || strings.HasPrefix(text, "% "):
		s.prose(Line{line.Number, text[2:]})
	case s.readLiteral(line, text), s.skipModuleLine(text):
	case len(text) > maxRowBytes:
		s.Fail(s.Take(), line.Number, At(line.Number, "the line is longer than the limit of %d kB for a line of cells", maxRowBytes>>10))
	default:
		return false
	}
	return true
}

// Cells takes a line that may be a row, a whole grid, a frame or prose. text is the line after [Clean].
func (s *Stacker) Cells(line Line, text string) {
	t := s.tokenize(line, text)
	if t.kind == wholeLine && s.isRowOfOneLabel(Words(text)) {
		t = s.judged(Row{Line: line, Cells: Words(text)}, "")
	}
	_, comment := CutComment(line.Text)
	switch {
	case t.kind == frameLine:
	case t.kind == proseLine, t.kind == rowLine && t.remark == "" && s.statesRule(text):
		s.prose(line)
		if marks := Symbols(Words(text)...); !s.hasLabels() && CountFunc(marks, s.IsCell) >= 12 && mostOf(marks, s.IsCell) && !startsWithDate(text) {
			s.Notef(line.Number, "skipped %.40q, which is neither a row nor a whole puzzle", line.Text)
		}
		return
	case t.kind == wholeLine:
		t.rows[0].Title = s.Take()
		s.Square(t.rows)
	case t.rows[0].Doubtful:
		s.between(Line{line.Number, cmp.Or(t.remark, text) + comment}, false)
		s.add(t.rows[0])
		return
	default:
		s.add(t.rows[0])
		s.remarks.passCells()
	}
	s.Beside(Line{line.Number, t.remark + comment})
}

// isRowOfOneLabel tells a row such as six times "orange" from a board whose columns are its regions, by the lines beside it.
func (s *Stacker) isRowOfOneLabel(words []string) bool {
	if !s.hasLabels() || len(words) < minSize || distinct(words) > 1 {
		return false
	}
	if s.Continues(len(words)) {
		return true
	}
	next := s.Below()
	below := Words(Clean(next.Text))
	return len(below) == len(words) && (slices.Contains(below, words[0]) || !s.areRows(next.Text) || distinct(below) == 1)
}

// comment makes the last "# title" the title. Without the space it is a title
// only if it stands alone, since programs write runs of headers that way.
func (s *Stacker) comment(text string) {
	s.comments++
	title := strings.Trim(text, " \t,;")
	switch {
	case !strings.ContainsFunc(title, func(r rune) bool { return !strings.ContainsRune("-=#* ", r) }):
	case text[0] == ' ' || text[0] == '\t':
		s.title, s.firmTitle = title, true
	case s.firmTitle:
	case s.comments == 1:
		s.title = title
	default:
		s.title = ""
	}
}

// prose takes a line of text, which names the next grid unless a "# title" does.
func (s *Stacker) prose(line Line) {
	s.endParagraph()
	if !s.between(line, false) && !s.firmTitle {
		s.title = asTitle(line.Text)
	}
}

// asTitle returns nothing for a table's header or a section mark.
func asTitle(text string) string {
	text = strings.Trim(text, " \t,;:\"")
	if strings.ContainsAny(text, "\t;[") || strings.Count(text, ",") > strings.Count(text, ", ") || len(text) > 200 {
		return ""
	}
	return text
}

// add appends a row to the current paragraph.
func (s *Stacker) add(row Row) {
	row.Headed = row.Number == 1 || s.firmTitle && row.Number == s.titleLine+1
	if !row.filler || len(s.paragraph) == 0 {
		row.Title = s.takeTitle()
	}
	s.paragraph = append(s.paragraph, row)
	s.cells += len(row.Cells)
	if len(s.paragraph) >= maxParagraphRows || s.cells >= maxParagraphCells {
		whole := len(s.paragraph) - len(s.paragraph)%max(len(row.Cells), 1)
		if whole == 0 {
			whole = len(s.paragraph)
		}
		rest := slices.Clone(s.paragraph[whole:])
		s.paragraph = s.paragraph[:whole]
		s.endParagraph()
		s.paragraph = rest
	}
}

func (s *Stacker) takeTitle() string {
	title := s.title
	s.title, s.firmTitle, s.comments = "", false, 0
	return title
}

// Take finishes all earlier rows and returns the waiting title, for an instance
// that is complete on one line.
func (s *Stacker) Take() string {
	s.endParagraph()
	s.endHeading(0)
	s.remarks.passCells()
	return s.takeTitle()
}

// End finishes the input.
func (s *Stacker) End() {
	s.endParagraph()
	s.EndShort()
}

var heading = Pattern(`^\s*[\pL\d]{1,12}[:,;\s]*$`)

// endHeading is EndShort before a whole grid of the given width. One brief word
// of another width there is a heading, such as a year.
func (s *Stacker) endHeading(width int) (title string) {
	if rows := s.short; len(rows) == 1 && len(rows[0].Cells) != width && heading().MatchString(rows[0].Text) {
		s.short = nil
		return s.skip(rows)
	}
	s.EndShort()
	return ""
}

// Joining reports whether earlier paragraphs have left a grid unfinished.
func (s *Stacker) Joining() bool { return len(s.short) > 0 }

// Continues reports whether a row of that width would follow another.
func (s *Stacker) Continues(width int) bool {
	rows := s.paragraph
	for len(rows) > 0 && rows[len(rows)-1].filler {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 {
		rows = s.short
	}
	return len(rows) > 0 && len(rows[len(rows)-1].Cells) == width
}

// EndShort gives up on a grid that earlier paragraphs have left unfinished.
func (s *Stacker) EndShort() {
	if rows := s.short; len(rows) > 0 {
		s.short = nil
		s.Square(rows)
	}
}

// endParagraph stacks the rows added since the last call.
func (s *Stacker) endParagraph() {
	rows := s.paragraph
	if len(rows) == 0 {
		return
	}
	s.paragraph, s.cells = nil, 0
	title := rows[0].Title
	rows = s.withoutMargin(rows)
	if len(rows) > 0 {
		rows[0].Title, title = cmp.Or(title, rows[0].Title), ""
		if s.Paragraph != nil {
			rows = s.Paragraph(rows)
		}
	}
	trustSlip(rows)
	start := 0 // of the rows not yet stacked
	for i := 0; i < len(rows); {
		run := sameWidth(rows[i:])
		width := len(run[0].Cells)
		run[0].Title, title = cmp.Or(title, run[0].Title), ""
		switch {
		case isText(run, len(rows)):
			s.stack(rows[start:i])
			end := i + len(run)
			for end < len(rows) && isText(sameWidth(rows[end:]), len(rows)) {
				end += len(sameWidth(rows[end:]))
			}
			title = s.skip(rows[i:end])
			i, start = end, end
			continue
		case width >= minSize && len(run)%width == 0:
			s.stack(rows[start:i])
			s.stack(run)
			start = i + len(run)
		}
		i += len(run)
	}
	s.stack(rows[start:])
	if s.title == "" {
		s.title = title
	}
}

// trustSlip takes a lone doubtful row for a mistyped one, if the rest are just
// that row short of a square. The error can then name it.
func trustSlip(rows []Row) {
	isDoubtful := func(r Row) bool { return r.Doubtful }
	i := slices.IndexFunc(rows, isDoubtful)
	if i < 0 || len(rows) < minSize || slices.ContainsFunc(rows[i+1:], isDoubtful) || Width(rows) != len(rows) {
		return
	}
	rows[i].Doubtful = i == 0 && 2*len(rows[i].Cells) < len(rows) // a size or a number on top
}

// isText reports whether a run of equally wide rows are all doubtful, unless
// they make a square that all but fills its paragraph.
func isText(run []Row, paragraph int) bool {
	square := len(run) >= minSize && len(run) == len(run[0].Cells) && len(run) >= paragraph-2
	return !square && !slices.ContainsFunc(run, func(r Row) bool { return !r.Doubtful })
}

// sameWidth returns the first rows that are equally wide.
func sameWidth(rows []Row) []Row {
	n := 1
	for n < len(rows) && len(rows[n].Cells) == len(rows[0].Cells) {
		n++
	}
	return rows[:n]
}

// skip passes over rows that turned out to be text, and returns the title that they leave.
func (s *Stacker) skip(rows []Row) string {
	first := rows[0]
	if len(rows) > 1 {
		s.Notef(first.Number, "skipped %d lines that are not rows of a grid, starting with %.40q", len(rows), first.Text)
		return first.Title
	}
	s.Notef(first.Number, "skipped %.40q, which is not a row of a grid", first.Text)
	if first.Title == "" && strings.ContainsFunc(first.Text, unicode.IsLetter) {
		return asTitle(first.Text)
	}
	return first.Title
}

func (s *Stacker) stack(rows []Row) {
	if len(rows) == 0 {
		return
	}
	width := Width(rows)
	if len(rows) >= width {
		rows[0].Title = cmp.Or(rows[0].Title, s.endHeading(width))
		if len(rows)%width != 0 {
			width = len(rows)
		}
		for grid := range slices.Chunk(rows, width) {
			s.Square(grid)
		}
		return
	}
	if s.Joining() {
		// A title starts a new grid, unless it is a lone comment between two rows.
		titled := rows[0].Title != "" && rows[0].Number > s.short[len(s.short)-1].Number+2
		if titled || len(s.short[0].Cells) != width || len(s.short)+len(rows) > width {
			s.EndShort()
		}
	}
	s.short = append(s.short, rows...)
	if len(s.short) == width || width > s.MaxSize {
		s.EndShort()
	}
}

// Width returns the commonest number of cells in a row. A tie goes to the one
// that makes a square, and then to the first.
func Width(rows []Row) int {
	if len(sameWidth(rows)) == len(rows) {
		return len(rows[0].Cells)
	}
	votes := map[int]int{len(rows): 1}
	for _, row := range rows {
		votes[len(row.Cells)] += 2
	}
	return len(slices.MaxFunc(rows, func(a, b Row) int { return votes[len(a.Cells)] - votes[len(b.Cells)] }).Cells)
}

// Square passes rows to Grid.
func (s *Stacker) Square(rows []Row) { s.Grid(rows, checkSquare(rows, s.MaxSize)) }

// checkSquare says why rows, of which there is at least one, are not a square of at most maxSize.
func checkSquare(rows []Row, maxSize int) error {
	width := Width(rows)
	if width > maxSize {
		return At(rows[0].Number, "a row of %d cells is past the size limit of %d", width, maxSize)
	}
	for i, row := range rows {
		if len(row.Cells) != width {
			return At(row.Number, "row %d has %s, not %d", i+1, Count(len(row.Cells), "cell"), width)
		}
	}
	if len(rows) != width {
		return At(rows[0].Number, "the grid is not square: it has %s of %s", Count(len(rows), "row"), Count(width, "cell"))
	}
	return nil
}
