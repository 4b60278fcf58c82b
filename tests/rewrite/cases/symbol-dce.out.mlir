module {
  func.func private @leaf()
  func.func private @used() {
    call @leaf() : () -> ()
    return
  }
  func.func private @in_attribute()
  func.func @main() attributes {my.refs = [{to = @in_attribute}]} {
    call @used() : () -> ()
    "my.use"() {to = @library::@exported} : () -> ()
    return
  }
  module @library attributes {sym_visibility = "private"} {
    func.func nested @exported()
    func.func @public() {
      return
    }
  }
  module {
  }
}

