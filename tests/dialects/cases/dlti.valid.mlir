module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, f64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>, dlti.target_system_spec = #dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cores" = 8 : i32>>} {
  "x.y"() {dlti.map = #dlti.map<i8 = #dlti.map<>>, entry = #dlti.dl_entry<"key", unit>, typed = #dlti.dl_entry<i1, 8 : i64>} : () -> ()
}
