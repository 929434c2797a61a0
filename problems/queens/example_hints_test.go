package queens_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/queens"
)

func ExampleBoard_Hints() {
	const rows = "ABBBBCCDD/ABBBBBCDD/ABCBEBCCD/AACEEEECD/AFCCGGECC/AFFCCGGGC/HHFFCGGIC/HFFFCGGIC/HFCCCCCCC"
	for b, err := range queens.Read(strings.NewReader(rows), problems.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		shown := map[deduce.Technique]bool{}
		for step, err := range b.Hints(context.Background()) {
			if err != nil {
				log.Fatal(err)
			}
			if !shown[step.Technique] {
				shown[step.Technique] = true
				fmt.Println(step.Text)
			}
		}
	}
	// Output:
	// Region I must have a queen in r7c8 or r8c8, and a queen in any of the following cells would leave it no room. Cross out r1c8, r2c8, r3c8, r4c8, r5c8, r6c8, r7c7, r7c9, r8c7, r8c9 and r9c8.
	// Regions A and H need 2 queens and have room only in columns 1 and 2, which can take no more than that. Cross out r1c2, r2c2, r3c2, r5c2, r6c2 and r9c2.
	// Suppose a queen in r3c3. Then row 9 must have a queen in r9c1, and then column 2 has no room for a queen. Cross out r3c3.
	// Column 2 has only one place left for a queen: row 4, column 2.
}
