package evaluator

import (
	"math"

	"github.com/whittle/whittle/internal/constraint/table"
)

// A word is a Regular. One move writes a stretch anew, by the cheapest path through
// the automaton at random prices. The other trades a stretch with a word that is as long, which leaves
// whatever is counted across the words as it was.
type word struct {
	part
	*table.Automaton
	peers *[]*word // of its length

	states  []int32 // before each letter, and at the end
	asOf    int64
	path    []step
	reached []int32 // by state: its step in the path
	prices  []float64
}

const (
	tradeShare   = 0.6 // of the moves
	tradeTries   = 8
	maxRewritten = 8   // letters
	keptDiscount = 0.5 // off a price from 0 to 1
)

type step struct {
	state, from int32
	letter      int64
	price       float64
}

func (c *compiler) newWord(own part, a *table.Automaton) *word {
	n := len(own.args)
	if c.words[n] == nil {
		c.words[n] = new([]*word)
	}
	w := &word{part: own, Automaton: a, peers: c.words[n], states: make([]int32, n+1), asOf: -1, reached: make([]int32, len(a.Accepting)), prices: make([]float64, a.Width)}
	*w.peers = append(*w.peers, w)
	c.Build(len(a.Next))
	return w
}

// trace brings the states up to date, and reports whether the word is accepted.
func (w *word) trace() bool {
	if w.nodes[w.node].violation > 0 || w.values[w.node] > 0 {
		return false
	}
	if w.asOf != w.moves {
		w.asOf = w.moves
		w.Step(len(w.args))
		for i := range w.args {
			w.states[i+1] = w.After(w.states[i], w.of(&w.args[i]))
		}
	}
	return true
}

// finishes reports whether the letters from a place on are accepted from a state.
func (w *word) finishes(state int32, from int) bool {
	for i := from; i < len(w.args) && state != table.NoState; i++ {
		if state == w.states[i] {
			return true
		}
		state = w.After(state, w.of(&w.args[i]))
		w.Step(1)
	}
	return state != table.NoState && w.Accepting[state]
}

func (w *word) arrange() { w.rewrite(0, len(w.args), none, 0) }

func (w *word) move(position int, letter int64) bool {
	if !w.trace() {
		return w.rewrite(0, len(w.args), position, letter) || w.assign(&w.args[position], letter)
	}
	trading := len(*w.peers) > 1 && w.random.Float64() < tradeShare
	for range tradeTries {
		length := 1 + w.random.IntN(min(len(w.args), maxRewritten))
		if trading {
			length = w.length(len(w.args)) + w.length(len(w.args))
		}
		from := position - w.random.IntN(length)
		from, to := max(from, 0), min(from+length, len(w.args))
		if !trading {
			return w.rewrite(from, to, position, letter)
		}
		peer := (*w.peers)[w.random.IntN(len(*w.peers))]
		w.Change(1)
		if peer.of(&peer.args[position]) != w.of(&w.args[position]) && w.accepts(peer, from, to) && peer.trace() && peer.accepts(w, from, to) {
			return w.trade(peer, from, to)
		}
	}
	return false
}

// accepts reports whether the word could take a stretch from another.
func (w *word) accepts(other *word, from, to int) bool {
	state := w.states[from]
	for i := from; i < to && state != table.NoState; i++ {
		state = w.After(state, w.of(&other.args[i]))
		w.Step(1)
	}
	return w.finishes(state, to)
}

func (w *word) trade(peer *word, from, to int) bool {
	for i := from; i < to; i++ {
		own, theirs := w.of(&w.args[i]), w.of(&peer.args[i])
		if !w.assign(&w.args[i], theirs) || !w.assign(&peer.args[i], own) {
			return false
		}
	}
	return true
}

// rewrite chooses the letters of a stretch, with a given one at a position. The prices
// are random, and lower for the letters that are there.
func (w *word) rewrite(from, to, position int, letter int64) bool {
	w.path = append(w.path[:0], step{state: w.states[from]})
	layer := 0
	for i := from; i < to; i++ {
		w.price(i, i == position, letter)
		end := len(w.path)
		w.Read((end - layer + 2) * int(w.Width))
		for at := layer; at < end; at++ {
			here := w.path[at]
			for l, next := range w.Next[int64(here.state)*w.Width:][:w.Width] {
				if next == table.NoState || math.IsInf(w.prices[l], 1) {
					continue
				}
				s := step{next, int32(at), w.Least + int64(l), here.price + w.prices[l]}
				if known := int(w.reached[next]); known < end || known >= len(w.path) || w.path[known].state != next {
					w.reached[next], w.path = int32(len(w.path)), append(w.path, s)
				} else if s.price < w.path[known].price {
					w.path[known] = s
				}
			}
		}
		layer = end
	}
	best := none
	for at := layer; at < len(w.path); at++ {
		if (best == none || w.path[at].price < w.path[best].price) && w.finishes(w.path[at].state, to) {
			best = at
		}
	}
	for i := to - 1; i >= from && best != none; i-- {
		w.assign(&w.args[i], w.path[best].letter)
		best = int(w.path[best].from)
	}
	return best != none
}

func (w *word) price(i int, forced bool, wanted int64) {
	arg := &w.args[i]
	for l := range w.prices {
		switch letter := w.Least + int64(l); {
		case forced && letter != wanted || !w.allows(arg, letter):
			w.prices[l] = math.Inf(1)
		case letter == w.of(arg):
			w.prices[l] = w.random.Float64() - keptDiscount
		default:
			w.prices[l] = w.random.Float64()
		}
	}
}
