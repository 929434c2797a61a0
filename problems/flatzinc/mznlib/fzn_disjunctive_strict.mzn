% A task that takes no time may still not fall inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  whittle_no_overlap(s, d) /\
  forall(i, j in index_set(s) where i < j /\ (lb(d[i]) <= 0 \/ lb(d[j]) <= 0))(
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]
  );
