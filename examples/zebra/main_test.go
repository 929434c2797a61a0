package main

func Example() {
	main()
	// Output:
	// The solution is unique
	// The Norwegian keeps the fox and drinks water
	// The Ukrainian keeps the horse and drinks tea
	// The Englishman keeps the snails and drinks milk
	// The Spaniard keeps the dog and drinks juice
	// The Japanese keeps the zebra and drinks coffee
}
