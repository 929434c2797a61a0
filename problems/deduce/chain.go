package deduce

// Alternating inference chains. Two candidates have a strong link if a unit cannot do without
// both, and a weak link if a unit has room for only one. Along a chain that starts and ends with
// a strong link, one end or the other is true, so a candidate with a weak link to both is false.
// Wings and colouring are the special cases that players have named. A breadth-first search from
// each candidate finds the shortest, in at most candidates × links steps.

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// The most strong links in a wing, and in any chain.
const (
	wingLinks  = 3
	chainLinks = 12
)

type link struct{ to, unit int32 }

type chainSearch struct {
	*state
	*citations
	strong, weak [][]link // by candidate
	starts       []int32  // the candidates that have a strong link

	round     int32
	seesStart []int32 // by candidate: the last round in which it had a weak link to the start
	off, on   []visit // by candidate: how it came to be false, or true
	queue     []int32
	places    []int
}

type visit struct {
	round, links int32
	from         link
}

// load finds the board's links.
func (s *chainSearch) load() {
	if n := len(s.status); s.strong == nil {
		s.strong, s.weak, s.seesStart, s.off, s.on = make([][]link, n), make([][]link, n), make([]int32, n), make([]visit, n), make([]visit, n)
	}
	for c := range s.status {
		s.strong[c], s.weak[c] = s.strong[c][:0], s.weak[c][:0]
	}
	for u := range int32(len(s.tallies)) {
		t := s.tallies[u]
		isStrong, isWeak := t.open == t.left+1 && s.wants(u), t.left == 1
		if t.open < 2 || !isStrong && !isWeak {
			continue
		}
		s.places = s.appendOpen(s.places[:0], u)
		for _, a := range s.places {
			for _, b := range s.places {
				if a != b && isStrong {
					s.strong[a] = append(s.strong[a], link{int32(b), u})
				}
				if a != b && isWeak {
					s.weak[a] = append(s.weak[a], link{int32(b), u})
				}
			}
		}
	}
	s.starts = s.starts[:0]
	for c, links := range s.strong {
		if len(links) > 0 {
			s.starts = append(s.starts, int32(c))
		}
	}
}

// isConjugate reports whether exactly one of a unit's two places for a digit is true.
func (s *chainSearch) isConjugate(u int32) bool {
	return s.tallies[u] == tally{left: 1, open: 2} && s.isExact(u) && !s.isCell(u)
}

// shortest finds a wing, a colouring or a chain with the fewest links.
func (s *chainSearch) shortest(ctx context.Context, technique Technique) (best move, ok bool) {
	const leastLinks = 2
	limit := int32(chainLinks)
	if technique == Wing {
		limit = wingLinks
	}
	for _, start := range s.starts {
		if limit < leastLinks || ctx.Err() != nil {
			break
		}
		if m, found := s.from(start, limit, technique == Colouring); found {
			best, ok, limit = m, true, int32(len(m.base))-1
		}
	}
	best.technique = technique
	return best, ok
}

// from supposes that start is false, and follows the links.
func (s *chainSearch) from(start, limit int32, conjugateOnly bool) (move, bool) {
	s.round++
	for _, l := range s.weak[start] {
		s.seesStart[l.to] = s.round
	}
	s.off[start], s.queue = visit{round: s.round, from: link{none, none}}, append(s.queue[:0], start)
	for next := 0; next < len(s.queue); next++ {
		off := s.queue[next]
		links := s.off[off].links + 1
		for _, strong := range s.strong[off] {
			on := strong.to
			if s.on[on].round == s.round || conjugateOnly && !s.isConjugate(strong.unit) {
				continue
			}
			s.on[on] = visit{s.round, links, link{off, strong.unit}}
			removes := false
			for _, weak := range s.weak[on] {
				removes = removes || s.seesStart[weak.to] == s.round && links > 1
				if links < limit && s.off[weak.to].round != s.round && len(s.strong[weak.to]) > 0 && (!conjugateOnly || s.isConjugate(weak.unit)) {
					s.off[weak.to], s.queue = visit{s.round, links, link{on, weak.unit}}, append(s.queue, weak.to)
				}
			}
			if !removes {
				continue
			}
			if m := s.chainTo(on); m.remove != nil {
				return m, true
			}
		}
	}
	return move{}, false
}

// chainTo returns the chain that has reached end, with as many removals as an explanation can cite.
// Its base is the strong links' units, and its cover the weak links'.
func (s *chainSearch) chainTo(end int32) (m move) {
	cited := new(bitset.BitSet)
	for on := end; on != none; on = s.off[s.on[on].from.to].from.to {
		strong := s.on[on].from
		m.chain, m.base = append(m.chain, int(on), int(strong.to)), append(m.base, strong.unit)
		s.cite(cited, strong.unit)
	}
	slices.Reverse(m.chain)
	slices.Reverse(m.base)
	for i := 2; i < len(m.chain); i += 2 {
		m.cover = append(m.cover, s.link(s.state, m.chain[i-1], m.chain[i], cited))
	}
	for _, l := range s.weak[end] {
		c := int(l.to)
		if s.seesStart[c] != s.round || slices.Contains(m.remove, c) {
			continue
		}
		more := cited.Clone()
		first, last := s.link(s.state, c, m.chain[0], more), s.link(s.state, c, int(end), more)
		if more.Count() <= maxCited {
			cited, m.remove, m.cover = more, append(m.remove, c), append(m.cover, first, last)
		}
	}
	return m
}
