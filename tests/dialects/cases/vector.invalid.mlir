func.func @f() {
  vector.constant_mask [2] : vector<4x3xi1>  // error: one bound for each
  return
}
// -----
func.func @f() {
  vector.constant_mask [5] : vector<4xi1>  // error: between 0 and
  return
}
// -----
func.func @f() {
  vector.constant_mask [2] : vector<[4]xi1>  // error: all true or all false
  return
}
// -----
func.func @f() {
  vector.constant_mask [0, 1] : vector<4x3xi1>  // error: all must be
  return
}
// -----
func.func @f(%arg0: index) {
  vector.create_mask %arg0 : vector<4x3xi1>  // error: one bound for each
  return
}
// -----
func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>) {
  vector.mask %arg0 { arith.negf %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>  // error: cannot be masked
  return
}
// -----
func.func @f(%arg0: vector<2xi1>, %arg1: vector<4xf32>) {
  vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 } : vector<2xi1> -> f32  // error: must be a vector<4xi1>
  return
}
// -----
func.func @f(%arg0: vector<4xi1>, %arg1: f32, %arg2: vector<4xf32>) {
  vector.mask %arg0, %arg1 { vector.reduction <add>, %arg2 : vector<4xf32> into f32 } : vector<4xi1> -> f32  // error: takes no `passthru`
  return
}
// -----
func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>) {
  vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 } : vector<4xi1>  // error: must yield values
  return
}
// -----
func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: f32) {
  vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 vector.yield %arg2 : f32 } : vector<4xi1> -> f32  // error: results of the op inside
  return
}
// -----
func.func @f(%arg0: vector<4xi1>) {
  vector.mask %arg0 { vector.vscale vector.vscale } : vector<4xi1>  // error: only one op
  return
}
// -----
func.func @f(%arg0: vector<4xi1>, %arg1: f32) {
  vector.mask %arg0, %arg1 { } : vector<4xi1>  // error
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.reduction <xor>, %arg0 : vector<4xf32> into f32  // error: `xor` does not work on f32
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>) {
  vector.reduction <add>, %arg0 : vector<2x4xf32> into f32  // error
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>, %arg1: vector<2xf32>) {
  vector.multi_reduction <add>, %arg0, %arg1 [0] : vector<2x4xf32> to vector<2xf32>  // error
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>) {
  vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<4xf32>  // error: no such dimension
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>) {
  vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>  // error: other dimensions
  return
}
// -----
func.func @f(%arg0: vector<[4]xf32>, %arg1: vector<4xf32>) {
  vector.outerproduct %arg0, %arg1 : vector<[4]xf32>, vector<4xf32>  // error: must be too
  return
}
// -----
func.func @f(%arg0: vector<4xf32>, %arg1: vector<2x4xf32>) {
  vector.outerproduct %arg0, %arg1 : vector<4xf32>, vector<2x4xf32>  // error: one dimension
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: i8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %arg0, %arg0, %arg1 : vector<4xi8>, vector<4xi8> into i8  // error: a map for each
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: i8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %arg0, %arg0, %arg1 : vector<4xi8>, vector<4xi8> into i8  // error
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: i8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %arg0, %arg0, %arg1 : vector<4xi8>, vector<4xi8> into i8  // error: share a reduction
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: vector<2xi8>, %arg2: i8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %arg0, %arg1, %arg2 : vector<4xi8>, vector<2xi8> into i8  // error: one size
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: i8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k + 1)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %arg0, %arg0, %arg1 : vector<4xi8>, vector<4xi8> into i8  // error: different loops
  return
}
// -----
func.func @f(%arg0: vector<4xi8>) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %arg0, %arg0, %arg0 : vector<4xi8>, vector<4xi8> into vector<4xi8>  // error: a scalar exactly when
  return
}
// -----
func.func @f(%arg0: vector<3xf32>) {
  vector.broadcast %arg0 : vector<3xf32> to vector<4xf32>  // error: must be 1
  return
}
// -----
func.func @f(%arg0: vector<[1]xf32>) {
  vector.broadcast %arg0 : vector<[1]xf32> to vector<[4]xf32>  // error: must be 1
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>) {
  vector.broadcast %arg0 : tensor<4xf32> to vector<4xf32>  // error: a scalar or a vector
  return
}
// -----
func.func @f(%arg0: f32) {
  vector.from_elements %arg0 : vector<2xf32>  // error
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.extract %arg0[4] : f32 from vector<4xf32>  // error: outside
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.extract %arg0[0, 0] : f32 from vector<4xf32>  // error: more indices
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.extract %arg0[0] : vector<f32> from vector<4xf32>  // error: must be f32
  return
}
// -----
func.func @f(%arg0: f32, %arg1: vector<2x4xf32>) {
  vector.insert %arg0, %arg1[0] : f32 into vector<2x4xf32>  // error: the indices leave
  return
}
// -----
func.func @f(%arg0: vector<[4]xf32>) {
  vector.scalable.extract %arg0[1] : vector<2xf32> from vector<[4]xf32>  // error: a multiple
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.extract_strided_slice %arg0 {offsets = [2], sizes = [3], strides = [1]} : vector<4xf32> to vector<3xf32>  // error: within the source
  return
}
// -----
func.func @f(%arg0: vector<[4]xf32>) {
  vector.extract_strided_slice %arg0 {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>  // error: whole
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.extract_strided_slice %arg0 {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>  // error: strides
  return
}
// -----
func.func @f(%arg0: vector<2xf32>, %arg1: vector<1x4xf32>) {
  vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 0], strides = [1]} : vector<2xf32> into vector<1x4xf32>  // error: within `dest`
  return
}
// -----
func.func @f(%arg0: vector<4xf32>, %arg1: vector<[4]xf32>) {
  vector.insert_strided_slice %arg0, %arg1 {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>  // error: must be scalable
  return
}
// -----
func.func @f(%arg0: vector<2xf32>) {
  vector.shuffle %arg0, %arg0 [4] : vector<2xf32>, vector<2xf32>  // error: past the rows
  return
}
// -----
func.func @f(%arg0: vector<2x2xf32>, %arg1: vector<2x4xf32>) {
  vector.shuffle %arg0, %arg1 [0] : vector<2x2xf32>, vector<2x4xf32>  // error: only the first
  return
}
// -----
func.func @f(%arg0: vector<2xf32>) {
  vector.interleave %arg0, %arg0 : vector<2xf32> -> vector<2xf32>  // error
  return
}
// -----
func.func @f(%arg0: vector<3xf32>) {
  vector.deinterleave %arg0 : vector<3xf32> -> vector<1xf32>  // error: even size
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>) {
  vector.transpose %arg0, [0, 0] : vector<2x4xf32> to vector<2x2xf32>  // error: permutation
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>) {
  vector.transpose %arg0, [1, 0] : vector<2x4xf32> to vector<2x4xf32>  // error: must be vector<4x2xf32>
  return
}
// -----
func.func @f(%arg0: vector<2x4xf32>) {
  vector.shape_cast %arg0 : vector<2x4xf32> to vector<[8]xf32>  // error: scalable
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  vector.bitcast %arg0 : vector<4xf32> to vector<4xi8>  // error: number of bits
  return
}
// -----
func.func @f(%arg0: memref<2x4xf32>) {
  vector.type_cast %arg0 : memref<2x4xf32> to memref<vector<8xf32>>  // error: together
  return
}
// -----
func.func @f(%arg0: memref<4xf32, strided<[2]>>) {
  vector.type_cast %arg0 : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>  // error
  return
}
// -----
func.func @f(%arg0: memref<?xf32, strided<[2]>>, %arg1: index) {
  vector.load %arg0[%arg1] : memref<?xf32, strided<[2]>>, vector<4xf32>  // error: stride of 1
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index) {
  vector.load %arg0[%arg1] : memref<?xf32>, vector<2x4xf32>  // error: more dimensions
  return
}
// -----
func.func @f(%arg0: vector<4xi8>, %arg1: memref<?xf32>, %arg2: index) {
  vector.store %arg0, %arg1[%arg2] : memref<?xf32>, vector<4xi8>  // error: must hold
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2xi1>, %arg3: vector<4xf32>) {
  vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>  // error: shapes
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2xi1>, %arg3: vector<4xf32>) {
  vector.compressstore %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<2xi1>, vector<4xf32>  // error: as long as
  return
}
// -----
func.func @f(%arg0: tensor<?xf32>, %arg1: index, %arg2: vector<2xi8>, %arg3: vector<4xi1>, %arg4: vector<4xf32>) {
  vector.gather %arg0[%arg1][%arg2], %arg3, %arg4 : tensor<?xf32>, vector<2xi8>, vector<4xi1>, vector<4xf32> into vector<4xf32>  // error: shapes
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<2x4xf32>  // error: call for a `permutation_map`
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<3xi8>  // error: whole number
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  vector.transfer_read %arg0[%arg1], %arg2 {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<4x4xf32>  // error: no other is
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  vector.transfer_read %arg0[%arg1], %arg2 {permutation_map = affine_map<(i, j) -> (i)>} : memref<?xf32>, vector<4xf32>  // error: dimensions of the base
  return
}
// -----
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = []} : memref<?xf32>, vector<4xf32>  // error: a flag for each
  return
}
// -----
func.func @f(%arg0: memref<f32>, %arg1: f32) {
  "vector.transfer_read"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, in_bounds = []}> : (memref<f32>, f32) -> vector<f32>  // error: permutation_map
  return
}
// -----
func.func @f(%arg0: vector<4xf32>, %arg1: memref<?xf32>, %arg2: index) {
  vector.transfer_write %arg0, %arg1[%arg2] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>  // error: cannot repeat
  return
}
// -----
func.func @f(%arg0: f32) {
  vector.print %arg0 : f32 str "x"  // error: without a value
  return
}
