func.func @f() // error: cannot be public
// -----
func.func @f() {} // error: cannot be empty
// -----
func.func private @f(i32 {a}) // error: dialect.name
// -----
func.func private @f() -> (i32 {a}) // error: dialect.name
// -----
func.func private @f(%a: i32, i32) // error
// -----
func.func private @f() attributes {sym_name = "g"} // error
// -----
func.func private @f() attributes {function_type = () -> ()} // error
// -----
func.func @f() attributes {sym_visibility = "private"} // error
// -----
func.func private @f()
func.func private @f() // error: already defined
// -----
func.func @f(i32) { // error: entry block
  return
}
// -----
func.func @f() {
  func.func private @g() // error: symbol table
  return
}
// -----
%0 = "x.a"() : () -> i32
func.func @f() -> i32 {
  return %0 : i32 // error
}
// -----
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = i32}> ({ // error: function_type
}) : () -> ()
// -----
"func.func"() <{function_type = () -> ()}> ({ // error: sym_name
}) : () -> ()
// -----
"func.func"() <{sym_name = "f", sym_visibility = "hidden", function_type = () -> ()}> ({ // error: sym_visibility
}) : () -> ()
// -----
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = () -> (), arg_attrs = [{}]}> ({ // error: each argument
}) : () -> ()
// -----
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = () -> (), res_attrs = [{}]}> ({ // error: each result
}) : () -> ()
// -----
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i32) -> ()}> ({ // error: entry block
^bb0(%a: f32):
  func.return
}) : () -> ()
// -----
func.func @f() -> i32 {
  return // error: must match
}
// -----
func.func @f(%x: f32) -> i32 {
  return %x : f32 // error: must match
}
// -----
func.func @f() {
  return // error: must end its block
  return
}
// -----
func.return // error: directly inside
// -----
func.func @f() {
  call @g() : () -> () // error: must name
  return
}
// -----
module @g {}
func.func @f() {
  call @g() : () -> () // error: must name
  return
}
// -----
func.func @f() {
  call @g::@h() : () -> () // error
  return
}
// -----
func.func private @g(i32) -> f32
func.func @f(%x: f32) {
  %0 = call @g(%x) : (f32) -> f32 // error: takes
  return
}
// -----
func.func private @g(i32) -> f32
func.func @f(%k: i32) {
  call @g(%k) : (i32) -> () // error: returns
  return
}
// -----
func.func @f() {
  %0 = constant @g : () -> () // error: must name
  return
}
// -----
func.func private @g(i32) -> f32
func.func @f() {
  %0 = constant @g : () -> () // error: function_type
  return
}
// -----
func.func @f(%k: i32) {
  call_indirect %k() : i32 // error
  return
}
// -----
func.func @f(%g: (i32) -> ()) {
  "func.call_indirect"(%g) : ((i32) -> ()) -> () // error: inputs
  return
}
// -----
func.func @f(%g: () -> i32) {
  "func.call_indirect"(%g) : (() -> i32) -> () // error: results
  return
}
