// func, cf, scf and affine, on scalars.
func.func @fib(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %small = arith.cmpi sle, %n, %c1 : i32
  %r = scf.if %small -> i32 {
    scf.yield %n : i32
  } else {
    %a = arith.subi %n, %c1 : i32
    %b = arith.subi %a, %c1 : i32
    %x = func.call @fib(%a) : (i32) -> i32
    %y = func.call @fib(%b) : (i32) -> i32
    %s = arith.addi %x, %y : i32
    scf.yield %s : i32
  }
  return %r : i32
}
func.func @gcd(%a: i32, %b: i32) -> i32 {
  cf.br ^start
^done(%r: i32):
  return %r : i32
^loop(%x: i32, %y: i32):
  %stop = arith.cmpi eq, %y, %zero : i32
  cf.cond_br %stop, ^done(%x : i32), ^step
^step:
  %m = arith.remui %x, %y : i32
  cf.br ^loop(%y, %m : i32, i32)
^start:
  %zero = arith.constant 0 : i32
  cf.br ^loop(%a, %b : i32, i32)
}
func.func @switch(%x: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  cf.switch %x : i8, [default: ^out(%x : i8), -1: ^out(%c7 : i8), 3: ^twice]
^twice:
  %d = arith.addi %x, %x : i8
  cf.br ^out(%d : i8)
^out(%r: i8):
  return %r : i8
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %n = arith.constant 12 : i32
  %one = arith.constant 1 : i32
  %f = func.constant @fib : (i32) -> i32
  %fib = func.call_indirect %f(%n) : (i32) -> i32
  vector.print %fib : i32
  %k = arith.constant 60 : i32
  %gcd = call @gcd(%k, %fib) : (i32, i32) -> i32
  vector.print %gcd : i32
  %lo = arith.constant -1 : i8
  %hi = arith.constant 5 : i8
  %by = arith.constant 2 : i8
  scf.for %i = %lo to %hi step %by : i8 {
    %s = func.call @switch(%i) : (i8) -> i8
    vector.print %s : i8
  }
  %from = arith.constant 125 : i8
  %to = arith.constant 130 : i8
  scf.for unsigned %i = %from to %to step %by : i8 {
    vector.print %i : i8
  }
  %swapped:2 = scf.for %i = %c0 to %c5 step %c2 iter_args(%a = %n, %b = %k) -> (i32, i32) {
    scf.yield %b, %a : i32, i32
  }
  vector.print %swapped#0 : i32
  %power = scf.while (%x = %one) : (i32) -> i32 {
    %less = arith.cmpi slt, %x, %k : i32
    scf.condition(%less) %x : i32
  } do {
  ^bb0(%x: i32):
    %d = arith.addi %x, %x : i32
    scf.yield %d : i32
  }
  vector.print %power : i32
  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c5, %c5) step (%c2, %c1) init (%c1) -> index {
    %p = index.mul %i, %j
    scf.reduce(%p : index) {
    ^bb0(%a: index, %b: index):
      %s = index.add %a, %b
      scf.reduce.return %s : index
    }
  }
  vector.print %sum : index
  scf.forall (%i) in (3) {
    %r = scf.index_switch %i -> i32
    case 1 { scf.yield %n : i32 }
    default {
      %e = scf.execute_region -> i32 { scf.yield %k : i32 }
      scf.yield %e : i32
    }
    vector.print %r : i32
  }
  affine.for %i = max affine_map<()[s] -> (s - 9, -3)>()[%c5] to min affine_map<()[s] -> (s, 9)>()[%c5] step 3 {
    %x = affine.apply affine_map<(d)[s] -> (d floordiv 2 + (d ceildiv 2) * 10 + (d mod s) * 100)>(%i)[%c5]
    %m = affine.max affine_map<(d) -> (d, 1)>(%i)
    %l = affine.min affine_map<(d) -> (d, 100)>(%x)
    %y = affine.if affine_set<(d) : (d >= 0, d mod 2 == 0)>(%i) -> index {
      affine.yield %m : index
    } else {
      affine.yield %l : index
    }
    vector.print %x : index punctuation <comma>
    vector.print %y : index
  }
  %digits:3 = affine.delinearize_index %sum into (4, %c5, 3) : index, index, index
  %back = affine.linearize_index [%digits#2, %digits#1, %digits#0] by (7, %c5) : index
  vector.print %back : index
  %r:2 = affine.parallel (%i, %j) = (0, max(1, -1)) to (min(3, 8), 6) step (1, 2) reduce ("addi", "mulf") -> (i32, f32) {
    %p = index.add %i, %j
    %w = index.casts %p : index to i32
    %v = arith.sitofp %w : i32 to f32
    affine.yield %w, %v : i32, f32
  }
  vector.print %r#0 : i32
  vector.print %r#1 : f32
  return
}
