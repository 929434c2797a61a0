package main

func Example() {
	main()
	// Output:
	// before any search: town {1,2,7,8,9} port {1,2,3,6..9}
	// optimal hill=4 town=1 port=6 total=11
}
