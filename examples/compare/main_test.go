package main

func Example() {
	main()
	// Output:
	// algorithm          solutions  nodes
	// generate and test         92  40320
	// backtracking              92  15720
	// backjumping               92  13762
	// forward checking          92   1724
	// MAC                       92    768
}
