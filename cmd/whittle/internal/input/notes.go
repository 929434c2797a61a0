package input

import (
	"context"
	"iter"

	"github.com/whittle/whittle/problems"
)

// maxNotes is the most that one item carries.
const maxNotes = 50

// noted yields the items of one argument, each with the notes that came while it was read, if those are kept.
// An item then waits for the next, since the last also takes the notes that follow it; but it does not
// wait for input that is slow to come.
func (s *Source) noted(ctx context.Context, input string, idle func()) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		var notes []string
		var held Item
		holding, going := false, true
		release := func() {
			going = going && (!holding || yield(held))
			holding = false
		}
		hear := func(n problems.Note) {
			s.Note("%v", n)
			if s.KeepNotes && len(notes) < maxNotes {
				notes = append(notes, n.String())
			}
		}
		for puzzle, err := range s.Read(ctx, input, func() { release(); idle() }, hear) {
			release()
			held, holding, notes = Item{puzzle, err, notes}, true, nil
			if !s.KeepNotes {
				release()
			}
			if !going {
				return
			}
		}
		held.Notes = append(held.Notes, notes...)
		release()
	}
}
