"""Patterns in Python, the rewriter and the greedy driver."""

import pytest

from irdef.dialects import builtin, cf, func
from irdef.rewrite import RewriteError, apply_patterns, pattern
from irdef.runtime import Block, InsertionPoint, IRError, Operation, Region

SUB = "%0 = t.sub %x, %y\nreturn %0 : i32"


def test_new_ops_go_before_the_match_with_its_location_and_are_rewritten(t, function, lines):
    @pattern(on=t.SubOp)
    def expand(op, rewriter):
        rewriter.replace(op, t.AddOp(op.lhs, t.NegOp(op.rhs).result))
        return True

    module = function("%n = t.neg %y\n%0 = t.sub %x, %n\nreturn %0 : i32")
    place = next(module.walk(t.SubOp)).location
    assert apply_patterns(module, [expand])
    assert lines(module) == ["%0 = t.add %arg0, %arg1", "return %0 : i32"]
    assert next(module.walk(t.AddOp)).location is place
    assert not apply_patterns(module, [expand])


def test_the_annotation_says_which_ops(function):
    seen = []

    @pattern
    def look(op: "func.ReturnOp | builtin.FunctionOpInterface", rewriter):
        seen.append(op.name)
        return False

    apply_patterns(function(SUB), [look])
    assert seen == ["func.func", "func.return"]
    with pytest.raises(RewriteError, match="annotate its first parameter"):
        pattern(lambda op, rewriter: False)
    with pytest.raises(RewriteError, match="expected a Pattern"):
        apply_patterns(function(SUB), [look.function])


def test_the_highest_benefit_goes_first(t, function, lines):
    def choose(index, benefit):
        return pattern(on="t.sub", benefit=benefit)(
            lambda op, rewriter: rewriter.replace(op, op.operands[index]) is None
        )

    module = function(SUB)
    apply_patterns(module, [choose(0, 1), choose(1, 2)])
    assert lines(module) == ["return %arg1 : i32"]


def test_what_a_declining_pattern_made_is_erased(t, function):
    @pattern(on=t.SubOp)
    def hesitate(op, rewriter):
        t.SetOp(t.CellOp().result, op.lhs)
        InsertionPoint.after(op).insert(op.clone())
        return False

    module = function(SUB)
    before = str(module)
    assert not apply_patterns(module, [hesitate])
    assert str(module) == before
    assert len(next(module.walk(t.SubOp)).lhs.uses) == 1


def wrapped(value):
    with InsertionPoint(block := Block()):
        Operation.create("x.yield", [value], ())
    return Operation.create("x.wrap", (), [value.type], regions=[Region(block)])


def erased(op):
    copy = op.clone()
    copy.erase()
    return copy


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda t, op, r: r.erase(op), "still uses"),
        (lambda t, op, r: r.replace(op, []), "1 result, so it cannot be replaced by 0"),
        (lambda t, op, r: r.replace(op, t.DivmodOp(op.lhs, op.rhs)), "by 2 values"),
        (lambda t, op, r: r.replace(op, op), "erased with it"),
        (lambda t, op, r: r.replace(op, t.NegOp(op.result)), "computed from it"),
        (lambda t, op, r: r.replace(op, t.AbsOp(t.NegOp(op.result).result)), "computed from it"),
        (lambda t, op, r: r.replace(op, wrapped(op.result)), "computed from it"),
        (lambda t, op, r: r.replace(op, op.clone()), "in no block"),
        (lambda t, op, r: r.replace(op, erased(op)), "was erased"),
        (lambda t, op, r: r.erase(erased(op)), "was erased"),
        (lambda t, op, r: r.replace(op, 3), "expected an op, a value"),
        (lambda t, op, r: r.inline_block(Block(op.lhs.type), InsertionPoint.before(op)), "takes 1"),
        (lambda t, op, r: r.inline_region(op.parent.body, op.parent_block), "into that region"),
        (lambda t, op, r: None, "must return True or False"),
    ],
)
def test_misuse_raises_and_changes_nothing(t, function, misuse, message):
    module = function(SUB)
    before = str(module)
    with pytest.raises(IRError, match=message) as caught:
        apply_patterns(module, [pattern(on=t.SubOp)(lambda op, r: misuse(t, op, r))])
    assert caught.value.location is not None
    module.verify()
    assert str(module) == before


def test_a_misspelt_op_and_a_negative_limit_are_refused(function):
    misspelt = pattern(on="t.subb")(lambda op, rewriter: False)
    with pytest.raises(IRError, match="did you mean 't.sub'"):
        apply_patterns(function(SUB), [misspelt])
    with pytest.raises(RewriteError, match="cannot be negative"):
        apply_patterns(function(SUB), [], max_rewrites=-1)


def test_a_pattern_cannot_deny_a_change(t, function):
    lie = pattern(on=t.SubOp)(lambda op, rewriter: bool(rewriter.replace(op, op.lhs)))
    with pytest.raises(RewriteError, match="must return True"):
        apply_patterns(function(SUB), [lie])


def test_patterns_that_undo_each_other_are_named(t, function):
    @pattern(on=t.SubOp)
    def there(op, rewriter):
        rewriter.replace(op, t.AddOp(op.lhs, op.rhs))
        return True

    @pattern(on=t.AddOp)
    def back(op, rewriter):
        rewriter.replace(op, t.SubOp(op.lhs, op.rhs))
        return True

    module = function(SUB)
    with pytest.raises(RewriteError, match="f.mlir:2.*does not converge.*'back', 'there'"):
        apply_patterns(module, [there, back])
    module.verify()


def test_a_pattern_that_nests_isolated_ops_for_ever_is_stopped(ctx):
    @pattern
    def nest(op: builtin.ModuleOp, rewriter):
        if op.body.entry.first is not None:
            return False
        with InsertionPoint(op.body.entry):
            builtin.ModuleOp()
        return True

    with pytest.raises(RewriteError, match="does not converge after 50 .*'nest'"):
        apply_patterns(ctx.parse("module { module {} }"), [nest], max_rewrites=50)


def test_a_pattern_on_a_function_sees_its_simplified_body(t, function):
    @pattern(on="func.func")
    def drop_constant_function(op, rewriter):
        if not isinstance(op.body.entry.last.operands[0].owner, t.NumberOp):
            return False
        rewriter.erase(op)
        return True

    module = function("%0 = t.number 1\n%1 = t.add %0, %0\nreturn %1 : i32")
    assert apply_patterns(module, [drop_constant_function])
    assert list(module.walk()) == [module]


def test_a_pattern_may_erase_the_function_around_its_op(t, function):
    @pattern(on=t.SubOp)
    def drop_function(op, rewriter):
        rewriter.erase(op.parent)
        return True

    module = function(SUB)
    assert apply_patterns(module, [drop_function])
    assert list(module.walk()) == [module]


def test_blocks_are_inlined(function, lines):
    @pattern
    def merge(op: cf.BranchOp, rewriter):
        block, target, passed = op.parent_block, op.dest, op.dest_operands
        rewriter.erase(op)
        rewriter.inline_block(target, InsertionPoint(block), passed)
        return True

    module = function("cf.br ^a(%y : i32)\n^a(%p: i32): cf.br ^b\n^b: return %p : i32")
    apply_patterns(module, [merge])
    assert lines(module) == ["return %arg1 : i32"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%a = t.number 2\n%b = t.number 3\n%0 = t.add %a, %b", ["%0 = t.number 5"]),
        ("%a = t.number 0\n%b = t.add %a, %x\n%0 = t.neg %b", ["%0 = t.neg %arg0"]),
        ("%a = t.neg %x\n%b = t.neg %a\n%c = t.abs %b\n%0 = t.abs %c", ["%0 = t.abs %arg0"]),
        (
            "%a = t.number 17\n%b = t.number 5\n%d, %m = t.divmod %a, %b\n%0 = t.add %d, %m",
            ["%0 = t.number 5"],
        ),
        (
            "%c = t.cell\n%g = t.get %c\nt.group { %h = t.get %c }\n%0 = t.neg %x",
            ["%0 = t.neg %arg0"],
        ),
    ],
)
def test_folds_and_dead_code(function, lines, body, expected):
    module = function(f"{body}\nreturn %0 : i32")
    apply_patterns(module, [])
    assert lines(module)[:-1] == expected


def test_a_constant_that_cannot_be_made_stays_unfolded(function, lines):
    module = function("%a = t.number 600\n%0 = t.add %a, %a\nreturn %0 : i32")
    assert not apply_patterns(module, [])
    assert len(lines(module)) == 3


def test_a_fold_in_place_frees_its_operand(function, lines):
    module = function("%c = t.cell\n%a = t.abs %x\nt.set %c, %a\nreturn %x : i32")
    apply_patterns(module, [])
    assert lines(module) == ["%0 = t.cell", "t.set %0, %arg0", "return %arg0 : i32"]


def test_a_fold_of_another_type_is_refused(function):
    with pytest.raises(RewriteError, match="the fold of 't.wrong' gives a value of type i32"):
        apply_patterns(function("%0 = t.wrong %x\nreturn %x : i32"), [])


def test_constants_are_merged_at_the_top(function, lines):
    module = function("""%c = t.cell
        t.group { %a = t.number 7  t.set %c, %a }
        %b = t.number 7
        %0 = t.add %b, %x
        return %0 : i32""")
    before = str(module)
    assert not apply_patterns(module, [], fold=False) and str(module) == before
    apply_patterns(module, [])
    assert lines(module) == [
        "%0 = t.number 7", "%1 = t.cell", "t.group {", "t.set %1, %0", "}",
        "%2 = t.add %arg0, %0", "return %2 : i32",
    ]  # fmt: skip


def test_unreachable_blocks_and_values_that_only_circle_go(function, lines):
    module = function("""cf.br ^loop(%x, %y : i32, i32)
        ^loop(%dead: i32, %live: i32):
          %next = t.neg %dead
          %flag = "my.flag"() : () -> i32
          cf.switch %flag : i32, [default: ^out, 1: ^loop(%next, %flag : i32, i32)]
        ^out: return %live : i32
        ^lost: cf.br ^out""")
    apply_patterns(module, [])
    assert lines(module) == [
        "cf.br ^bb1(%arg1 : i32)", "^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1",
        '%1 = "my.flag"() : () -> i32', "cf.switch %1 : i32, [", "default: ^bb2,",
        "1: ^bb1(%1 : i32)", "]", "^bb2:  // pred: ^bb1", "return %0 : i32",
    ]  # fmt: skip


def test_nothing_outside_the_root_is_rewritten(t, function, lines):
    module = function("%a = t.neg %x\nt.group { %b = t.abs %a }\nreturn %x : i32")
    apply_patterns(next(module.walk(t.GroupOp)), [])
    assert lines(module)[0] == "%0 = t.neg %arg0" and not list(module.walk(t.AbsOp))
