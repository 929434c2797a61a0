package main

func Example() {
	main()
	// Output:
	// WA=red NT=green SA=blue QLD=red NSW=green VIC=red TAS=red
	// With WA red and QLD green:
	// NT ≠ red since [WA = red]
	// NT ≠ green since [QLD = green]
	// SA ≠ red since [WA = red]
	// SA ≠ blue since [NT = blue]
	// SA ≠ green since [QLD = green] and that was its last colour
}
