package main

func Example() {
	main()
	// Output:
	// [[-4 12 1] [3 5 1]]
}
