predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover, array[int] of var int: counts) =
  whittle_cardinality(xs, cover, counts);
