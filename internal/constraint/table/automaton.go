package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// An Automaton is a Regular as a dense table, for local search. Its states are numbered from 0, the start.
type Automaton struct {
	Least, Width int64   // of its letters
	Next         []int32 // by state and letter
	Accepting    []bool
}

// NoState follows a letter that cannot be read.
const NoState = -1

func (k regularKind) NewMeasure() kind.Measure {
	const maxTable = 1 << 16
	steps := slices.SortedFunc(maps.Keys(k.Next), func(a, b spec.Step) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.From, b.From)) })
	numbers := map[int]int32{k.Start: 0}
	for _, s := range steps {
		for _, state := range []int{s.From, k.Next[s]} {
			if _, known := numbers[state]; !known {
				numbers[state] = int32(len(numbers))
			}
		}
	}
	if len(steps) == 0 || (float64(steps[len(steps)-1].Value)-float64(steps[0].Value)+1)*float64(len(numbers)) > maxTable {
		return nil
	}
	a := &Automaton{Least: int64(steps[0].Value), Width: int64(steps[len(steps)-1].Value-steps[0].Value) + 1, Accepting: make([]bool, len(numbers))}
	a.Next = slices.Repeat([]int32{NoState}, int(a.Width)*len(numbers))
	for _, s := range steps {
		a.Next[int64(numbers[s.From])*a.Width+int64(s.Value)-a.Least] = numbers[k.Next[s]]
	}
	for _, state := range k.Accepting {
		if number, known := numbers[state]; known {
			a.Accepting[number] = true
		}
	}
	return a
}

// After returns the state that reading a letter leads to.
func (a *Automaton) After(state int32, letter int64) int32 {
	if letter < a.Least || letter >= a.Least+a.Width {
		return NoState
	}
	return a.Next[int64(state)*a.Width+letter-a.Least]
}

// Violations counts the letters that cannot be read, and an end that is not accepted.
func (a *Automaton) Violations(letters []int) (count int) {
	state := int32(0)
	for _, letter := range letters {
		if next := a.After(state, int64(letter)); next == NoState {
			count++
		} else {
			state = next
		}
	}
	if !a.Accepting[state] {
		count++
	}
	return count
}
