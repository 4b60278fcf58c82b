// Structured ops: elementwise, reducing, contracting, windowed, and with effects.
#same = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad_f32 = arith.constant -1.0 : f32
  %pad_i32 = arith.constant -1 : i32
  %e = tensor.empty() : tensor<3x4xf32>
  %min = arith.constant -2.0 : f64
  %max = arith.constant 2.0 : f64
  %a = linalg.fill_rng_2d ins(%min, %max, %pad_i32 : f64, f64, i32) outs(%e : tensor<3x4xf32>) -> tensor<3x4xf32>
  %va = vector.transfer_read %a[%c0, %c0], %pad_f32 : tensor<3x4xf32>, vector<3x4xf32>
  vector.print %va : vector<3x4xf32>
  %et = tensor.empty() : tensor<4x3xf32>
  %t = linalg.transpose ins(%a : tensor<3x4xf32>) outs(%et : tensor<4x3xf32>) permutation = [1, 0]
  %ones = arith.constant dense<1.0> : tensor<3x3xf32>
  %m = linalg.matmul ins(%a, %t : tensor<3x4xf32>, tensor<4x3xf32>) outs(%ones : tensor<3x3xf32>) -> tensor<3x3xf32>
  %vm = vector.transfer_read %m[%c0, %c0], %pad_f32 : tensor<3x3xf32>, vector<3x3xf32>
  vector.print %vm : vector<3x3xf32>
  %e3 = tensor.empty() : tensor<3xf32>
  %low = linalg.fill ins(%pad_f32 : f32) outs(%e3 : tensor<3xf32>) -> tensor<3xf32>
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<3x4xf32>) outs(%low : tensor<3xf32>) dimensions = [1]
  %spread = linalg.broadcast ins(%sums : tensor<3xf32>) outs(%e : tensor<3x4xf32>) dimensions = [1]
  %ratio = linalg.div ins(%a, %spread : tensor<3x4xf32>, tensor<3x4xf32>) outs(%e : tensor<3x4xf32>) -> tensor<3x4xf32>
  %size = linalg.map { math.absf } ins(%ratio : tensor<3x4xf32>) outs(%e : tensor<3x4xf32>)
  %vsize = vector.transfer_read %size[%c0, %c0], %pad_f32 : tensor<3x4xf32>, vector<3x4xf32>
  vector.print %vsize : vector<3x4xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %dot = linalg.dot ins(%sums, %sums : tensor<3xf32>, tensor<3xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  %d = tensor.extract %dot[] : tensor<f32>
  vector.print %d : f32
  %none = arith.constant dense<-1> : tensor<3xi32>
  %best:2 = linalg.generic {indexing_maps = [#same, #rows, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x4xf32>) outs(%low, %none : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%x: f32, %top: f32, %at: i32):
    %j = linalg.index 1 : index
    %w = arith.index_cast %j : index to i32
    %more = arith.cmpf ogt, %x, %top : f32
    %v = arith.select %more, %x, %top : f32
    %i = arith.select %more, %w, %at : i32
    linalg.yield %v, %i : f32, i32
  } -> (tensor<3xf32>, tensor<3xi32>)
  %vbest_1 = vector.transfer_read %best#1[%c0], %pad_i32 : tensor<3xi32>, vector<3xi32>
  vector.print %vbest_1 : vector<3xi32>
  %picked = linalg.generic {indexing_maps = [#rows, #same], iterator_types = ["parallel", "parallel"]}
      ins(%best#1 : tensor<3xi32>) outs(%e : tensor<3x4xf32>) {
  ^bb0(%at: i32, %out: f32):
    %i = arith.index_cast %at : i32 to index
    %v = tensor.extract %a[%c1, %i] : tensor<3x4xf32>
    %r = arith.mulf %v, %d : f32
    linalg.yield %r : f32
  } -> tensor<3x4xf32>
  %vpicked = vector.transfer_read %picked[%c0, %c0], %pad_f32 : tensor<3x4xf32>, vector<3x4xf32>
  vector.print %vpicked : vector<3x4xf32>
  %column = arith.constant dense<9.0> : tensor<3x2xf32>
  %least = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 3 - j floordiv 2)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, 1)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %t : tensor<3x4xf32>, tensor<4x3xf32>) outs(%column : tensor<3x2xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %s = arith.subf %x, %y : f32
    %r = arith.minimumf %s, %out : f32
    linalg.yield %r : f32
  } -> tensor<3x2xf32>
  %vleast = vector.transfer_read %least[%c0, %c0], %pad_f32 : tensor<3x2xf32>, vector<3x2xf32>
  vector.print %vleast : vector<3x2xf32>
  %image = tensor.expand_shape %a [[0, 1], [2, 3]] output_shape [1, 3, 4, 1] : tensor<3x4xf32> into tensor<1x3x4x1xf32>
  %kernel = arith.constant dense<[[[[1.0, 2.0]], [[3.0, 4.0]]], [[[5.0, 6.0]], [[7.0, 8.0]]]]> : tensor<2x2x1x2xf32>
  %bias = arith.constant dense<0.5> : tensor<1x1x2x2xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %kernel : tensor<1x3x4x1xf32>, tensor<2x2x1x2xf32>) outs(%bias : tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %vconv = vector.transfer_read %conv[%c0, %c0, %c0, %c0], %pad_f32 : tensor<1x1x2x2xf32>, vector<1x1x2x2xf32>
  vector.print %vconv : vector<1x1x2x2xf32>
  %window = tensor.empty() : tensor<2x2xf32>
  %floor = arith.constant dense<-9.0> : tensor<1x2x3x1xf32>
  %pool = linalg.pooling_nhwc_max ins(%image, %window : tensor<1x3x4x1xf32>, tensor<2x2xf32>) outs(%floor : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %vpool = vector.transfer_read %pool[%c0, %c0, %c0, %c0], %pad_f32 : tensor<1x2x3x1xf32>, vector<1x2x3x1xf32>
  vector.print %vpool : vector<1x2x3x1xf32>
  %bytes = arith.constant dense<[[100, -100], [127, 3]]> : tensor<2x2xi8>
  %words = arith.constant dense<0> : tensor<2x2xi32>
  %wide = linalg.matmul ins(%bytes, %bytes : tensor<2x2xi8>, tensor<2x2xi8>) outs(%words : tensor<2x2xi32>) -> tensor<2x2xi32>
  %vwide = vector.transfer_read %wide[%c0, %c0], %pad_i32 : tensor<2x2xi32>, vector<2x2xi32>
  vector.print %vwide : vector<2x2xi32>
  %memory = memref.alloc() : memref<3x4xf32>
  linalg.fill ins(%pad_f32 : f32) outs(%memory : memref<3x4xf32>)
  %part = memref.subview %memory[1, 1] [2, 2] [1, 2] : memref<3x4xf32> to memref<2x2xf32, strided<[4, 2], offset: 5>>
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]}
      outs(%part : memref<2x2xf32, strided<[4, 2], offset: 5>>) {
  ^bb0(%x: f32):
    %j = linalg.index 1 : index
    vector.print %j : index
    %r = arith.addf %x, %d : f32
    linalg.yield %r : f32
  }
  %all = vector.transfer_read %memory[%c0, %c0], %pad_f32 : memref<3x4xf32>, vector<3x4xf32>
  vector.print %all : vector<3x4xf32>
  return
}
