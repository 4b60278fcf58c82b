func.func @f(%a: i8) {
  "cf.assert"(%a) <{msg = "no"}> : (i8) -> ()  // error: arg
  return
}

// -----

func.func @f(%a: i1) {
  cf.assert %a, 4  // error
  return
}

// -----

func.func @f(%a: i8) {
  cf.br ^next(%a : i8)  // error
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.br ^next(%a : i8)  // error: i16
^next(%x: i16):
  return
}

// -----

func.func @f() {
  cf.br ^next  // error
  cf.br ^next
^next:
  return
}

// -----

func.func @f() {
  cf.br ^nowhere  // error: nowhere
^next:
  return
}

// -----

func.func @f(%a: i8) {
  "cf.cond_br"(%a)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()  // error: condition
^next:
  return
}

// -----

func.func @f(%a: i1) {
  cf.cond_br %a, ^next, ^next(%a : i1)  // error
^next(%x: i1):
  return
}

// -----

func.func @f(%a: i1) {
  cf.cond_br %a, ^next(%a : i1), ^next  // error
^next(%x: i1):
  return
}

// -----

func.func @f(%a: i1) {
  cf.cond_br %a weights([1]), ^next, ^next  // error: one weight for each
^next:
  return
}

// -----

func.func @f(%a: i1) {
  cf.cond_br %a weights([0, 0]), ^next, ^next  // error: other than zero
^next:
  return
}

// -----

func.func @f(%a: index) {
  cf.switch %a : index, [default: ^next]  // error
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [1: ^next]  // error: default
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^next, one: ^next]  // error: integer
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^next(%a : i8)]  // error
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^next, 1: ^next(%a : i8)]  // error
^next:
  return
}

// -----

func.func @f(%a: i8) {
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()  // error: flag's type
^next:
  return
}

// -----

func.func @f(%a: i8) {
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()  // error: one value and one block
^next:
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^next, 1: ^last(%a, %a : i8)]  // error: as many types
^next:
  return
^last(%x: i8):
  return
}
// -----
func.func @f(%flag: f32) {
  cf.switch %flag : f32, [ // error: operand `flag`
    default: ^end,
    1: ^end
  ]
^end:
  return
}
