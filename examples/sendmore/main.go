// Sendmore finds the digits for which SEND + MORE = MONEY.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func main() {
	m := csp.NewModel()
	digit := map[rune]csp.Var{}
	for _, letter := range "SENDMORY" {
		digit[letter] = m.IntVar(string(letter), csp.Range(0, 9))
	}
	m.Add(csp.AllDifferent(m.Vars()...), digit['S'].Ne(0), digit['M'].Ne(0))

	number := func(word string) csp.Var {
		var sum csp.Expr
		for i, weight := len(word)-1, int64(1); i >= 0; i, weight = i-1, weight*10 {
			sum = sum.Plus(weight, digit[rune(word[i])])
		}
		return m.Define(word, sum)
	}
	send, more, money := number("SEND"), number("MORE"), number("MONEY")
	m.Add(csp.Sum(send, more, money.Neg()).Eq(0))

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	in := result.Solution
	fmt.Println(in.Value(send), "+", in.Value(more), "=", in.Value(money))
}
