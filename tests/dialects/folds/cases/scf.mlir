func.func @known(%x: i8, %y: i8) -> (i8, i8, i8) {
  %false = arith.constant false
  %c1 = arith.constant 1 : index
  scf.if %false { "test.never"() : () -> () }
  %0 = scf.if %false -> i8 { scf.yield %x : i8 } else {
    %v = "test.else"() : () -> i8
    scf.yield %v : i8
  }
  %1 = scf.index_switch %c1 -> i8 case 0 { scf.yield %x : i8 } case 1 { scf.yield %y : i8 }
    default { scf.yield %0 : i8 }
  %2 = scf.execute_region -> i8 { scf.yield %x : i8 }
  scf.execute_region no_inline {
    "test.stays"() : () -> ()
    scf.yield
  }
  return %0, %1, %2 : i8, i8, i8
}
func.func @results(%p: i1, %x: i8, %y: i8) -> (i8, i8) {
  %true = arith.constant true
  %not = arith.xori %p, %true : i1
  %0:3 = scf.if %not -> (i8, i8, i8) {
    scf.yield %x, %x, %x : i8, i8, i8
  } else {
    %v = "test.work"() : () -> i8
    scf.yield %y, %x, %v : i8, i8, i8
  }
  return %0#0, %0#1 : i8, i8
}
func.func @one_condition(%p: i1) {
  scf.if %p { "test.a"() : () -> () }
  scf.if %p {
    scf.if %p { "test.b"() : () -> () } else { "test.never"() : () -> () }
  } else { "test.c"() : () -> () }
  return
}
func.func @short_loops(%x: i8, %y: i8, %n: index) -> (i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %m1 = arith.constant -1 : i8
  %c5 = arith.constant 5 : i8
  %never = scf.for %i = %c1 to %m1 step %c1 iter_args(%a = %x) -> i8 : i8 { scf.yield %i : i8 }
  %stays = scf.for unsigned %i = %c1 to %m1 step %c1 iter_args(%a = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  %once = scf.for %i = %c1 to %c5 step %c5 iter_args(%a = %x) -> i8 : i8 {
    %s = arith.addi %a, %i : i8
    scf.yield %s : i8
  }
  %idle = scf.for %i = %c1 to %c5 step %c1 iter_args(%a = %x) -> i8 : i8 { scf.yield %y : i8 }
  scf.parallel (%i) = (%n) to (%n) step (%n) { "test.never"() : () -> () }
  scf.forall (%i) in (0) { "test.never"() : () -> () }
  return %never, %stays, %once, %idle : i8, i8, i8, i8
}
func.func @carried(%x: i8, %y: i8) -> (i8, i8) {
  %0:3 = scf.for %i = %x to %y step %y iter_args(%a = %x, %b = %y, %c = %y) -> (i8, i8, i8) : i8 {
    %s = arith.addi %a, %b : i8
    scf.yield %a, %s, %i : i8, i8, i8
  }
  return %0#0, %0#1 : i8, i8
}
func.func @never_repeats(%x: i8) -> i8 {
  %false = arith.constant false
  %0 = scf.while (%a = %x) : (i8) -> i8 {
    %v = "test.once"(%a) : (i8) -> i8
    scf.condition(%false) %v : i8
  } do {
  ^bb0(%b: i8):
    scf.yield %b : i8
  }
  return %0 : i8
}
