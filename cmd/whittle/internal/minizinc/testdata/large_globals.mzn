include "bin_packing_load.mzn";
include "table.mzn";
array[1..3] of var 0..1: bin;
array[0..1] of var 0..9000000000: load;
var int: fee;
constraint bin_packing_load(load, bin, [2000000000, 2000000001, 2000000002]);
constraint table([bin[1], fee], [| 0, 5000000000 | 1, -4000000000 | 1, -4000000000 |]);
constraint load[0] + fee > 0;
solve satisfy;
