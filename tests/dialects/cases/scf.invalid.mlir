func.func @f() {
  "x.region"() ({
    scf.yield // error: directly inside
  }) : () -> ()
  return
}
// -----
func.func @f() {
  scf.execute_region {} // error: region
  return
}
// -----
func.func @f() {
  "scf.execute_region"() ({ // error: 0 arguments
  ^bb0(%a: i1):
    "scf.yield"() : () -> ()
  }) : () -> ()
  return
}
// -----
func.func @f(%k: i32) {
  %0 = scf.execute_region -> f32 { // error: must give
    "x.br"()[^next] : () -> ()
  ^next:
    scf.yield %k : i32
  }
  return
}
// -----
func.func @f(%k: i32) {
  scf.if %k {} // error
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  %0 = scf.if %c -> f32 { // error: `else`
    scf.yield %x : f32
  }
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  %0 = scf.if %c -> f32 { // error: must give
    scf.yield %x : f32
  } else {
  }
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  scf.if %c { // error: must give
    scf.yield %x : f32
  }
  return
}
// -----
func.func @f(%c: i1) {
  scf.if %c { // error: no arguments
  } else {
  ^bb0(%a: i1):
  }
  return
}
// -----
func.func @f(%c: i1) {
  scf.if %c { // error: else_region
  } else {
    scf.yield
  ^more:
    scf.yield
  }
  return
}
// -----
func.func @f(%c: i1) {
  "scf.if"(%c) ({ // error: must end in
    "x.end"() : () -> ()
  }, {}) : (i1) -> ()
  return
}
// -----
func.func @f(%c: i1) {
  scf.if %c {
    func.return // error: directly inside
  }
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n // error: twice
  case 1 { scf.yield }
  case 1 { scf.yield }
  default {}
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n // error: case_regions
  case 1 {}
  default {}
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n // error: must end in
  case 1 { func.return }
  default {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.index_switch %n -> f32 // error: must give
  case 1 { scf.yield %k : i32 }
  default { scf.yield %x : f32 }
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n case 99999999999999999999 { scf.yield } // error: DenseI64ArrayAttr
  default {}
  return
}
// -----
func.func @f(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ // error: one region
    "scf.yield"() : () -> ()
  }) : (index) -> ()
  return
}
// -----
func.func @f(%x: f32) {
  scf.for %i = %x to %x step %x : f32 {} // error: lower_bound
  return
}
// -----
func.func @f(%k: i32) {
  scf.for %i = %k to %k step %k {} // error
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.for %i = %n to %n step %n // error: as many types
      iter_args(%a = %x) -> (f32, f32) {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { // error: must give
    scf.yield %k : i32
  }
  return
}
// -----
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
  ^bb0: // error: no label
  }
  return
}
// -----
func.func @f(%n: index, %k: i32) {
  "scf.for"(%n, %n, %k) ({ // error: must be equal
  ^bb0(%i: index):
    "scf.yield"() : () -> ()
  }) : (index, index, i32) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // error: induction_variable
  ^bb0(%i: i32):
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // error: iter_args
  ^bb0(%i: index, %a: f32):
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  "scf.for"(%n, %n, %n, %x) ({ // error: each carried value
  ^bb0(%i: index, %a: f32):
    "scf.yield"() : () -> ()
  }) : (index, index, index, f32) -> ()
  return
}
// -----
func.func @f() {
  scf.while : () -> () { // error: first region
    scf.yield
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f(%c: i1) {
  scf.while : () -> () { // error: second region
    scf.condition(%c)
  } do {
    func.return
  }
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  scf.while : () -> () { // error: must pass on
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  scf.while : () -> () { // error: starts with
    scf.condition(%c)
  } do {
    scf.yield %x : f32
  }
  return
}
// -----
func.func @f(%c: i1, %x: f32) {
  %0 = scf.while : () -> f32 { // error: after_arguments
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f(%x: f32) {
  scf.while (%a = %x) : () -> () {} do {} // error: as many types
  return
}
// -----
func.func @f(%c: i1) {
  scf.execute_region {
    scf.condition(%c) // error: directly inside
  }
  return
}
// -----
func.func @f() {
  scf.parallel () = () to () step () {} // error: at least one loop
  return
}
// -----
func.func @f(%n: index) {
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {} // error: each loop
  return
}
// -----
func.func @f(%n: index) {
  scf.parallel (%i, %j) = (%n) to (%n) step (%n) {} // error
  return
}
// -----
func.func @f(%n: index) {
  %z = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%z) {} // error: positive
  return
}
// -----
func.func @f(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) { // error: must end in
    scf.yield
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce { // error: one region
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 { // error: one reduction
    scf.reduce
  }
  return
}
// -----
func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) -> f32 { // error
    scf.reduce
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) { // error: one reduction
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%k : i32) { // error: result is f32
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %a : i32
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) { // error: two values
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) { // error: end in
    ^bb0(%a: f32, %b: f32):
      "x.end"() : () -> ()
    }
  }
  return
}
// -----
func.func @f(%n: index, %x: f32, %k: i32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %k : i32 // error: must give f32
    }
  }
  return
}
// -----
func.func @f() {
  scf.execute_region {
    scf.reduce // error: directly inside
  }
  return
}
// -----
func.func @f(%x: f32) {
  scf.execute_region {
    scf.reduce.return %x : f32 // error: directly inside
  }
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (2) shared_outs(%o = %t) {} // error: '->'
  return
}
// -----
func.func @f(%x: f32) {
  %0 = scf.forall (%i) in (2) shared_outs(%o = %x) -> f32 {} // error: outputs
  return
}
// -----
func.func @f() {
  scf.forall (%i) in (2, 2) {} // error: each loop
  return
}
// -----
func.func @f() {
  scf.forall (%i) in (2) {} {mapping = [1]} // error: mapping
  return
}
// -----
func.func @f() {
  scf.forall (%i, %j) in (2, 2) {} {mapping = [#gpu.thread<x>]} // error: one entry
  return
}
// -----
func.func @f() {
  scf.forall (%i) in (2) { // error: one mask
  } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}
// -----
func.func @f() {
  scf.forall (%i) in (2) {
    scf.forall.in_parallel { // error: only ops such as
      "x.a"() : () -> ()
    }
  }
  return
}
// -----
func.func @f() {
  scf.execute_region {
    scf.forall.in_parallel {} // error: directly inside
  }
  return
}
// -----
func.func @f() {
  "scf.forall"() <{ // error: argument
    operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
    staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>
  }> ({
  ^bb0(%i: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.forall"(%n) <{ // error
    operandSegmentSizes = array<i32: 1, 0, 0, 0>, staticLowerBound = array<i64: 0>,
    staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>
  }> ({
  ^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}
// -----
func.func @f() {
  %0 = "scf.forall"() <{ // error: each shared tensor
    operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
    staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>
  }> ({
  ^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> f32
  return
}
// -----
func.func @f() {
  "scf.forall"() <{ // error: must end in
    operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
    staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>
  }> ({
  ^bb0(%i: index):
    "x.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [4] [1] // error: only to one of
        : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // error: at least 1 argument
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // error: block
  ^bb0(%i: index):
    cf.br ^bb1
  ^bb1:
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%c: i1) {
  "scf.if"(%c) ({ // error: argument
  ^bb0(%a: i8):
    scf.yield
  }, {}) : (i1) -> ()
  return
}
// -----
func.func @f(%c: i1) {
  "scf.while"(%c) ({ // error: before_arguments
  ^bb0(%a: i8):
    scf.condition(%c)
  }, {
    scf.yield %c : i1
  }) : (i1) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.parallel"(%n, %n, %n) ({ // error: induction_variables
  ^bb0(%i: i8):
    scf.reduce
  }) {operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "scf.parallel"(%n, %n, %n) ({ // error: must end in
  ^bb0(%i: index):
    "x.end"() : () -> ()
  }) {operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (index, index, index) -> ()
  return
}
