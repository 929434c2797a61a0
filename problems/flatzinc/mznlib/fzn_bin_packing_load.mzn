% A load that could leave the range of a variable stays a sum.
predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: w) =
  let { int: largest = 2147483647 } in
  if length(load) = 0 then length(bin) = 0
  elseif sum(w) > largest /\ exists(l in load)(if has_bounds(l) then ub(l) > largest else true endif) then
    forall(x in bin)(x in index_set(load)) /\ forall(b in index_set(load))(load[b] = sum(i in index_set(bin))(w[i] * (bin[i] = b)))
  else whittle_bin_packing(bin, min(index_set(load)), w, load)
  endif;
