package flatzinc_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

func Example() {
	p, err := flatzinc.Read(strings.NewReader(`
		var 0..9: x :: output_var;
		var 0..9: y :: output_var;
		constraint int_lin_eq([3, 5], [x, y], 31);
		solve maximize x;`))
	if err != nil {
		log.Fatal(err)
	}
	s, err := search.New(p.Model, p.Options)
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(p.Format(result.Solution))
	// Output:
	// x = 7;
	// y = 2;
}
