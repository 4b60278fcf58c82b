func.func @casts(%x: i32, %y: i64) {
  %a = builtin.unrealized_conversion_cast %x : i32 to i1
  %b = builtin.unrealized_conversion_cast %a : i1 to f32
  %c = builtin.unrealized_conversion_cast %b : f32 to i32
  %same = builtin.unrealized_conversion_cast %x : i32 to i32
  %unused = builtin.unrealized_conversion_cast %a : i1 to f64
  %kept = builtin.unrealized_conversion_cast %y : i64 to f64
  %back = builtin.unrealized_conversion_cast %kept : f64 to i64
  %pair = builtin.unrealized_conversion_cast %x, %y : i32, i64 to index
  %parts:2 = builtin.unrealized_conversion_cast %pair : index to i32, i64
  %split:2 = builtin.unrealized_conversion_cast %y : i64 to i32, i32
  %swapped = builtin.unrealized_conversion_cast %split#1, %split#0 : i32, i32 to i64
  %made = builtin.unrealized_conversion_cast to i8
  "my.use"(%c, %same, %kept, %back) : (i32, i32, f64, i64) -> ()
  "my.use"(%parts#0, %parts#1, %swapped, %made) : (i32, i64, i64, i8) -> ()
  return
}
// -----
// One round trip feeds another.
func.func @twice(%x: i32, %y: i64) {
  %a = builtin.unrealized_conversion_cast %x : i32 to i1
  %b = builtin.unrealized_conversion_cast %a : i1 to i32
  %pair = builtin.unrealized_conversion_cast %b, %y : i32, i64 to index
  %parts:2 = builtin.unrealized_conversion_cast %pair : index to i32, i64
  "my.use"(%parts#0, %parts#1) : (i32, i64) -> ()
  return
}
