predicate fzn_table_int(array[int] of var int: xs, array[int, int] of int: t) =
  if length(xs) = 0 then card(index_set_1of2(t)) > 0 else whittle_table(xs, array1d(t)) endif;
