package main

func Example() {
	main()
	// Output:
	// optimal
	// 3 × 21
}
