% MiniZinc allows no node to follow itself, not even the only one.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) <= 1 then length(xs) = 0 else whittle_circuit(xs, min(index_set(xs))) endif;
