module attributes {note} {} // error: dialect.name
// -----
module @m attributes {sym_visibility = "hidden"} {} // error: sym_visibility
// -----
module { // error: 0 arguments
^bb0(%a: i1):
}
// -----
module { // error
^a:
^b:
}
// -----
"builtin.module"() ({}) : () -> () // error
// -----
"builtin.module"() <{sym_name = 1}> ({ // error: sym_name
^bb0:
}) : () -> ()
// -----
module @m {}
module @m {} // error: already defined
// -----
func.func @f() {
  builtin.module @m {} // error: symbol table
  return
}
// -----
%0 = "x.a"() : () -> i1
module {
  "x.b"(%0) : (i1) -> () // error
}
// -----
"builtin.unrealized_conversion_cast"() : () -> () // error: a result
// -----
%0 = "x.a"() : () -> i1
%1 = unrealized_conversion_cast %0 : i1, i1 to i32 // error: as many types
