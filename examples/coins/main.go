// Coins pays an amount with the fewest coins, where taking the largest first does not.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func main() {
	const amount = 63
	coins := []int{1, 5, 10, 21, 25}

	m := csp.NewModel()
	counts := m.IntVars("count", len(coins), csp.Range(0, amount))
	m.Add(csp.WeightedSum(coins, counts).Eq(amount))
	m.Minimize(m.Define("coins", csp.Sum(counts...)))

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status)
	for i, count := range result.Solution.Values(counts) {
		if count > 0 {
			fmt.Println(count, "×", coins[i])
		}
	}
}
