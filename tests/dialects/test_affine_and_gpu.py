"""Building `affine` and `gpu` ops, and what they tell passes."""

import pytest

from irdef import dialects, rewrite
from irdef.dialects import affine, arith, builtin, func, gpu, scf
from irdef.runtime import Context, InsertionPoint, VerifyError

FUNCTION = "func.func @f(%m: memref<8xf32>, %n: index, %x: f32) { return }"


def parse(text):
    return Context(allow_unregistered=True, loader=dialects.find).parse(text)


@pytest.fixture
def function():
    with Context(func, affine, gpu) as context:
        function = context.parse(FUNCTION).body.entry.first
        with InsertionPoint.at_start(function.body.entry):
            yield function


def test_a_loop_has_its_block_results_and_bounds(function):
    _, n, x = function.body.arguments
    loop = affine.AffineForOp.over(2, n, 4, [x])
    with InsertionPoint(loop.region.entry):
        affine.AffineYieldOp([x])
    function.verify()
    assert "affine.for %arg3 = 2 to %arg1 step 4 iter_args(%arg4 = %arg2) -> (f32)" in str(function)
    assert (loop.loop_lower_bounds, loop.loop_upper_bounds, loop.loop_steps) == ((2,), (n,), (4,))
    assert (loop.region_iter_args, loop.yielded_values) == (loop.iter_args, (x,))


def test_a_computed_bound_is_not_plain():
    module = parse("""func.func @f(%n: index) {
      affine.for %i = 0 to affine_map<(d0) -> (d0 + 1)>(%n) {}
      affine.parallel (%i) = (0) to (min(%n, 4)) {}
      return
    }""")
    loops = module.walk(builtin.LoopLikeOpInterface)
    assert [(each.loop_lower_bounds, each.loop_upper_bounds) for each in loops] == [
        ((0,), None)
    ] * 2


def test_a_parallel_loop_reduces(function):
    _, n, x = function.body.arguments
    loop = affine.AffineParallelOp.over([4, n], [arith.AtomicRMWKind.MULF], [x.type])
    with InsertionPoint(loop.region.entry):
        affine.AffineYieldOp([x])
    function.verify()
    assert '= (0, 0) to (4, symbol(%arg1)) reduce ("mulf") -> (f32)' in str(function)
    assert (loop.reductions, loop.loop_upper_bounds) == ((arith.AtomicRMWKind.MULF,), (4, n))


def test_accesses_get_identity_maps(function):
    m, n, x = function.body.arguments
    parts = affine.AffineDelinearizeIndexOp(n, [2, n]).multi_index
    load, store = affine.AffineLoadOp(m, parts[:1]), affine.AffineStoreOp(x, m, parts[1:])
    affine.AffineDmaStartOp.between([m, n], [m, parts[0]], [m, n], n)
    function.verify()
    assert "affine.dma_start %arg0[%arg1], %arg0[%0#0], %arg0[%arg1], %arg1 :" in str(function)
    assert list(function.walk(affine.AffineReadOpInterface)) == [load]
    assert list(function.walk(affine.AffineWriteOpInterface)) == [store]


def test_a_branch_can_have_both_blocks(function):
    _, n, x = function.body.arguments
    condition = function.context.parse_attribute("affine_set<(d0) : (d0 >= 0)>")
    branch = affine.AffineIfOp.with_else([n], condition, [x.type])
    for region in branch.regions:
        with InsertionPoint(region.entry):
            affine.AffineYieldOp([x])
    function.verify()
    assert "} else {" in str(function)


@pytest.mark.parametrize(
    ("between", "loads"),
    [
        ("", 1),
        ("affine.store %a, %m[1] : memref<8xf32>", 2),
        (
            "affine.dma_start %m[0], %m[1], %m[2], %n"
            " : memref<8xf32>, memref<8xf32>, memref<8xf32>",
            2,
        ),
        ("gpu.barrier", 2),
        ("gpu.memset %m, %a : memref<8xf32>, f32", 2),
    ],
)
def test_loads_merge_unless_something_writes(between, loads):
    module = parse(f"""func.func @f(%m: memref<8xf32>, %n: index) -> (f32, f32) {{
      %a = affine.load %m[0] : memref<8xf32>
      {between}
      %b = affine.load %m[0] : memref<8xf32>
      return %a, %b : f32, f32
    }}""")
    rewrite.cse(module)
    assert len(list(module.walk(affine.AffineLoadOp))) == loads


def test_a_launch_names_its_arguments(function):
    m, n, _ = function.body.arguments
    plain = gpu.LaunchOp([], n, n, n, n, n, n)
    full = gpu.LaunchOp.over([n] * 3, [n] * 3, [m.type], [m.type, m.type])
    for launch in plain, full:
        with InsertionPoint(launch.body.entry):
            gpu.TerminatorOp()
    function.verify()
    arguments = full.body.arguments
    assert (full.thread_ids, full.cluster_ids) == (arguments[3:6], ())
    assert (full.workgroup_buffers, full.private_buffers) == (arguments[12:13], arguments[13:])
    assert list(function.walk(gpu.AsyncOpInterface)) == [plain, full]
    with pytest.raises(VerifyError, match="three axes"):
        gpu.LaunchOp.over([n], [n] * 3, [], [])


def test_a_kernel_takes_its_buffers_after_its_inputs(function):
    m, _, x = function.body.arguments
    with InsertionPoint(function.parent_block):
        module = gpu.GPUModuleOp("kernels")
    with InsertionPoint(module.body_region.entry):
        kernel = gpu.GPUFuncOp.kernel("k", [x.type], [m.type], [])
    with InsertionPoint(kernel.body.entry):
        gpu.ReturnOp([])
    module.verify()
    assert "gpu.func @k(%arg0: f32) workgroup(%arg1 : memref<8xf32>) kernel {" in str(module)


def test_kernels_are_sorted_by_name():
    a, b = '#gpu.kernel_metadata<"a", () -> ()>', '#gpu.kernel_metadata<"b", () -> ()>'
    table = Context(gpu).parse_attribute(f"#gpu.kernel_table<[{b}, {a}]>")
    assert str(table) == f"#gpu.kernel_table<[{a}, {b}]>"


def test_a_mapping_is_read_without_its_dialect():
    text = "scf.forall (%i) in (2) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>]}"
    assert "#gpu.mask<1>" in str(Context(scf, allow_unregistered=True).parse(text))
    [loop] = parse(text).walk(scf.ForallOp)
    assert [isinstance(each, scf.DeviceMask) for each in loop.mapping] == [False, True]


def test_a_long_chain_of_indices_is_followed_once():
    """Following it from each load would also go past the limit of recursion."""
    links = "".join(
        f"%i{n + 1} = affine.apply #next(%i{n}) affine.store %x, %m[%i{n + 1}] : memref<?xf32>\n"
        for n in range(1200)
    )
    module = parse(f"""#next = affine_map<(d0) -> (d0 + 1)>
    func.func @f(%m: memref<?xf32>, %x: f32) {{
      affine.for %i0 = 0 to 8 {{ {links} }}
      return
    }}""")
    assert len(list(module.walk(affine.AffineStoreOp))) == 1200


def test_an_op_without_operands_needs_no_sizes():
    module = parse('%0 = "gpu.alloc"() : () -> memref<4xf32>')
    assert "operandSegmentSizes = array<i32: 0, 0, 0>" in module.to_text(generic=True)
    with pytest.raises(VerifyError, match="operandSegmentSizes"):
        parse('%0 = "x.size"() : () -> index  %1 = "gpu.alloc"(%0) : (index) -> memref<?xf32>')
