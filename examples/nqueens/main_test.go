package main

func Example() {
	main()
	// Output:
	// .Q.... ...Q.. .....Q Q..... ..Q... ....Q.
	// ..Q... .....Q .Q.... ....Q. Q..... ...Q..
	// ...Q.. Q..... ....Q. .Q.... .....Q ..Q...
	// ....Q. ..Q... Q..... .....Q ...Q.. .Q....
	// 4 solutions in 130 nodes
}
