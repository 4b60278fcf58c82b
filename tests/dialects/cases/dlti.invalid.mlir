"x.y"() {a = #dlti.map<"a" = 1, "a" = 2>} : () -> ()  // error: twice

// -----

"x.y"() {a = #dlti.dl_spec<"" = 1>} : () -> ()  // error: empty

// -----

"x.y"() {a = #dlti.target_device_spec<>} : () -> ()  // error: an entry

// -----

"x.y"() {a = #dlti.target_system_spec<"cpu" = 1>} : () -> ()  // error: each value

// -----

"x.y"() {a = #dlti.dl_entry<3, 1>} : () -> ()  // error: key

// -----

module attributes {dlti.other = #dlti.map<>} {  // error: knows only
}

// -----

module attributes {dlti.dl_spec = #dlti.map<>} {  // error: needs a #dlti.dl_spec
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {  // error: endianness
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {  // error: unknown key
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[64, 32]> : vector<2xi64>>} {  // error: layout of i32
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {  // error: layout of index
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<tuple<> = 1>} {  // error: layout of tuple
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"x.y" = 1>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"x.y" = 2>} {  // error: around it
  }
}
