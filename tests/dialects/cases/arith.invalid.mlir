func.func @f() {
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64  // error
  return
}

// -----

func.func @f() {
  %0 = "arith.constant"() : () -> i64  // error: value
  return
}

// -----

func.func @f() {
  %0 = arith.constant 1 : si32  // error: signless
  return
}

// -----

func.func @f() {
  %0 = arith.constant "one" : i32  // error: an integer, a float
  return
}

// -----

func.func @f() {
  %0 = arith.constant [1]  // error
  return
}

// -----

func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>  // error: scalable
  return
}

// -----

func.func @f(%a: f32) {
  %0 = arith.addi %a, %a : f32  // error: lhs
  return
}

// -----

func.func @f(%a: ui8) {
  %0 = arith.andi %a, %a : ui8  // error: lhs
  return
}

// -----

func.func @f(%a: memref<2xi8>) {
  %0 = arith.divsi %a, %a : memref<2xi8>  // error: lhs
  return
}

// -----

func.func @f(%a: i8, %b: i16) {
  %0 = "arith.muli"(%a, %b) : (i8, i16) -> i8  // error: one type
  return
}

// -----

func.func @f(%a: i8) {
  %0 = "arith.subi"(%a) : (i8) -> i8  // error: operand
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.addi %a, %a overflow<wrap> : i8  // error: nsw
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.remsi %a, %a exact : i8  // error
  return
}

// -----

func.func @f(%a: i8) {
  %0:2 = arith.addui_extended %a, %a : i8, i8  // error: overflow
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  %0:2 = arith.addui_extended %a, %a : vector<2xi8>, vector<3xi1>  // error: shape
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  %0:2 = arith.addui_extended %a, %a : vector<2xi8>, i1  // error: shape
  return
}

// -----

func.func @f(%a: i8) {
  %0:2 = "arith.addui_extended"(%a, %a) : (i8, i8) -> (i9, i1)  // error: equal
  return
}

// -----

func.func @f(%a: i8) {
  %0:2 = "arith.mulsi_extended"(%a, %a) : (i8, i8) -> (i8, i16)  // error: equal
  return
}

// -----

func.func @f(%a: i32) {
  %0 = arith.negf %a : i32  // error: operand
  return
}

// -----

func.func @f(%a: f32) {
  %0 = "arith.addf"(%a, %a) : (f32, f32) -> f64  // error: one type
  return
}

// -----

func.func @f(%a: f32) {
  %0 = arith.mulf %a, %a fastmath<quick> : f32  // error: fast
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.cmpi olt, %a, %a : i8  // error: slt
  return
}

// -----

func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10 : i64}> : (i8, i8) -> i1  // error: predicate
  return
}

// -----

func.func @f(%a: i8, %b: i16) {
  %0 = "arith.cmpi"(%a, %b) <{predicate = 0 : i64}> : (i8, i16) -> i1  // error: one type
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.cmpf oeq, %a, %a : i8  // error: lhs
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "arith.cmpf"(%a, %a) <{predicate = 1 : i64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xi1>  // error: tensor<2xi1>
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.select %a, %a, %a : i8, i8  // error: condition
  return
}

// -----

func.func @f(%a: i1, %b: f32) {
  %0 = "arith.select"(%a, %b, %a) : (i1, f32, i1) -> f32  // error: equal
  return
}

// -----

func.func @f(%a: vector<2xi1>, %b: tensor<2xf32>) {
  %0 = arith.select %a, %b, %b : vector<2xi1>, tensor<2xf32>  // error: sort
  return
}

// -----

func.func @f(%a: tensor<?xi1>, %b: tensor<2xf32>) {
  %0 = arith.select %a, %b, %b : tensor<?xi1>, tensor<2xf32>  // error: each element
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to i8  // error: wider
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.extui %a : i8 to index  // error: out
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.trunci %a : i8 to i16  // error: narrower
  return
}

// -----

func.func @f(%a: f16) {
  %0 = arith.extf %a : f16 to bf16  // error: wider
  return
}

// -----

func.func @f(%a: f16) {
  %0 = arith.truncf %a : f16 to f32  // error: narrower
  return
}

// -----

func.func @f(%a: f32) {
  %0 = arith.scaling_extf %a, %a : f32, f32 to f16  // error: wider
  return
}

// -----

func.func @f(%a: f32) {
  %0 = arith.scaling_truncf %a, %a : f32, f32 to f32  // error: narrower
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) {
  %0 = arith.scaling_truncf %a, %b : vector<2xf32>, vector<3xf32> to vector<2xf16>  // error: shape
  return
}

// -----

func.func @f(%a: f16, %b: vector<2xf16>) {
  %0 = arith.scaling_extf %a, %b : f16, vector<2xf16> to vector<2xf32>  // error: scalar
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  %0 = arith.sitofp %a : vector<2xi8> to tensor<2xf32>  // error: sort
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  %0 = arith.uitofp %a : vector<2xi8> to vector<[2]xf32>  // error: shape
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = arith.fptosi %a : tensor<2xf32> to tensor<?xi8>  // error: sizes
  return
}

// -----

func.func @f(%a: tensor<2xf32, "sparse">) {
  %0 = arith.fptoui %a : tensor<2xf32, "sparse"> to tensor<2xi8>  // error: encoding
  return
}

// -----

func.func @f(%a: index) {
  %0 = arith.index_cast %a : index to index  // error: one side
  return
}

// -----

func.func @f(%a: i8) {
  %0 = arith.index_castui %a : i8 to i16  // error: one side
  return
}

// -----

func.func @f(%a: memref<2xi8>) {
  %0 = arith.index_cast %a : memref<2xi8> to memref<3xindex>  // error: shapes
  return
}

// -----

func.func @f(%a: f32) {
  %0 = arith.bitcast %a : f32 to i16  // error: equally wide
  return
}

// -----

func.func @f(%a: index) {
  %0 = arith.bitcast %a : index to i64  // error: in
  return
}

// -----

func.func @f(%a: tensor<*xf32>) {
  %0 = arith.extf %a : tensor<*xf32> to tensor<*xf64>  // error: needs a rank
  return
}
