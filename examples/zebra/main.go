// Zebra solves the puzzle of the five houses, with a Go type for each kind of fact.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

type (
	colour string
	nation string
	pet    string
	drink  string
	smoke  string
)

const houses = 5

// A street has one variable for each house, all different.
type street[T comparable] []csp.Typed[T]

func newStreet[T comparable](m *csp.Model, name string, options ...T) (s street[T]) {
	for house := range houses {
		s = append(s, csp.TypedVar(m, fmt.Sprint(name, house+1), options...))
	}
	m.Add(csp.AllDifferent(csp.Untyped(s...)...))
	return s
}

// A fact says, for each house, that something is there.
type fact [houses]csp.Literal

func (s street[T]) is(option T) (f fact) {
	for house, x := range s {
		f[house] = x.Is(option)
	}
	return f
}

// at says that b is one of the given numbers of houses to the right of a.
func at(a, b fact, distances ...int) csp.Constraint {
	var ways []csp.Constraint
	for house := range houses {
		for _, d := range distances {
			if other := house + d; other >= 0 && other < houses {
				ways = append(ways, csp.And(a[house], b[other]))
			}
		}
	}
	return csp.Or(ways...)
}

func same(a, b fact) csp.Constraint   { return at(a, b, 0) }
func nextTo(a, b fact) csp.Constraint { return at(a, b, -1, 1) }

func main() {
	m := csp.NewModel()
	colours := newStreet[colour](m, "colour", "red", "green", "ivory", "yellow", "blue")
	nations := newStreet[nation](m, "nation", "Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese")
	pets := newStreet[pet](m, "pet", "dog", "snails", "fox", "horse", "zebra")
	drinks := newStreet[drink](m, "drink", "coffee", "tea", "milk", "juice", "water")
	smokes := newStreet[smoke](m, "smoke", "Old Gold", "Kools", "Chesterfields", "Lucky Strike", "Parliaments")
	m.Add(
		same(nations.is("Englishman"), colours.is("red")),
		same(nations.is("Spaniard"), pets.is("dog")),
		same(drinks.is("coffee"), colours.is("green")),
		same(nations.is("Ukrainian"), drinks.is("tea")),
		at(colours.is("ivory"), colours.is("green"), 1),
		same(smokes.is("Old Gold"), pets.is("snails")),
		same(smokes.is("Kools"), colours.is("yellow")),
		drinks[2].Is("milk"),
		nations[0].Is("Norwegian"),
		nextTo(smokes.is("Chesterfields"), pets.is("fox")),
		nextTo(smokes.is("Kools"), pets.is("horse")),
		same(smokes.is("Lucky Strike"), drinks.is("juice")),
		same(nations.is("Japanese"), smokes.is("Parliaments")),
		nextTo(nations.is("Norwegian"), colours.is("blue")),
	)

	s, err := search.New(m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Check(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The solution is", result.Status)
	for house := range houses {
		in := result.Solution
		fmt.Printf("The %s keeps the %s and drinks %s\n", nations[house].In(in), pets[house].In(in), drinks[house].In(in))
	}
}
