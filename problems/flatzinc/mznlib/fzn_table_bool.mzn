predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: t) =
  if length(xs) = 0 then card(index_set_1of2(t)) > 0
  else whittle_table([bool2int(x) | x in xs], [bool2int(v) | v in array1d(t)])
  endif;
