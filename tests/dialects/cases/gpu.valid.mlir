module {
  "x.attributes"() {a = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_0>, #gpu.lane<linear_dim_9>, #gpu.memory_space<private>, #gpu.mask<18446744073709551615>], b = #gpu.loop_dim_map<processor = block_x, map = (d0)[s0] -> (d0 + s0), bound = (d0) -> (d0 * 2)>, c = #gpu<dim x>, d = #gpu.address_space<global>} : () -> ()
  gpu.binary @first  [#gpu.object<#nvvm.target, "code">]
  gpu.binary @second <#gpu.select_object<1 : i64>> {note} [#gpu.object<#nvvm.target, kernels = <>, assembly = "text">]
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%arg0: f32 {x.note}, %arg1: memref<?xf32>) workgroup(%arg2 : memref<8xf32, #gpu.address_space<workgroup>> {x.align = 8 : i64}, %arg3 : memref<2xi8, 3>) private(%arg4 : memref<1xf32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      %cluster_dim_x = gpu.cluster_dim  x
      %cluster_dim_blocks_y = gpu.cluster_dim_blocks  y
      %cluster_id_z = gpu.cluster_id  z
      %cluster_block_id_x = gpu.cluster_block_id  x
      %block_dim_y = gpu.block_dim  y upper_bound 64
      %block_id_z = gpu.block_id  z {note}
      %grid_dim_x = gpu.grid_dim  x
      %thread_id_y = gpu.thread_id  y
      %global_id_z = gpu.global_id  z
      %0 = gpu.lane_id upper_bound 32
      %1 = gpu.subgroup_id : index
      %2 = gpu.num_subgroups upper_bound 4 : index
      %3 = gpu.subgroup_size : index
      %4 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.printf "start\0A"
      gpu.printf "%d %f\0A", %thread_id_y, %arg0 : index, f32
      gpu.barrier
      gpu.return
    }
    gpu.func @same(%arg0: f32) -> (f32 {x.note}) attributes {gpu.known_grid_size = array<i32: 1, 1, 1>} {
      gpu.return %arg0 : f32
    }
    gpu.func @idle() kernel {
      gpu.return
    }
  }
  gpu.module @empty<#gpu.select_object> attributes {note} {
  }
  func.func @run(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<?xf32>) {
    gpu.launch_func  @kernels::@scale blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32, %arg3 : memref<?xf32>)
    gpu.launch_func  @kernels::@idle blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    gpu.launch_func <%arg1 : i32> @kernels::@idle blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  dynamic_shared_memory_size %arg1 
    %0 = gpu.wait async
    %1 = gpu.launch_func async [%0] @kernels::@idle clusters in (%arg1, %arg1, %arg1) blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 dynamic_shared_memory_size %arg1  {note}
    %2 = gpu.launch_func async<%arg1 : i32> @kernels::@scale blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 args(%arg2 : f32, %arg3 : memref<?xf32>) {note}
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      gpu.terminator
    }
    %3 = gpu.launch async [%0, %1] clusters(%arg16, %arg17, %arg18) in (%arg19 = %arg0, %arg20 = %arg0, %arg21 = %arg0) blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) dynamic_shared_memory_size %arg1 module(@made) function(@step) workgroup(%arg22 : memref<8xf32, 3>, %arg23 : memref<2xi8, 3>) private(%arg24 : memref<1xf32>) {
      "x.use"(%arg16, %arg20, %arg6, %arg10, %arg8, %arg15, %arg23, %arg24) : (index, index, index, index, index, index, memref<2xi8, 3>, memref<1xf32>) -> ()
      gpu.terminator
    } {note}
    %4 = gpu.launch async blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) private(%arg16 : memref<1xf32>) {
      gpu.terminator
    }
    gpu.wait [%2, %3] {note}
    gpu.wait 
    return
  }
}
// -----
module {
  func.func @together(%arg0: f32, %arg1: i32, %arg2: vector<2xi32>, %arg3: index) {
    %0 = gpu.all_reduce  add %arg0 {
    } : (f32) -> f32
    %1 = gpu.all_reduce  %arg1 uniform {
    ^bb0(%arg4: i32, %arg5: i32):
      gpu.yield %arg4 : i32
    } {note} : (i32) -> i32
    %2 = gpu.subgroup_reduce  and %arg2 uniform : (vector<2xi32>) -> vector<2xi32>
    %3 = gpu.subgroup_reduce  maxnumf %arg0 cluster(size = 4) : (f32) -> f32
    %4 = gpu.subgroup_reduce  or %arg1 cluster(size = 4, stride = 2) : (i32) -> i32
    %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %arg1 : f32
    %rotateResult, %valid_0 = gpu.rotate %arg2, 1, 4 : vector<2xi32>
    %5 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
    %6 = gpu.subgroup_broadcast %arg0,  specific_lane %arg1 : f32
    gpu.warp_execute_on_lane_0(%arg3)[32] {
    } {note}
    %7:2 = gpu.warp_execute_on_lane_0(%arg3)[32] args(%arg2 : vector<2xi32>) -> (vector<2xi32>, f32) {
    ^bb0(%arg4: vector<64xi32>):
      gpu.yield %arg4, %arg0 : vector<64xi32>, f32
    }
    return
  }
}
// -----
module {
  func.func @memory(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<*xf32>) {
    gpu.set_default_device %arg1
    gpu.host_register %arg3 : memref<*xf32>
    gpu.host_unregister %arg3 : memref<*xf32>
    %memref = gpu.alloc  () : memref<4xf32>
    %memref_0 = gpu.alloc  host_shared ()[%arg0] : memref<4xf32, strided<[?]>>
    %memref_1, %asyncToken = gpu.alloc async (%arg0) : memref<?xf32>
    %memref_2, %asyncToken_3 = gpu.alloc async [%asyncToken] host_shared (%arg0) {note} : memref<?xf32>
    gpu.memcpy  %memref, %memref_1 : memref<4xf32>, memref<?xf32>
    %0 = gpu.memset async [%asyncToken, %asyncToken_3] %memref, %arg2 : memref<4xf32>, f32
    gpu.dealloc [%0] %memref : memref<4xf32>
    %1 = gpu.dealloc async %memref_1 : memref<?xf32>
    return
  }
}
// -----
module {
  func.func @matrices(%arg0: memref<32x32xf16>, %arg1: index, %arg2: f16) {
    %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
    %1 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<8x4xf16, "BOp">
    %2 = gpu.subgroup_mma_constant_matrix %arg2 : !gpu.mma_matrix<16x4xf16, "COp">
    %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xf16, "COp">
    %4 = gpu.subgroup_mma_elementwise  addf %3, %2 : (!gpu.mma_matrix<16x4xf16, "COp">, !gpu.mma_matrix<16x4xf16, "COp">) -> !gpu.mma_matrix<16x4xf16, "COp">
    %5 = gpu.subgroup_mma_extract_thread_local %4[%arg1] : !gpu.mma_matrix<16x4xf16, "COp"> -> f16
    %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg1] : f16, !gpu.mma_matrix<16x4xf16, "COp"> -> !gpu.mma_matrix<16x4xf16, "COp">
    gpu.subgroup_mma_store_matrix %6, %arg0[%arg1, %arg1] {leadDimension = 32 : index} : !gpu.mma_matrix<16x4xf16, "COp">, memref<32x32xf16>
    return
  }
}
// -----
module {
  func.func @sparse(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xf32>) {
    %dnTensor, %asyncToken = gpu.create_dn_tensor async %arg2, %arg0, %arg0 : index, index into memref<?xf32>
    %spmat = gpu.create_coo  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_0, %asyncToken_1 = gpu.create_coo_aos async [%asyncToken] %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xindex>, memref<?xf32>
    %spmat_2 = gpu.create_csr [%asyncToken] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_3 = gpu.create_csc  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 {note} : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_4 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spMat = gpu.create_2to4_spmat { PRUNE_ONLY} %arg0, %arg0, %arg2 : memref<?xf32>
    %spMat_5, %asyncToken_6 = gpu.create_2to4_spmat async [%asyncToken]{ PRUNE_AND_CHECK} %arg0, %arg0, %arg2 : memref<?xf32>
    %rows, %cols, %nnz, %asyncToken_7 = gpu.spmat_get_size async [%asyncToken] %spmat
    gpu.set_csr_pointers  %spmat_2, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %bufferSz = gpu.spmv_buffer_size  %spmat{ TRANSPOSE}, %dnTensor, %dnTensor into f32
    gpu.spmv  %spmat, %dnTensor, %dnTensor, %arg2 : memref<?xf32> into f32
    %bufferSzs:2, %asyncToken_8 = gpu.spmm_buffer_size async [%asyncToken] %spmat, %dnTensor{ TRANSPOSE}, %dnTensor : index, index into f32
    %0 = gpu.spmm async %spmat{ CONJUGATE_TRANSPOSE}, %dnTensor, %dnTensor, %arg2, %arg2 : memref<?xf32>, memref<?xf32> into f32
    %bufferSz_9, %asyncToken_10 = gpu.sddmm_buffer_size async %dnTensor, %dnTensor, %spmat into f32
    gpu.sddmm  %dnTensor{ TRANSPOSE}, %dnTensor{ TRANSPOSE}, %spmat, %arg2 : memref<?xf32> into f32
    %desc = gpu.spgemm_create_descr 
    %bufferSzNew, %asyncToken_11 = gpu.spgemm_work_estimation_or_compute async [%asyncToken]{ COMPUTE} %spmat{ TRANSPOSE}, %spmat_0, %spmat_2, %desc, %arg0, %arg2 : f32 into memref<?xf32>
    gpu.spgemm_copy  %spmat, %spmat_0, %spmat_2, %desc : f32
    gpu.spgemm_destroy_descr  %desc
    %1 = gpu.destroy_sp_mat async [%asyncToken] %spmat
    gpu.destroy_dn_tensor  %dnTensor
    return
  }
}
