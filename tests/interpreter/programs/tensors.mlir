// tensor and bufferization.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad_f32 = arith.constant -1.0 : f32
  %pad_i32 = arith.constant -1 : i32
  %a = tensor.generate {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> (i * 4 + j)>(%i, %j)
    %w = arith.index_cast %k : index to i32
    tensor.yield %w : i32
  } : tensor<3x4xi32>
  %x = tensor.extract %a[%c2, %c1] : tensor<3x4xi32>
  %b = tensor.insert %x into %a[%c0, %c0] : tensor<3x4xi32>
  %sum = arith.addi %a, %b : tensor<3x4xi32>
  %vsum = vector.transfer_read %sum[%c0, %c0], %pad_i32 : tensor<3x4xi32>, vector<3x4xi32>
  vector.print %vsum : vector<3x4xi32>
  %row = tensor.extract_slice %a[%c1, 1] [1, 2] [1, 2] : tensor<3x4xi32> to tensor<2xi32>
  %c = tensor.insert_slice %row into %a[0, %c2] [2, 1] [2, 1] : tensor<2xi32> into tensor<3x4xi32>
  %vc = vector.transfer_read %c[%c0, %c0], %pad_i32 : tensor<3x4xi32>, vector<3x4xi32>
  vector.print %vc : vector<3x4xi32>
  %four = tensor.from_elements %x, %pad_i32, %pad_i32, %x : tensor<2x2xi32>
  %padded = tensor.pad %four low[1, 0] high[0, %c2] {
  ^bb0(%i: index, %j: index):
    %w = arith.index_cast %j : index to i32
    tensor.yield %w : i32
  } : tensor<2x2xi32> to tensor<3x?xi32>
  %width = tensor.dim %padded, %c1 : tensor<3x?xi32>
  vector.print %width : index
  %known = tensor.cast %padded : tensor<3x?xi32> to tensor<3x4xi32>
  %ones = tensor.splat %x : tensor<3x2xi32>
  %both = tensor.concat dim(1) %known, %ones : (tensor<3x4xi32>, tensor<3x2xi32>) -> tensor<3x6xi32>
  %flat = tensor.collapse_shape %both [[0, 1]] : tensor<3x6xi32> into tensor<18xi32>
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [2, 9] : tensor<18xi32> into tensor<2x9xi32>
  %vwide = vector.transfer_read %wide[%c0, %c0], %pad_i32 : tensor<2x9xi32>, vector<2x9xi32>
  vector.print %vwide : vector<2x9xi32>
  %shape = arith.constant dense<[6, 2]> : tensor<2xindex>
  %tall = tensor.reshape %a(%shape) : (tensor<3x4xi32>, tensor<2xindex>) -> tensor<6x2xi32>
  %vtall = vector.transfer_read %tall[%c0, %c0], %pad_i32 : tensor<6x2xi32>, vector<6x2xi32>
  vector.print %vtall : vector<6x2xi32>
  %empty = tensor.empty() : tensor<3x4xi32>
  %flipped = scf.forall (%i) in (3) shared_outs(%out = %empty) -> tensor<3x4xi32> {
    %j = index.sub %c2, %i
    %line = tensor.extract_slice %a[%j, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %line into %out[%i, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<3x4xi32>
    }
  }
  %vflipped = vector.transfer_read %flipped[%c0, %c0], %pad_i32 : tensor<3x4xi32>, vector<3x4xi32>
  vector.print %vflipped : vector<3x4xi32>
  %copy = bufferization.alloc_tensor() copy(%four) : tensor<2x2xi32>
  %memory = memref.alloc() : memref<2x2xi32>
  bufferization.materialize_in_destination %copy in writable %memory : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  %clone = bufferization.clone %memory : memref<2x2xi32> to memref<2x2xi32>
  memref.store %x, %clone[%c0, %c1] : memref<2x2xi32>
  %back = bufferization.to_tensor %clone restrict : memref<2x2xi32> to tensor<2x2xi32>
  %vback = vector.transfer_read %back[%c0, %c0], %pad_i32 : tensor<2x2xi32>, vector<2x2xi32>
  vector.print %vback : vector<2x2xi32>
  %buffer = bufferization.to_buffer %a read_only : tensor<3x4xi32> to memref<3x4xi32>
  %y = memref.load %buffer[%c1, %c2] : memref<3x4xi32>
  vector.print %y : i32
  return
}
