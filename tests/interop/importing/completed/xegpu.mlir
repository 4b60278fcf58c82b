!tile = !xegpu.tensor_desc<8x16xf16>
func.func @f(
  %m: memref<24x32xf16>, %address: ui64, %i: index,
  %a: !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<>>,
  %b: !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, #xegpu.block_tdesc_attr<array_length = 2>>,
  %c: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>,
  %d: !xegpu.mem_desc<16x64xf16>,
  %e: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [8, 8]>>
) {
  %0 = xegpu.create_nd_tdesc %m : memref<24x32xf16> -> !tile
  %1 = xegpu.create_nd_tdesc %address[0, %i], shape : [%i, 32], strides : [%i, 1] : ui64 -> !tile
  xegpu.prefetch_nd %1 <{l1_hint = #xegpu.cache_hint<cached>}> : !tile
  %v = xegpu.load_nd %0[%i, 0] : !tile -> vector<8x16xf16>
  xegpu.store_nd %v, %0[8, 16] : vector<8x16xf16>, !tile
  return
}
