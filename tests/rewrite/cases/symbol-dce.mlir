func.func private @leaf()
func.func private @used() {
  call @leaf() : () -> ()
  return
}
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @in_attribute()
func.func nested @nested()
memref.global "private" @unread : memref<f32>
func.func @main() attributes {my.refs = [{to = @in_attribute}]} {
  call @used() : () -> ()
  "my.use"() {to = @library::@exported} : () -> ()
  return
}
module @library attributes {sym_visibility = "private"} {
  func.func nested @exported()
  func.func nested @unused()
  func.func @public() {
    return
  }
}
module @forgotten attributes {sym_visibility = "private"} {
}
module {
  func.func private @leaf()
}
