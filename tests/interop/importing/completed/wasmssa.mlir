wasmssa.import_global "limit" from "host" as @limit mutable : i32
wasmssa.global exported @count i32 mutable : {
  %0 = wasmssa.const 1 : i32
  wasmssa.return %0 : i32
}
wasmssa.func exported @f(%a: !wasmssa<local ref to i32>) -> i32 {
  %copy = wasmssa.local of type i32
  %x = wasmssa.local_get %a : ref to i32
  %y = wasmssa.local_tee %copy : ref to i32 to %x : i32
  wasmssa.if %y : {
    wasmssa.block_return
  } > ^next
^next:
  wasmssa.return %y : i32
}
