% Values beyond the range of a variable are looked up by their row.
predicate fzn_table_int(array[int] of var int: xs, array[int, int] of int: t) =
  if length(xs) = 0 then card(index_set_1of2(t)) > 0
  elseif length(t) > 0 /\ (max(t) > 2147483647 \/ min(t) < -2147483647) then
    let { array[int] of var int: ys = array1d(xs); array[int] of int: values = array1d(t); var 1..length(t) div length(xs): row } in
    forall(j in index_set(ys))(ys[j] = [values[(i - 1) * length(ys) + j] | i in dom(row)][row])
  else whittle_table(xs, array1d(t))
  endif;
