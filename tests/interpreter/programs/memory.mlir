// memref, its views, and the runner's utilities.
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF64(f64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
memref.global "private" constant @odd : memref<2x1x3xf32> = dense<[[[0.1, 1.0e10, -0.0]], [[0x7FC00000, 0xFFC00000, 0xFF800000]]]>
memref.global "private" @count : memref<i32> = dense<41>
memref.global "private" @letters : memref<2xi8> = dense<[65, 66]>
func.func @show(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>) {
  %u = memref.cast %m : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %odd = memref.get_global @odd : memref<2x1x3xf32>
  %u = memref.cast %odd : memref<2x1x3xf32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%u) : (memref<*xf32>) -> ()
  %rank = memref.rank %u : memref<*xf32>
  vector.print %rank : index
  %letters = memref.get_global @letters : memref<2xi8>
  %ul = memref.cast %letters : memref<2xi8> to memref<*xi8>
  call @printMemrefI8(%ul) : (memref<*xi8>) -> ()

  %count = memref.get_global @count : memref<i32>
  %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
  %older = memref.generic_atomic_rmw %count[] : memref<i32> {
  ^bb0(%x: i32):
    %y = arith.muli %x, %old : i32
    memref.atomic_yield %y : i32
  }
  vector.print %older : i32
  %again = memref.get_global @count : memref<i32>
  %uc = memref.cast %again : memref<i32> to memref<*xi32>
  call @printMemrefI32(%uc) : (memref<*xi32>) -> ()

  %a = memref.alloc(%c4) : memref<?x6xf32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %k = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
      %w = arith.index_cast %k : index to i32
      %v = arith.sitofp %w : i32 to f32
      affine.store %v, %a[%i, 5 - %j] : memref<?x6xf32>
    }
  }
  %s = memref.subview %a[%c1, 1] [2, 3] [2, 2] : memref<?x6xf32> to memref<2x3xf32, strided<[12, 2], offset: ?>>
  %t = memref.transpose %s (i, j) -> (j, i) : memref<2x3xf32, strided<[12, 2], offset: ?>> to memref<3x2xf32, strided<[2, 12], offset: ?>>
  %d = memref.cast %t : memref<3x2xf32, strided<[2, 12], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  call @show(%d) : (memref<?x?xf32, strided<[?, ?], offset: ?>>) -> ()
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %d : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#1, %sizes#0], strides: [%c1, %strides#0] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  call @show(%r) : (memref<?x?xf32, strided<[?, ?], offset: ?>>) -> ()
  %column = memref.subview %a[0, 2] [4, 1] [1, 1] : memref<?x6xf32> to memref<4xf32, strided<[6], offset: 2>>
  %square = memref.expand_shape %column [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[6], offset: 2>> into memref<2x2xf32, strided<[12, 6], offset: 2>>
  %us = memref.cast %square : memref<2x2xf32, strided<[12, 6], offset: 2>> to memref<*xf32>
  call @printMemrefF32(%us) : (memref<*xf32>) -> ()
  %flat = memref.collapse_shape %a [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %size = memref.dim %flat, %c0 : memref<?xf32>
  %last = affine.load %flat[symbol(%size) - 1] : memref<?xf32>
  vector.print %last : f32
  %four = affine.vector_load %a[1, 2] : memref<?x6xf32>, vector<4xf32>
  affine.vector_store %four, %a[0, 0] : memref<?x6xf32>, vector<4xf32>
  %shape = memref.alloca() : memref<1xindex>
  memref.store %size, %shape[%c0] : memref<1xindex>
  %line = memref.reshape %a(%shape) : (memref<?x6xf32>, memref<1xindex>) -> memref<?xf32>
  %second = memref.load %line[%c1] : memref<?xf32>
  vector.print %second : f32

  %b = memref.alloc() : memref<4xf32>
  memref.copy %column, %b : memref<4xf32, strided<[6], offset: 2>> to memref<4xf32>
  %ub = memref.cast %b : memref<4xf32> to memref<*xf32>
  %wrong = call @verifyMemRefF32(%ub, %ub) : (memref<*xf32>, memref<*xf32>) -> i64
  %grown = memref.realloc %b : memref<4xf32> to memref<9xf32>
  %kept = memref.load %grown[%c1] : memref<9xf32>
  %wide = arith.extf %kept : f32 to f64
  %minus = arith.constant -1 : i64
  call @printOpen() : () -> ()
  call @printI64(%wrong) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF64(%wide) : (f64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()

  %bytes = memref.alloca() : memref<16xi8>
  %floats = memref.view %bytes[%c4][] : memref<16xi8> to memref<2xf32>
  %words = memref.view %bytes[%c0][%c4] : memref<16xi8> to memref<?xi32>
  memref.store %kept, %floats[%c0] : memref<2xf32>
  %bits = memref.load %words[%c1] : memref<?xi32>
  vector.print %bits : i32

  %z = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %zz = complex.mul %z, %z : complex<f32>
  %zs = memref.alloca() : memref<1xcomplex<f32>>
  memref.store %zz, %zs[%c0] : memref<1xcomplex<f32>>
  %uz = memref.cast %zs : memref<1xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%uz) : (memref<*xcomplex<f32>>) -> ()
  %h = arith.constant 1.1 : bf16
  %hs = memref.alloca() : memref<bf16>
  memref.store %h, %hs[] : memref<bf16>
  %uh = memref.cast %hs : memref<bf16> to memref<*xbf16>
  call @printMemrefBF16(%uh) : (memref<*xbf16>) -> ()
  %tables = memref.alloca() : memref<2xmemref<9xf32>>
  memref.store %grown, %tables[%c1] : memref<2xmemref<9xf32>>
  %table = memref.load %tables[%c1] : memref<2xmemref<9xf32>>
  %aligned = memref.assume_alignment %table, 4 : memref<9xf32>
  %first = memref.load %aligned[%c0] : memref<9xf32>
  vector.print %first : f32
  %huge = arith.constant 36893488147419103232 : i128
  %hugs = memref.alloca() : memref<2xi128>
  memref.store %huge, %hugs[%c1] : memref<2xi128>
  %loaded = memref.load %hugs[%c1] : memref<2xi128>
  %same = arith.cmpi eq, %loaded, %huge : i128
  vector.print %same : i1
  memref.dealloc %a : memref<?x6xf32>
  memref.dealloc %grown : memref<9xf32>
  return
}
