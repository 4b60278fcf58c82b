func.func @cancelling(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8) {
  %d = arith.subi %x, %y : i8
  %0 = arith.addi %y, %d : i8
  %1 = arith.subi %x, %d : i8
  %s = arith.addi %x, %y : i8
  %2 = arith.subi %s, %x : i8
  %e = arith.xori %x, %y : i8
  %3 = arith.xori %e, %y : i8
  %o = arith.ori %x, %y : i8
  %4 = arith.andi %x, %o : i8
  %5 = arith.ori %o, %y : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}
func.func @constants_gather_and_flags_go(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %c100 = arith.constant 100 : i8
  %c3 = arith.constant 3 : i8
  %m1 = arith.constant -1 : i8
  %a = arith.addi %x, %c100 overflow<nsw> : i8
  %0 = arith.addi %c100, %a overflow<nsw> : i8
  %b = arith.addi %x, %c3 : i8
  %1 = arith.subi %c100, %b : i8
  %c = arith.subi %c3, %x : i8
  %2 = arith.subi %c100, %c : i8
  %d = arith.muli %x, %c100 : i8
  %3 = arith.muli %d, %c3 : i8
  %n = arith.muli %y, %m1 : i8
  %4 = arith.addi %n, %x : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
func.func @comparisons(%x: i8, %y: i8, %p: i1) -> (i1, i1, i1, i1, i1) {
  %c3 = arith.constant 3 : i8
  %c0 = arith.constant 0 : i8
  %true = arith.constant true
  %0 = arith.cmpi ule, %c3, %x : i8
  %a = arith.extui %x : i8 to i16
  %b = arith.extui %y : i8 to i16
  %1 = arith.cmpi ult, %a, %b : i16
  %stays = arith.cmpi slt, %a, %b : i16
  %l = arith.cmpi slt, %x, %y : i8
  %2 = arith.xori %l, %true : i1
  %w = arith.extsi %p : i1 to i8
  %3 = arith.cmpi ne, %w, %c0 : i8
  return %0, %1, %stays, %2, %3 : i1, i1, i1, i1, i1
}
func.func @selects(%x: i8, %y: i8, %z: i8, %p: i1) -> (i8, i8, i8, i8, i8, vector<2xi8>) {
  %true = arith.constant true
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %zeros = arith.constant dense<0> : vector<2xi8>
  %ones = arith.constant dense<1> : vector<2xi8>
  %not = arith.xori %p, %true : i1
  %0 = arith.select %not, %x, %y : i8
  %1 = arith.select %p, %0, %z : i8
  %2 = arith.select %p, %c1, %c0 : i8
  %3 = arith.select %p, %c0, %c1 : i8
  %same = arith.cmpi eq, %x, %y : i8
  %4 = arith.select %same, %x, %y : i8
  %stays = arith.select %p, %ones, %zeros : vector<2xi8>
  return %0, %1, %2, %3, %4, %stays : i8, i8, i8, i8, i8, vector<2xi8>
}
func.func @widths(%x: i8) -> (i32, i32, i8, i4, i12, i8) {
  %s = arith.extsi %x : i8 to i16
  %u = arith.extui %x : i8 to i16
  %0 = arith.extsi %u : i16 to i32
  %stays = arith.extui %s : i16 to i32
  %1 = arith.trunci %s : i16 to i8
  %2 = arith.trunci %s : i16 to i4
  %3 = arith.trunci %s : i16 to i12
  %4 = arith.extsi %2 : i4 to i8
  return %0, %stays, %1, %2, %3, %4 : i32, i32, i8, i4, i12, i8
}
func.func @round_trips(%x: i32, %wide: i64, %h: f16) -> (i32, i64, f16, f16, bf16) {
  %a = arith.index_cast %x : i32 to index
  %0 = arith.index_cast %a : index to i32
  %b = arith.index_cast %wide : i64 to index
  %stays = arith.index_cast %b : index to i64
  %c = arith.extf %h : f16 to f32
  %1 = arith.truncf %c : f32 to f16
  %d = arith.bitcast %h : f16 to i16
  %2 = arith.bitcast %d : i16 to f16
  %3 = arith.bitcast %d : i16 to bf16
  return %0, %stays, %1, %2, %3 : i32, i64, f16, f16, bf16
}
func.func @negations(%x: f32, %y: f32) -> (f32, f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %0 = arith.negf %a : f32
  %1 = arith.divf %a, %b : f32
  %2 = arith.mulf %a, %b fastmath<nnan> : f32
  return %0, %1, %2 : f32, f32, f32
}
module @values_in_a_circle {
  %c1 = arith.constant 1 : i8
  %0 = arith.addi %1, %c1 : i8
  %1 = arith.addi %0, %c1 : i8
  %2 = arith.addi %1, %c1 : i8
  "test.use"(%2) : (i8) -> ()
}
