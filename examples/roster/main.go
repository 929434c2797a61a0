// Roster plans a ward's week, granting as many wishes as it can. Then two nurses
// book leave, and it explains why there is no roster any more.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

type shift string

const off, day, night shift = "-", "day", "night"

var (
	nurses = []string{"A", "B", "C"}
	week   = []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}
	wishes = []struct {
		nurse, day int
		shift      shift
	}{{0, 5, off}, {0, 6, off}, {1, 0, night}, {1, 1, day}, {1, 6, off}, {2, 2, day}, {2, 3, off}}
)

type ward struct {
	*csp.Model
	works [][]csp.Typed[shift] // by nurse and day
}

func newWard() ward {
	w := ward{Model: csp.NewModel(), works: make([][]csp.Typed[shift], len(nurses))}
	for _, today := range week {
		var staff []csp.Var
		for n, nurse := range nurses {
			x := csp.TypedVar(w.Model, nurse+" on "+today, off, day, night)
			w.works[n], staff = append(w.works[n], x), append(staff, x.Var)
		}
		for _, s := range []shift{day, night} {
			code := w.works[0][0].Code(s)
			w.Add(csp.Named(fmt.Sprintf("one nurse works the %s shift on %s", s, today), csp.Count(staff, code, w.Const(1))))
		}
	}
	for n, nurse := range nurses {
		works := w.works[n]
		w.Add(csp.Named(nurse+" has two days off", csp.AtLeast(csp.Untyped(works...), works[0].Code(off), 2)))
		for d := 1; d < len(week); d++ {
			w.Add(csp.Named(nurse+" rests after a night, on "+week[d], csp.Implies(works[d-1].Is(night), works[d].IsNot(day))))
		}
	}
	for _, wish := range wishes {
		name := fmt.Sprintf("%s has %q on %s", nurses[wish.nurse], wish.shift, week[wish.day])
		w.Wish(name, 1, w.works[wish.nurse][wish.day].Is(wish.shift))
	}
	return w
}

// bookLeave adds leave that cannot all be had, and returns the rules that clash.
func (w ward) bookLeave(ctx context.Context) ([]csp.Constraint, error) {
	w.Add(
		csp.Named("A is on leave on Mon", w.works[0][0].Is(off)),
		csp.Named("B is on leave on Fri", w.works[1][4].Is(off)),
		csp.Named("C is on leave on Fri", w.works[2][4].Is(off)),
	)
	s, err := search.New(w.Model, search.Options{})
	if err != nil {
		return nil, err
	}
	return s.Conflict(ctx)
}

func main() {
	ctx, w := context.Background(), newWard()
	result, err := search.Solve(ctx, w.Model, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n  %5s\n", result.Status, week)
	for n, nurse := range nurses {
		var shifts []shift
		for _, x := range w.works[n] {
			shifts = append(shifts, x.In(result.Solution))
		}
		fmt.Printf("%s %5s\n", nurse, shifts)
	}
	for _, broken := range result.Solution.BrokenWishes() {
		fmt.Println("Not granted:", broken.Name)
	}

	conflict, err := w.bookLeave(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("With the leave there is no roster, because:")
	for _, rule := range conflict {
		fmt.Println(" ", rule)
	}
}
