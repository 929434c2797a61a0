package main

func Example() {
	main()
	// Output:
	// optimal: 16 steps
	// #############
	// #S..#...    #
	// # #.#.#.### #
	// # #...#...# #
	// # ##### #.# #
	// #   #   #E  #
	// #############
}
