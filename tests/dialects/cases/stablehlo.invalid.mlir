func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  stablehlo.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xf32>)  // error: fit each other
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf64>) {
  stablehlo.add %a, %b : (tensor<2xf32>, tensor<2xf64>) -> (tensor<2xf32>)  // error: fit each other
  return
}

// -----

func.func @f(%a: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %b: tensor<5x3xf32>) {
  stablehlo.add %a, %b : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<5x3xf32>) -> (tensor<5x3xf32>)  // error: fit each other
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.and %a, %a : tensor<2xf32>  // error: i1 | Int
  return
}

// -----

func.func @f(%a: tensor<2xcomplex<f32>>) {
  stablehlo.abs %a : tensor<2xcomplex<f32>>  // error: result
  return
}

// -----

func.func @f(%a: tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) {
  stablehlo.negate %a : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> (tensor<2x3xf32>)  // error: must fit
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  stablehlo.sine %a {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<f32>  // error: TOLERANCE
  return
}

// -----

func.func @f(%a: tensor<3xi1>, %b: tensor<2xf32>) {
  stablehlo.select %a, %b, %b : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>)  // error: `pred`
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<2xf32>, %c: tensor<f32>) {
  stablehlo.clamp %a, %b, %c : (tensor<3xf32>, tensor<2xf32>, tensor<f32>) -> (tensor<2xf32>)  // error: a limit
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  stablehlo.compare LT, %a, %b : (tensor<2xf32>, tensor<2xi32>) -> (tensor<2xi1>)  // error: one element type
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.reduce_precision %a, format = m5e10 : tensor<2xf32>  // error: e5m10
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.bitcast_convert %a : (tensor<2xf32>) -> (tensor<2x3xi8>)  // error: wider element
  return
}

// -----

func.func @f() {
  "stablehlo.constant"() <{value = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>  // error: result's type
  return
}

// -----

func.func @f() {
  stablehlo.iota dim = 1 : tensor<2xi32>  // error: no such dimension
  return
}

// -----

func.func @f(%a: tensor<2x3xf16>) {
  stablehlo.uniform_quantize %a : (tensor<2x3xf16>) -> (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>)  // error: float type
  return
}

// -----

func.func @f(%a: tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<3x2xf32>) {
  stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<3x2xf32>) -> (tensor<2x2xf32>)  // error: quantized
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>, %b: tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) {
  stablehlo.dot_general %a, %b, contracting_dims = [1] x [1] : (tensor<2x2xf32>, tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> (tensor<2x3xf32>)  // error: contracting dimension
  return
}

// -----

func.func @f(%a: tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) {
  stablehlo.transpose %a, dims = [1, 0] : (tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> (tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.5}>>)  // error: scales
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.convert %a : (tensor<2xf32>) -> (tensor<2xf32, #stablehlo.bounds<4>>)  // error: known size
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.convert %a : (tensor<2xf32>) -> (tensor<?xf32, #stablehlo.bounds<4, 4>>)  // error: one bound
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<3xf32>) -> (tensor<2x3xf32>)  // error: must be 1
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  stablehlo.broadcast_in_dim %a, dims = [1] : (tensor<3xf32>) -> (tensor<?x3xf32>)  // error: result
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  stablehlo.reshape %a : (tensor<2x3xf32>) -> (tensor<5xf32>)  // error: number of elements
  return
}

// -----

func.func @f(%a: tensor<2x3x4xf32>) {
  stablehlo.transpose %a, dims = [5, 5, 5] : (tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>)  // error: `permutation`
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> (tensor<2x3xf32>)  // error: tensor<3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.reverse %a, dims = [0, 0] : tensor<2xf32>  // error: different dimensions
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> (tensor<4x3xf32>)  // error: other dimensions
  return
}

// -----

func.func @f(%a: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %b: tensor<2x3xf32>) {
  stablehlo.concatenate %a, %b, dim = 0 : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> (tensor<7x3xf32>)  // error: bounds<6, ?>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<f32>) {
  stablehlo.pad %a, %b, low = [-4], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> (tensor<0xf32>)  // error: removes more
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  stablehlo.slice %a [0:4] : (tensor<3xf32>) -> (tensor<4xf32>)  // error: within the operand
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  stablehlo.slice %a [0:3:0] : (tensor<3xf32>) -> (tensor<3xf32>)  // error: stride
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<i32>) {
  stablehlo.dynamic_slice %a, %b, sizes = [4] : (tensor<3xf32>, tensor<i32>) -> (tensor<4xf32>)  // error: within the operand
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<2xf32>) {
  stablehlo.dynamic_update_slice %a, %b : (tensor<3xf32>, tensor<2xf32>) -> (tensor<3xf32>)  // error: a start
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %s = stablehlo.constant dense<[3, 3]> : tensor<2xi32>
  stablehlo.dynamic_reshape %a, %s : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>  // error: number of elements
  return
}

// -----

func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x1xi32>) {
  "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 3>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> (tensor<2x3xf32>)  // error: index_vector_dim
  return
}

// -----

func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x1xi32>) {
  "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> (tensor<2x3xf32>)  // error: index vector
  return
}

// -----

func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x1xi32>) {
  "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> (tensor<2x3xf32>)  // error: at most 1
  return
}

// -----

func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x1xi32>) {
  "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> (tensor<3x2xf32>)  // error: tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x1xi32>, %c: tensor<2x4xf32>) {
  "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): %z = stablehlo.add %x, %y : tensor<f32> stablehlo.return %z : tensor<f32> }) : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2x4xf32>) -> (tensor<4x3xf32>)  // error: an update
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  stablehlo.dot %a, %b : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2xf32>)  // error: inner sizes
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2xf32>)  // error: same sizes
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<3xf32>)  // error: must fit [2]
  return
}

// -----

func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x4xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> (tensor<1x6x4xf32>)  // error: must fit [1, 3, 4]
  return
}

// -----

func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x4xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> (tensor<1x6x4xf32>)  // error: feature_group_count
  return
}

// -----

func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x4xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [0]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> (tensor<1x6x4xf32>)  // error: positive
  return
}

// -----

func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x4xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> (tensor<1x6x4xf32>)  // error: labelled
  return
}

// -----

func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x4xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> (tensor<1x6x4xf32>)  // error: `Pairs`
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  stablehlo.reduce(%a init: %b) applies stablehlo.subtract across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> (tensor<f32>)  // error: `applies`
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1] : (tensor<2xf32>, tensor<f32>) -> (tensor<f32>)  // error: `dimensions`
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<i32>) {
  "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%x: tensor<i8>, %y: tensor<i8>): %z = stablehlo.add %x, %y : tensor<i8> stablehlo.return %z : tensor<i8> }) : (tensor<2xi32>, tensor<i32>) -> (tensor<i8>)  // error: gathered
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<f32>) {
  "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): %z = stablehlo.add %x, %y : tensor<f32> stablehlo.return %z : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)  // error: tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.sort"(%a) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): %z = stablehlo.add %x, %y : tensor<f32> stablehlo.return %z : tensor<f32> }) : (tensor<2xf32>) -> (tensor<2xf32>)  // error: tensor<i1>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.map"(%a) <{dimensions = array<i64: 0>}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): %z = stablehlo.add %x, %y : tensor<f32> stablehlo.return %z : tensor<f32> }) : (tensor<2xf32>) -> (tensor<2xf32>)  // error: arguments
  return
}

// -----

func.func @f(%a: tensor<i1>, %b: tensor<f32>, %c: tensor<i32>) {
  "stablehlo.if"(%a) ({ stablehlo.return %b : tensor<f32> }, { stablehlo.return %c : tensor<i32> }) : (tensor<i1>) -> tensor<f32>  // error: same types
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  stablehlo.while(%x = %a) : tensor<f32> cond { stablehlo.return %x : tensor<f32> } do { stablehlo.return %x : tensor<f32> }  // error: `cond`
  return
}

// -----

func.func @f(%a: tuple<tensor<f32>, !stablehlo.token>) {
  stablehlo.get_tuple_element %a[2] : (tuple<tensor<f32>, !stablehlo.token>) -> (!stablehlo.token)  // error: no such element
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.composite "plain" %a {decomposition = @g} : (tensor<2xf32>) -> (tensor<2xf32>)  // error: namespace
  return
}
func.func private @g(tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @f(%a: tensor<3xf32>) {
  stablehlo.composite "my.op" %a {decomposition = @g} : (tensor<3xf32>) -> (tensor<2xf32>)  // error: decomposition
  return
}
func.func private @g(tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @f() {
  stablehlo.custom_call @t() {backend_config = {}} : () -> ()  // error: dictionary
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  stablehlo.custom_call @t(%a) {operand_layouts = [dense<1> : tensor<1xindex>], result_layouts = []} : (tensor<2xf32>) -> ()  // error: layout
  return
}

// -----

func.func @f() {
  stablehlo.custom_call @t() : () -> (memref<2xf32>)  // error: aliased
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  stablehlo.cholesky %a : tensor<2x3xf32>  // error: square
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  stablehlo.fft %a, type = RFFT, length = [4] : (tensor<2x3xf32>) -> (tensor<2x3xcomplex<f32>>)  // error: fft_length
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<1xi32>) {
  stablehlo.rng %a, %a, %b, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<1xi32>) -> (tensor<?xi32>)  // error: floats
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  "stablehlo.infeed"(%a) : (!stablehlo.token) -> (tensor<2xf32>)  // error: then a token
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  "stablehlo.send"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>}> : (!stablehlo.token) -> (!stablehlo.token)  // error: must be 1
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> (tensor<4xf32>)  // error: each process
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> (tensor<5xf32>)  // error: times over
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> (tensor<2xf32>)  // error: different processes
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "stablehlo.async_start"(%a) ({ ^bb0(%x: tensor<2xf32>): stablehlo.return %x : tensor<2xf32> }) : (tensor<2xf32>) -> (!stablehlo.future<tensor<2xf32>>)  // error: one collective
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %n = stablehlo.constant dense<4> : tensor<i32>
  stablehlo.set_dimension_size %a, %n, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>  // error: full size
  return
}
