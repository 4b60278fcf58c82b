// vector, and the poison of ub.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad_f32 = arith.constant -1.0 : f32
  %pad_i32 = arith.constant -1 : i32
  %a = arith.constant dense<[[1, -2, 3], [4, 5, -6]]> : vector<2x3xi32>
  %f = arith.constant dense<[0.1, -2.5, 3.0e8, 4.0]> : vector<4xf32>
  %row = vector.extract %a[%c1] : vector<3xi32> from vector<2x3xi32>
  vector.print %row : vector<3xi32>
  %x = vector.extract %a[0, 2] : i32 from vector<2x3xi32>
  vector.print %x : i32
  %nothing = ub.poison : vector<2x3xi32>
  %half = vector.insert %row, %nothing[0] : vector<3xi32> into vector<2x3xi32>
  %xs = vector.broadcast %x : i32 to vector<3xi32>
  %whole = vector.insert_strided_slice %xs, %half {offsets = [1, 0], strides = [1]} : vector<3xi32> into vector<2x3xi32>
  %sum = arith.addi %whole, %a : vector<2x3xi32>
  vector.print %sum : vector<2x3xi32>
  %t = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  %flat = vector.shape_cast %t : vector<3x2xi32> to vector<6xi32>
  %part = vector.extract_strided_slice %flat {offsets = [1], sizes = [4], strides = [1]} : vector<6xi32> to vector<4xi32>
  vector.print %part : vector<4xi32>
  %mixed = vector.shuffle %row, %part [6, 0, 3] : vector<3xi32>, vector<4xi32>
  vector.print %mixed : vector<3xi32>
  %woven = vector.interleave %row, %mixed : vector<3xi32> -> vector<6xi32>
  vector.print %woven : vector<6xi32>
  %even, %odd = vector.deinterleave %flat : vector<6xi32> -> vector<3xi32>
  vector.print %even : vector<3xi32>
  %items:3 = vector.to_elements %odd : vector<3xi32>
  %pair = vector.from_elements %items#2, %x : vector<2xi32>
  vector.print %pair : vector<2xi32>
  %octets = vector.bitcast %pair : vector<2xi32> to vector<8xi8>
  vector.print %octets : vector<8xi8>
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  %mask = vector.create_mask %c2 : vector<4xi1>
  vector.print %mask : vector<4xi1>
  %corner = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %corner : vector<2x3xi1>
  %point = vector.broadcast %pad_f32 : f32 to vector<f32>
  vector.print %point : vector<f32>
  vector.print str "reductions\n"
  %total = vector.reduction <add>, %f : vector<4xf32> into f32
  vector.print %total : f32
  %most = vector.reduction <maxui>, %row, %x : vector<3xi32> into i32
  vector.print %most : i32
  %some = vector.mask %mask { vector.reduction <mul>, %f : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %some : f32
  %columns = vector.multi_reduction <minsi>, %a, %xs [0] : vector<2x3xi32> to vector<3xi32>
  vector.print %columns : vector<3xi32>
  %outer = vector.outerproduct %pair, %row, %a : vector<2xi32>, vector<3xi32>
  vector.print %outer : vector<2x3xi32>
  %axpy = vector.outerproduct %f, %pad_f32, %f : vector<4xf32>, f32
  vector.print %axpy : vector<4xf32>
  %fused = vector.fma %f, %f, %f : vector<4xf32>
  vector.print %fused : vector<4xf32>
  %start = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %product = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %sum, %start : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>
  vector.print %product : vector<2x2xi32>
  vector.print str "memory\n"
  %grid = memref.get_global @grid : memref<3x4xi32>
  %unknown = ub.poison : i32
  %inside = vector.transfer_read %grid[%c1, %c1], %unknown {in_bounds = [true, true]} : memref<3x4xi32>, vector<2x3xi32>
  vector.print %inside : vector<2x3xi32>
  %edge = vector.transfer_read %grid[%c2, %c2], %pad_i32 : memref<3x4xi32>, vector<2x3xi32>
  vector.print %edge : vector<2x3xi32>
  %turned = vector.transfer_read %grid[%c1, %c0], %pad_i32, %corner {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %repeated = vector.transfer_read %grid[%c0, %c2], %pad_i32 {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi32>, vector<4x2xi32>
  vector.print %repeated : vector<4x2xi32>
  %line = vector.load %grid[%c1, %c1] : memref<3x4xi32>, vector<3xi32>
  vector.print %line : vector<3xi32>
  %tail = vector.maskedload %grid[%c2, %c2], %mask, %part : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %tail : vector<4xi32>
  %holes = arith.constant dense<[true, false, false, true]> : vector<4xi1>
  %expanded = vector.expandload %grid[%c1, %c0], %holes, %part : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %expanded : vector<4xi32>
  %lanes = arith.constant dense<[3, 99, 1, 0]> : vector<4xi32>
  %gathered = vector.gather %grid[%c2, %c0][%lanes], %holes, %part : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>
  vector.scatter %grid[%c0, %c0][%lanes], %holes, %tail : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %grid[%c1, %c0], %holes, %part : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %grid[%c2, %c0], %holes, %part : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.store %pair, %grid[%c0, %c1] : memref<3x4xi32>, vector<2xi32>
  %before = vector.transfer_read %grid[%c0, %c0], %pad_i32 : memref<3x4xi32>, vector<3x4xi32>
  vector.print %before : vector<3x4xi32>
  vector.transfer_write %a, %grid[%c1, %c2] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, memref<3x4xi32>
  vector.mask %mask { vector.transfer_write %part, %grid[%c0, %c1] : vector<4xi32>, memref<3x4xi32> } : vector<4xi1>
  %after = vector.transfer_read %grid[%c0, %c0], %pad_i32 : memref<3x4xi32>, vector<3x4xi32>
  vector.print %after : vector<3x4xi32>
  %cell = memref.alloca() {alignment = 16} : memref<4xf32>
  %cast = vector.type_cast %cell : memref<4xf32> to memref<vector<4xf32>>
  memref.store %f, %cast[] : memref<vector<4xf32>>
  %lane = memref.load %cell[%c1] : memref<4xf32>
  vector.print %lane : f32
  %matrix = memref.alloca() : memref<vector<2x4xf32>>
  %rows = vector.type_cast %matrix : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  memref.store %f, %rows[%c1] : memref<2xvector<4xf32>>
  %both = memref.load %matrix[] : memref<vector<2x4xf32>>
  %second = vector.extract %both[1] : vector<4xf32> from vector<2x4xf32>
  vector.print %second : vector<4xf32>
  return
}
