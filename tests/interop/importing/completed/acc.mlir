func.func private @g()
acc.routine @r1 func(@g) bind("a", @b [#acc.device_type<nvidia>], "c" [#acc.device_type<host>])  gang([#acc.device_type<host>], dim: 1 : i64 [#acc.device_type<nvidia>])
acc.routine @r2 func(@g) bind("a") gang(dim: 2 : i64) nohost
acc.routine @r3 func(@g) bind(@a) worker ([#acc.device_type<nvidia>]) seq([#acc.device_type<host>, #acc.device_type<radeon>])
func.func @f(%a: i32, %i: index, %m: memref<4xf32>, %s: memref<f32>, %p: !llvm.ptr, %u: memref<*xf32>) {
 acc.parallel async(%a : i32) wait([#acc.device_type<nvidia>], {devnum: %a : i32, %a : i32} [#acc.device_type<host>], {%i : index}) num_gangs({%a : i32}, {%a : i32, %a : i32} [#acc.device_type<host>]) { acc.yield }
 acc.parallel async wait { acc.yield }
 acc.parallel async(%a : i32) wait({%a : i32}) { acc.yield }
 acc.loop gang([#acc.device_type<nvidia>], {num=%a : i32, static=%a : i32}) worker(%a : i32) control(%x : i32, %y : index) = (%a, %i : i32, index) to (%a, %i : i32, index) step (%a, %i : i32, index) { acc.yield } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true, true>}
 acc.loop combined(parallel) gang([#acc.device_type<nvidia>]) control(%x : i32) = (%a : i32) to (%a : i32) step (%a : i32) { acc.yield } attributes {independent = [#acc.device_type<none>]}
 %0 = acc.copyin varPtr(%m : memref<4xf32>) varType(tensor<4xf32>) -> memref<4xf32>
 %2 = acc.copyin varPtr(%s : memref<f32>) -> memref<f32>
 %3 = acc.copyin varPtr(%p : !llvm.ptr) varType(i32) -> !llvm.ptr
 acc.copyout accVar(%0 : memref<4xf32>) async to varPtr(%m : memref<4xf32>)
 acc.enter_data async wait dataOperands(%0 : memref<4xf32>)
 acc.enter_data async(%a : i32) wait(%a, %i : i32, index) dataOperands(%0 : memref<4xf32>)
 acc.kernels num_workers(%a : i32 [#acc.device_type<host>], %i : index) vector_length(%a : i32) { acc.terminator }
 acc.loop tile({%a : i32, %i : index} [#acc.device_type<star>]) vector { acc.yield } attributes {independent = [#acc.device_type<none>], unstructured}
 %5 = acc.private varPtr(%s : memref<f32>) recipe(@own) -> memref<f32>
 acc.delete accPtr(%2 : memref<f32>) async(%a : i32)
 %6 = acc.create varPtr(%u : memref<*xf32>) -> memref<*xf32>
 acc.wait(%a : i32) async
 return
}
acc.private.recipe @own : memref<f32> init {
^bb0(%x: memref<f32>):
 acc.yield %x : memref<f32>
}
