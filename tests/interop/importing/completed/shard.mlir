shard.grid @g(shape = 2x?x4)
shard.grid @h(shape = ?)
func.func @f(%t: tensor<2xi8>, %i: index, %l: i64) {
 %0 = shard.sharding @g split_axes = [[], [0, 1]] halo_sizes = [1, %l] : !shard.sharding
 %1 = shard.recv %t on @g grid_axes = [0, 1] source = [1, %i] : (tensor<2xi8>, index) -> tensor<2xi8>
 %2 = shard.recv %t on @g : (tensor<2xi8>) -> tensor<2xi8>
 %3 = shard.all_gather %t on @g grid_axes = [0] gather_axis = 0 : tensor<2xi8> -> tensor<4xi8>
 %4 = shard.process_linear_index on @g : index
 %5:3 = shard.process_multi_index on @g : index, index, index
 %6:3 = shard.grid_shape @g : index, index, index
 %7:2 = shard.neighbors_linear_indices on @h[%i] split_axes = [0] : index, index
 %8 = shard.shard %t to %0 : tensor<2xi8>
 %9:2 = shard.shard_shape dims = [8, %i] sharding = %0 device = [%i] : index, index
 %10 = shard.all_reduce %t on @g grid_axes = [0] reduction = max : tensor<2xi8> -> tensor<2xi8>
 %11 = shard.all_slice %t on @g grid_axes = [0] slice_axis = 0 : tensor<2xi8> -> tensor<1xi8>
 %12 = shard.all_to_all %t on @g split_axis = 0 concat_axis = 0 : tensor<2xi8> -> tensor<2xi8>
 %13 = shard.broadcast %t on @g grid_axes = [0] root = [0] : (tensor<2xi8>) -> tensor<2xi8>
 %14 = shard.gather %t on @g grid_axes = [0] gather_axis = 0 root = [0] : (tensor<2xi8>) -> tensor<4xi8>
 %15 = shard.reduce %t on @g grid_axes = [0] root = [0] : (tensor<2xi8>) -> tensor<2xi8>
 %16 = shard.reduce_scatter %t on @g grid_axes = [0] scatter_axis = 0 : tensor<2xi8> -> tensor<1xi8>
 %17 = shard.scatter %t on @g grid_axes = [0] scatter_axis = 0 root = [0] : (tensor<2xi8>) -> tensor<1xi8>
 %18 = shard.send %t on @g grid_axes = [0] destination = [0] : (tensor<2xi8>) -> tensor<2xi8>
 %19 = shard.shift %t on @g grid_axes = [0] shift_axis = 0 offset = 1 rotate : tensor<2xi8> -> tensor<2xi8>
 return
}
