// Modules
module @outer attributes {x.note = 1 : i64} {
  module {
  }
  module @"in ner" attributes {sym_visibility = "private"} {
    "x.use"(%0) : (i1) -> ()
    %0 = "x.def"() : () -> i1
  }
  module attributes {sym_visibility = "nested"} {
  }
}
// -----
// A module without a name is no symbol
module {
  func.func @f() {
    builtin.module {
    }
    builtin.module attributes {sym_visibility = "other"} {
    }
    return
  }
}
// -----
// Casts
module {
  %0 = unrealized_conversion_cast to i32
  %1:2 = unrealized_conversion_cast %0, %0 : i32, i32 to f32, !x.t {note}
  %2 = unrealized_conversion_cast %1#1 : !x.t to () -> ()
}
