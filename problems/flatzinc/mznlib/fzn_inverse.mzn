predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(f) != length(invf) then length(f) = length(invf)
  else whittle_inverse(f, min(index_set(invf)), invf, min(index_set(f)))
  endif;
