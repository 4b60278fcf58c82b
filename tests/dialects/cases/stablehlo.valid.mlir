// Elementwise ops
module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xi32>) {
    %0 = stablehlo.abs %arg0 : tensor<2xf32>
    %1 = stablehlo.cbrt %arg0 : tensor<2xf32>
    %2 = stablehlo.ceil %arg0 : tensor<2xf32>
    %3 = stablehlo.cosine %arg0 : tensor<2xf32>
    %4 = stablehlo.exponential %arg0 : tensor<2xf32>
    %5 = stablehlo.exponential_minus_one %arg0 : tensor<2xf32>
    %6 = stablehlo.floor %arg0 : tensor<2xf32>
    %7 = stablehlo.imag %arg0 : tensor<2xf32>
    %8 = stablehlo.log %arg0 : tensor<2xf32>
    %9 = stablehlo.log_plus_one %arg0 : tensor<2xf32>
    %10 = stablehlo.logistic %arg0 : tensor<2xf32>
    %11 = stablehlo.negate %arg0 : tensor<2xf32>
    %12 = stablehlo.real %arg0 : tensor<2xf32>
    %13 = stablehlo.round_nearest_afz %arg0 : tensor<2xf32>
    %14 = stablehlo.round_nearest_even %arg0 : tensor<2xf32>
    %15 = stablehlo.rsqrt %arg0 : tensor<2xf32>
    %16 = stablehlo.sign %arg0 : tensor<2xf32>
    %17 = stablehlo.sine %arg0 : tensor<2xf32>
    %18 = stablehlo.sqrt %arg0 : tensor<2xf32>
    %19 = stablehlo.tan %arg0 : tensor<2xf32>
    %20 = stablehlo.tanh %arg0 : tensor<2xf32>
    %21 = stablehlo.convert %arg0 : tensor<2xf32>
    %22 = stablehlo.count_leading_zeros %arg1 : tensor<2xi32>
    %23 = stablehlo.not %arg1 : tensor<2xi32>
    %24 = stablehlo.popcnt %arg1 : tensor<2xi32>
    %25 = stablehlo.add %arg0, %arg0 : tensor<2xf32>
    %26 = stablehlo.atan2 %arg0, %arg0 : tensor<2xf32>
    %27 = stablehlo.divide %arg0, %arg0 : tensor<2xf32>
    %28 = stablehlo.maximum %arg0, %arg0 : tensor<2xf32>
    %29 = stablehlo.minimum %arg0, %arg0 : tensor<2xf32>
    %30 = stablehlo.multiply %arg0, %arg0 : tensor<2xf32>
    %31 = stablehlo.power %arg0, %arg0 : tensor<2xf32>
    %32 = stablehlo.remainder %arg0, %arg0 : tensor<2xf32>
    %33 = stablehlo.subtract %arg0, %arg0 : tensor<2xf32>
    %34 = stablehlo.and %arg1, %arg1 : tensor<2xi32>
    %35 = stablehlo.or %arg1, %arg1 : tensor<2xi32>
    %36 = stablehlo.xor %arg1, %arg1 : tensor<2xi32>
    %37 = stablehlo.shift_left %arg1, %arg1 : tensor<2xi32>
    %38 = stablehlo.shift_right_arithmetic %arg1, %arg1 : tensor<2xi32>
    %39 = stablehlo.shift_right_logical %arg1, %arg1 : tensor<2xi32>
    return
  }
}

// -----

// Types that differ
module {
  func.func @f(%arg0: tensor<2xcomplex<f32>>, %arg1: tensor<2xf32>, %arg2: tensor<?xf32>, %arg3: tensor<i1>, %arg4: tensor<2xi1>, %arg5: tensor<f32>) {
    %0 = stablehlo.abs %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %1 = stablehlo.real %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %2 = stablehlo.convert %arg1 : (tensor<2xf32>) -> tensor<2xi32>
    %3 = stablehlo.add %arg1, %arg2 {note} : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %4 = stablehlo.is_finite %arg1 : (tensor<2xf32>) -> tensor<2xi1>
    %5 = stablehlo.complex %arg1, %arg1 : tensor<2xcomplex<f32>>
    %6 = stablehlo.complex %arg1, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xcomplex<f32>>
    %7 = stablehlo.compare LT, %arg1, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %8 = stablehlo.compare GE, %arg1, %arg1, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %9 = stablehlo.select %arg3, %arg1, %arg1 : tensor<i1>, tensor<2xf32>
    %10 = stablehlo.select %arg4, %arg1, %arg2 : (tensor<2xi1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %11 = stablehlo.clamp %arg1, %arg1, %arg1 : tensor<2xf32>
    %12 = stablehlo.clamp %arg5, %arg1, %arg5 : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %13 = stablehlo.reduce_precision %arg1, format = e5m10 : tensor<2xf32>
    %14 = stablehlo.bitcast_convert %arg1 : (tensor<2xf32>) -> tensor<2x4xi8>
    %15 = stablehlo.exponential %arg1 {result_accuracy = #stablehlo.result_accuracy<rtol = 5.000000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
    return
  }
}

// -----

// Constants
module {
  func.func @f(%arg0: tensor<2xi32>) {
    %cst = stablehlo.constant dense<1.500000e+00> : tensor<2xf32>
    %c = stablehlo.constant {note} dense<[1, 2]> : tensor<2xi32>
    %cst_0 = stablehlo.constant dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>
    %cst_1 = stablehlo.constant() <{value = dense<1> : tensor<2x3xi8>}> : () -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>
    %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %1 = stablehlo.dynamic_iota %arg0, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
    %2 = stablehlo.partition_id : tensor<ui32>
    %3 = stablehlo.replica_id : tensor<ui32>
    return
  }
}

// -----

// Shapes
module {
  func.func @f(%arg0: tensor<3xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2x3xf32>, %arg3: tensor<f32>, %arg4: tensor<1xi32>, %arg5: tensor<i32>, %arg6: tensor<2xf32>) {
    %0 = stablehlo.broadcast %arg0, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.dynamic_broadcast_in_dim %arg0, %arg1, dims = [1] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
    %3 = stablehlo.reshape %arg2 : (tensor<2x3xf32>) -> tensor<6xf32>
    %4 = stablehlo.dynamic_reshape %arg2, %arg1 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %5 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %6 = stablehlo.reverse %arg2, dims = [1] : tensor<2x3xf32>
    %7 = stablehlo.concatenate %arg2, %arg2, dim = 0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
    %8 = stablehlo.pad %arg0, %arg3, low = [1], high = [-1], interior = [2] : (tensor<3xf32>, tensor<f32>) -> tensor<7xf32>
    %9 = stablehlo.dynamic_pad %arg0, %arg3, %arg4, %arg4, %arg4 : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %10 = stablehlo.slice %arg2 [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
    %11 = stablehlo.slice %arg3 [] : (tensor<f32>) -> tensor<f32>
    %12 = stablehlo.dynamic_slice %arg2, %arg5, %arg5, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %13 = stablehlo.real_dynamic_slice %arg0, %arg4, %arg4, %arg4 : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %14 = stablehlo.dynamic_update_slice %arg0, %arg6, %arg5 : (tensor<3xf32>, tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
    %15 = stablehlo.get_dimension_size %arg2, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
    return
  }
}

// -----

// Bounds
module {
  func.func @f(%arg0: tensor<4x3xf32>, %arg1: tensor<i32>, %arg2: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %arg3: tensor<2x3xf32>) {
    %0 = stablehlo.set_dimension_size %arg0, %arg1, dim = 0 : (tensor<4x3xf32>, tensor<i32>) -> tensor<?x3xf32, #stablehlo.bounds<4, ?>>
    %1 = stablehlo.add %arg2, %arg3 : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<3x?xf32, #stablehlo.bounds<?, 4>>
    %3 = stablehlo.concatenate %arg2, %arg3, dim = 0 : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> tensor<?x3xf32, #stablehlo.bounds<6, ?>>
    %4 = stablehlo.reshape %arg2 : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<?x1x3xf32, #stablehlo.bounds<4, ?, ?>>
    %5 = stablehlo.broadcast_in_dim %arg2, dims = [1, 2] : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<2x?x3xf32, #stablehlo.bounds<?, 4, ?>>
    return
  }
}

// -----

// Quantized types
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, %arg2: tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) {
    %0 = stablehlo.uniform_quantize %arg0 : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>
    %1 = stablehlo.uniform_dequantize %arg1 : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3xf32>
    %2 = stablehlo.add %arg1, %arg1 : tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>
    %3 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2xf32>
    %4 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) -> tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
    return
  }
}

// -----

// Indexing
module {
  func.func @f(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xi32>, %arg3: tensor<2x3xf32>) {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
    %1 = "stablehlo.dynamic_gather"(%arg0, %arg1, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x?xf32>
    %2 = "stablehlo.scatter"(%arg0, %arg1, %arg3) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %4 = stablehlo.add %arg4, %arg5 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<4x3xf32>
    %3 = "stablehlo.torch_index_select"(%arg0, %arg2) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    return
  }
}

// -----

// Products
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x8x2xf32>, %arg3: tensor<3x2x4xf32>, %arg4: tensor<1x2xi32>) {
    %0 = stablehlo.dot %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %1 = stablehlo.dot %arg0, %arg1, precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %2 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
    %3 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %4 = stablehlo.einsum %arg0, %arg1, config = "ab,b->a" : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %5 = stablehlo.unary_einsum %arg0, config = "ab->a" : (tensor<2x3xf32>) -> tensor<2xf32>
    %6 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> tensor<1x6x4xf32>
    %7 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0], window = {stride = [2], pad = [[1, 2]], lhs_dilate = [1], rhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> tensor<4x1x4xf32>
    %8 = "stablehlo.dynamic_conv"(%arg2, %arg3, %arg4) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64}> : (tensor<1x8x2xf32>, tensor<3x2x4xf32>, tensor<1x2xi32>) -> tensor<1x?x4xf32>
    return
  }
}

// -----

// Numerical ops
module {
  func.func @f(%arg0: tensor<3x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2xcomplex<f32>>, %arg3: tensor<f32>, %arg4: tensor<2xi32>, %arg5: tensor<2xui64>, %arg6: tensor<3xf32>) {
    %0 = stablehlo.cholesky %arg0 : tensor<3x3xf32>
    %1 = stablehlo.cholesky %arg0, lower = true : tensor<3x3xf32>
    %2 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = false, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %3 = stablehlo.fft %arg1, type = RFFT, length = [3] : (tensor<2x3xf32>) -> tensor<2x2xcomplex<f32>>
    %4 = stablehlo.fft %arg2, type = IRFFT, length = [3] : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
    %5 = stablehlo.rng %arg3, %arg3, %arg4, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg5, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
    %6 = "stablehlo.batch_norm_inference"(%arg1, %arg6, %arg6, %arg6, %arg6) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %output_0, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg1, %arg6, %arg6) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg1, %arg6, %arg6, %arg6, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    return
  }
}

// -----

// Reductions
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>, %arg2: tensor<2xf32>, %arg3: tensor<2xi32>, %arg4: tensor<i32>, %arg5: tensor<4x3xf32>) {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [1] {note} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %1 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
     reducer(%arg6: tensor<f32>, %arg7: tensor<f32>)  {
      %7 = stablehlo.subtract %arg6, %arg7 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }
    %2:2 = stablehlo.reduce(%arg2 init: %arg1), (%arg3 init: %arg4) across dimensions = [0] : (tensor<2xf32>, tensor<2xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg6: tensor<f32>, %arg8: tensor<f32>) (%arg7: tensor<i32>, %arg9: tensor<i32>)  {
      stablehlo.return %arg6, %arg9 : tensor<f32>, tensor<i32>
    }
    %3 = "stablehlo.reduce_window"(%arg5, %arg1) <{padding = dense<[[1, 1], [0, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 1>, window_strides = array<i64: 2, 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %7 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<4x3xf32>, tensor<f32>) -> tensor<3x3xf32>
    %4 = "stablehlo.select_and_scatter"(%arg5, %arg0, %arg1) <{window_dimensions = array<i64: 2, 1>, window_strides = array<i64: 2, 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %7 = stablehlo.compare LT, %arg6, %arg7 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    }, {
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %7 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x3xf32>
    %5 = "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %7 = stablehlo.compare LT, %arg6, %arg7 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    }) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = "stablehlo.map"(%arg2, %arg2) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %7 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return
  }
}

// -----

// Control flow
module {
  func.func @f(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: !stablehlo.token, %arg3: tensor<f32>, %arg4: tuple<tensor<f32>, !stablehlo.token>) {
    %0 = "stablehlo.if"(%arg0) ({
      %c = stablehlo.constant dense<1> : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }, {
      %c = stablehlo.constant dense<2> : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) : (tensor<i1>) -> tensor<i32>
    "stablehlo.case"(%arg1) ({
      stablehlo.return 
    }, {
      stablehlo.return 
    }) : (tensor<i32>) -> ()
    %1:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg2) : tensor<i1>, !stablehlo.token attributes {note}
    cond {
      stablehlo.return %iterArg : tensor<i1>
    } do {
      stablehlo.return %iterArg, %iterArg_0 : tensor<i1>, !stablehlo.token
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg0 : tensor<i1>
    } do {
      stablehlo.return 
    }
    %2:2 = stablehlo.optimization_barrier %arg3, %arg2 : tensor<f32>, !stablehlo.token
    stablehlo.optimization_barrier()
    %3 = stablehlo.tuple %arg3, %arg2 : tuple<tensor<f32>, !stablehlo.token>
    %4 = stablehlo.tuple  : tuple<>
    %5 = stablehlo.get_tuple_element %arg4[1] : (tuple<tensor<f32>, !stablehlo.token>) -> !stablehlo.token
    return
  }
}

// -----

// Calls
module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>, %arg2: memref<2xf32>) {
    %0 = stablehlo.custom_call @target(%arg0) {backend_config = "", has_side_effect = true} : (tensor<2xf32>) -> tensor<2xf32>
    %1 = stablehlo.custom_call @my.target(%arg1) {api_version = 4 : i32, backend_config = {n = 1 : i32}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.custom_call @Pin(%arg0) : (tensor<2xf32>) -> memref<2xf32>
    %3 = stablehlo.custom_call @Unpin(%arg2) : (memref<2xf32>) -> tensor<2xf32>
    %4 = stablehlo.composite "my.op" %arg0 {composite_attributes = {n = 1 : i32}, decomposition = @g, version = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
    return
  }
  func.func private @g(tensor<2xf32>) -> tensor<2xf32>
}

// -----

// Communication
module {
  func.func @f(%arg0: !stablehlo.token, %arg1: tensor<2xf32>, %arg2: tensor<2x3xf32>, %arg3: !stablehlo.future<tensor<2xf32>>) {
    %0 = stablehlo.create_token : !stablehlo.token
    %1 = stablehlo.after_all %arg0, %arg0 : !stablehlo.token
    %2 = stablehlo.after_all  : !stablehlo.token
    %3:2 = "stablehlo.infeed"(%arg0) <{infeed_config = "", layout = [[0]]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    %4 = "stablehlo.outfeed"(%arg1, %arg0) <{outfeed_config = ""}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    %5 = "stablehlo.send"(%arg1, %arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    %6:2 = "stablehlo.recv"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    %7 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
    %8 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %17 = stablehlo.add %arg4, %arg5 : tensor<f32>
      stablehlo.return %17 : tensor<f32>
    }) : (tensor<2xf32>) -> tensor<2xf32>
    %9 = "stablehlo.reduce_scatter"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %17 = stablehlo.add %arg4, %arg5 : tensor<f32>
      stablehlo.return %17 : tensor<f32>
    }) : (tensor<2xf32>) -> tensor<1xf32>
    %10 = "stablehlo.all_to_all"(%arg2) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<2x3xf32>) -> tensor<1x6xf32>
    %11 = "stablehlo.collective_broadcast"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
    %12 = "stablehlo.collective_permute"(%arg1) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
    %13 = "stablehlo.cross-replica-sum"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
    %14 = "stablehlo.async_start"(%arg1) ({
    ^bb0(%arg4: tensor<2xf32>):
      %17 = "stablehlo.collective_broadcast"(%arg4) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %17 : tensor<2xf32>
    }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
    %15 = "stablehlo.async_done"(%arg3) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
    %16 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<2xf32>) -> tensor<4xf32>
    return
  }
}
