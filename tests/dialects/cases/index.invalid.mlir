func.func @f(%a: i64) {
  %0 = "index.add"(%a, %a) : (i64, i64) -> index  // error: lhs
  return
}

// -----

func.func @f(%a: index) {
  %0 = "index.divs"(%a, %a) : (index, index) -> i64  // error: result
  return
}

// -----

func.func @f(%a: i64) {
  %0 = index.mul %a, %a  // error: i64
  return
}

// -----

func.func @f() {
  %0 = index.constant true  // error: value
  return
}

// -----

func.func @f() {
  %0 = "index.constant"() <{value = 1 : i64}> : () -> index  // error: value
  return
}

// -----

func.func @f() {
  %0 = index.bool.constant 2  // error
  return
}

// -----

func.func @f() {
  %0 = "index.sizeof"() : () -> i32  // error: result
  return
}

// -----

func.func @f(%a: index) {
  %0 = index.cmp less(%a, %a)  // error: slt
  return
}

// -----

func.func @f(%a: index) {
  %0 = "index.cmp"(%a, %a) <{pred = 0 : i32}> : (index, index) -> i1  // error: pred
  return
}

// -----

func.func @f(%a: index) {
  %0 = index.casts %a : index to index  // error: one side
  return
}

// -----

func.func @f(%a: i8) {
  %0 = index.castu %a : i8 to i16  // error: one side
  return
}

// -----

func.func @f(%a: index) {
  %0 = index.casts %a : index to f32  // error: output
  return
}
