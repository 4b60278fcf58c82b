func.func @f(%h: vector<2xf16>, %n: i32, %x: f32, %s: i16) {
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%h, %h]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>}
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %1 = nvvm.mma.sync A[%n, %n] B[%n] C[%x, %x, %x, %x]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>,
     multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %2 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%h, %h] sparseMetadata[%n] selector[%n]
    {shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %3 = nvvm.mma.block_scale A[%n, %n, %n, %n] B[%n, %n] C[%x, %x, %x, %x] scaleA[%n, %s, %s] scaleB[%n, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 64>, scaleVecSize = #nvvm.scale_vec_size<x2>,
     multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
     blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %4 = nvvm.mma.sp.block_scale A[%n, %n, %n, %n] B[%n, %n, %n, %n] C[%x, %x, %x, %x]
    sparseMetadata[%n] selector[%n] scaleA[%n, %s, %s] scaleB[%n, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 128>, scaleVecSize = #nvvm.scale_vec_size<x2>, orderedMetadata,
     multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
     blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}
