package deduce

// A clue's combinations against its neighbours: if every way to fill a clue puts a digit in one of
// some cells, then a cell that sees them all cannot have it. A pass filters each rule once for
// each candidate that sees it.

import (
	"context"
	"slices"
)

func (t *Tutor) combination(ctx context.Context) (move, bool) {
	if len(t.rules) == 0 {
		return move{}, false
	}
	board, work := slices.Clone(t.board.status), 0
	for _, r := range t.rules {
		if ctx.Err() != nil {
			break
		}
		left := r.countLeft(board)
		if left == r.combinedAt {
			continue
		}
		r.tabulate(board)
		seen := map[int][]int{} // by neighbour: the rule's candidates that it would remove
		var neighbours []int
		for _, c := range r.candidates {
			for _, l := range t.chains.weak[c] {
				other := int(l.to)
				if slices.Contains(r.Cells, t.candidates[other].Cell) || slices.Contains(seen[other], c) {
					continue
				}
				if seen[other] == nil {
					neighbours = append(neighbours, other)
				}
				seen[other] = append(seen[other], c)
			}
		}
		m := move{technique: Combination, rule: r}
		for _, other := range neighbours {
			if m.chain != nil && !slices.Equal(m.chain, seen[other]) {
				continue
			}
			setAll(board, seen[other], removed)
			_, holds := r.filter(ctx, board, nil, &work)
			setAll(board, seen[other], open)
			if holds {
				continue
			}
			more := m
			more.chain, more.remove = seen[other], append(more.remove, other)
			for _, c := range more.chain {
				more.cover = append(more.cover, t.cited.link(t.board, other, c, t.cites(more)))
			}
			if t.cites(more).Count() <= maxCited {
				m = more
			}
		}
		if m.remove != nil {
			return m, true
		}
		r.combinedAt = left
	}
	return move{}, false
}

func setAll(board []status, candidates []int, st status) {
	for _, c := range candidates {
		board[c] = st
	}
}
