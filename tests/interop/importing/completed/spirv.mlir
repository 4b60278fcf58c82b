spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]> attributes {a.b} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable, RowMajor]), Block>, StorageBuffer>
  spirv.GlobalVariable @list {binding = 2 : i32} : !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>, !spirv.matrix<2xvector<3xf32>> [MatrixStride=16])>, Uniform>
  spirv.SpecConstant @one spec_id(3) = 1 : i32
  spirv.GlobalVariable @count initializer(@one) : !spirv.ptr<i32, Private>
  spirv.SpecConstantComposite @pair (@one, @one) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @ones (@one) : !spirv.array<4xi32>
  spirv.func @outside(i32) -> i32 "Pure|Const" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}
  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %v = spirv.Load "Input" %id ["Volatile|Aligned", 4] : vector<3xi32>
    %x = spirv.CompositeExtract %v[0 : i32] : vector<3xi32>
    %y = spirv.CompositeExtract %v[0 : i32] : vector<3xi32>
    %w = spirv.CompositeInsert %y, %v[2 : i32] : i32 into vector<3xi32>
    %minus = spirv.Constant -1 : i32
    %yes = spirv.Constant true
    %half = spirv.Constant 0.5 : f32
    %both = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %dense = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<2 x i32, stride=4>
    %listed = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
    %p = spirv.Variable init(%minus) : !spirv.ptr<i32, Function>
    spirv.Store "Function" %p, %x ["Volatile"] : i32
    spirv.CopyMemory "Function" %p, "Function" %p ["Aligned", 4], ["Volatile"] : i32
    spirv.CopyMemory "Function" %p, "Function" %p : i32
    %old = spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %p, %x : !spirv.ptr<i32, Function>
    %swap = spirv.AtomicCompareExchange <Device> <None> <None> %p, %x, %y : !spirv.ptr<i32, Function>
    %next = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<i32, Function>
    %sum = spirv.IAddCarry %x, %y : !spirv.struct<(i32, i32)>
    %fit = spirv.GL.SClamp %x, %y, %y : i32
    %late = spirv.SpecConstantOperation wraps "spirv.IAdd"(%minus, %minus) : (i32, i32) -> i32
    %picked = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.BranchConditional %yes [1, 9], ^then, ^merge(%x : i32)
    ^then:
      spirv.Switch %x : i32, [default: ^merge(%x : i32), -2: ^merge(%y : i32)]
    ^merge(%value: i32):
      spirv.mlir.merge %value : i32
    }
    spirv.mlir.loop {
      spirv.Branch ^head
    ^head:
      spirv.BranchConditional %yes, ^again, ^done
    ^again:
      spirv.Branch ^head
    ^done:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id, @data
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
func.func @images(
  %s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>,
  %at: vector<2xf32>, %lod: f32, %p: !spirv.ptr<i32, StorageBuffer> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>},
  %v: vector<2xi32>, %m: !spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>
) attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>, api=Vulkan, AMD:DiscreteGPU:4, #spirv.resource_limits<>>,
  spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>,
  a.plain = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<subgroup_size = 8>>
} {
  %i = spirv.Image %s : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>
  %t = spirv.ImageSampleExplicitLod %s, %at ["Lod"], %lod : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, f32 -> vector<4xf32>
  %u = spirv.ImageSampleImplicitLod %s, %at : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32> -> vector<4xf32>
  return
}
spirv.module Logical Vulkan {
  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<*xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @graph, @in, @in
  spirv.ARM.Graph @graph(%a: !spirv.arm.tensor<2x3xi8>) -> !spirv.arm.tensor<2x3xi8> attributes {entry_point = true} {
    %c = spirv.Constant dense<1> : !spirv.arm.tensor<2x3xi8>
    spirv.ARM.GraphOutputs %a : !spirv.arm.tensor<2x3xi8>
  }
}
