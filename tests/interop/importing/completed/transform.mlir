!op = !transform.any_op
!n = !transform.param<i64>
module attributes {transform.with_named_sequence} {
 transform.named_sequence @is(%a: !op {transform.readonly}) -> !op {
  %0 = transform.match.structured %a : (!op) -> !op {
  ^bb0(%s: !op):
   transform.match.structured.dim %s[except(0, -1)] {parallel} : !op
   %d = transform.match.structured.dim %s[1] : (!op) -> !n
   transform.match.structured.input %s[all] : !op
   %r = transform.match.structured.rank %s : (!op) -> !n
   transform.match.structured.yield %s : !op
  }
  transform.yield %0 : !op
 }
 transform.named_sequence @any(%a: !op {transform.readonly}) -> !op {
  transform.yield %a : !op
 }
 transform.named_sequence @do(%a: !op {transform.readonly}) {
  transform.yield
 }
 transform.named_sequence @pair(%a: !op {transform.readonly}) -> (!op, !op) {
  transform.yield %a, %a : !op, !op
 }
 transform.named_sequence @gather(%a: !op {transform.consumed}) {
  %0:3 = transform.foreach_match in %a @any -> @pair : (!op) -> (!op, !op, !op)
  transform.yield
 }
 transform.named_sequence @main(%a: !op {transform.consumed}, %n: !n {transform.readonly}) {
  %unused = transform.structured.match ops{["toy.a"]} in %a : (!op) -> !op
  %parts:2 = transform.split_handle %a : (!op) -> (!op, !op)
  %v = transform.get_result %a[0] : (!op) -> !transform.any_value
  %load = transform.xegpu.insert_prefetch %v nb_prefetch = 1 : (!transform.any_value) -> !op
  %copies:2 = transform.replicate num(%a) %a, %n : !op, !op, !n
  transform.include @do failures(propagate) (%a) : (!op) -> ()
  transform.sequence %a, %n : (!op, !n) failures(suppress) {
  ^bb0(%x: !op, %y: !n):
   %p = get_parent_op %x : (!op) -> !op
   print %p : !op
  }
  transform.foreach %a : !op {
  ^bb0(%x: !op):
   transform.apply_cse to %x : !op
  }
  transform.tune.alternatives<"pick"> selected_region = 1 { transform.yield }, { transform.yield }
  transform.tune.alternatives<"pick"> selected_region = %n : !n { transform.yield }
  %m:3 = transform.structured.multitile_sizes %a {dimension = 0, target_size = 4} : (!op) -> !n
  %c:2 = transform.structured.continuous_tile_sizes %a {dimension = 0, target_size = 4} : (!op) -> !op
  %0 = transform.foreach_match in %a @is -> @do, @any -> @do : (!op) -> !op
  %1 = transform.apply_registered_pass "cse" with options = {z = [%n, 2], "a-b" = true, m = %n} to %0 : (!op, !n, !n) -> !op
  %2:4 = transform.structured.tile_using_for %1 tile_sizes [4, [8], %n] interchange = [1, 0] : (!op, !n) -> (!op, !op, !op, !op)
  %3:2 = transform.structured.tile_using_forall %2#0 num_threads *(%n) : (!op, !n) -> (!op, !op)
  %4:2 = transform.structured.tile_using_forall %3#0 tile_sizes [2, %n] : (!op, !n) -> (!op, !op)
  %5 = transform.structured.split %4#0 after 4 {dimension = 1} : !op
  %6 = transform.structured.split %5 after %n {dimension = 0, multiway} : !op, !n
  %7:3 = transform.structured.pad %6 pad_to_multiple_of [2] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
  %8:2 = transform.structured.fuse %7#0 tile_sizes [2] : (!op) -> (!op, !op)
  %9 = transform.structured.generalize %8#0 : (!op) -> !op
  transform.structured.vectorize %9 vector_sizes [[4], %n] : !op, !n
  transform.structured.vectorize %8#1 : !op
  transform.yield
 }
}
transform.sequence failures(propagate) {
^bb0(%x: !op):
 %p = get_parent_op %x : (!op) -> !op
}
transform.sequence failures(propagate) {
^bb0(%x: !op):
 %n = transform.param.constant 4 -> !n
 transform.smt.constrain_params(%n) : (!n) -> () {
 ^bb0(%v: !smt.int):
 }
}
