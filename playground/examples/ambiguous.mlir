// Since its custom form would lose something, this op prints in the generic form.
func.func @main(%x: i32) {
  "log.copy"(%x, %x, %x) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, i32) -> ()
  return
}
