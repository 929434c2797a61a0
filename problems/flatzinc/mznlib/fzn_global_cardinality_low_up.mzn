predicate fzn_global_cardinality_low_up(array[int] of var int: xs, array[int] of int: cover,
                                        array[int] of int: lbound, array[int] of int: ubound) =
  let { array[index_set(cover)] of var 0..length(xs): counts } in
  forall(i in index_set(cover))(lbound[i] <= counts[i] /\ counts[i] <= ubound[i]) /\
  whittle_cardinality(xs, cover, counts);
