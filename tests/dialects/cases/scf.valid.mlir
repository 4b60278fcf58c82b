// Regions that run once
module {
  func.func @f(%arg0: i1, %arg1: f32) {
    scf.execute_region no_inline {
      scf.yield
    } {note}
    %0 = scf.execute_region -> f32 {
      "x.br"()[^bb1, ^bb2] : () -> ()
    ^bb1:  // pred: ^bb0
      scf.yield %arg1 : f32
    ^bb2:  // pred: ^bb0
      "x.trap"() : () -> ()
    }
    %1:2 = scf.execute_region -> (f32, i1) {
      scf.yield {note} %arg1, %arg0 : f32, i1
    }
    %2 = scf.execute_region -> (() -> i1) {
      %3 = "x.f"() : () -> (() -> i1)
      scf.yield %3 : () -> i1
    }
    return
  }
}
// -----
// Branches
module {
  func.func @f(%arg0: i1, %arg1: f32) {
    scf.if %arg0 {
    }
    scf.if %arg0 {
      "x.a"() : () -> ()
    } else {
    } {note}
    %0 = scf.if %arg0 -> (f32) {
      scf.yield %arg1 : f32
    } else {
      scf.yield %arg1 : f32
    }
    %1:2 = scf.if %arg0 -> (f32, i1) {
      scf.yield %arg1, %arg0 : f32, i1
    } else {
      scf.yield %0, %arg0 : f32, i1
    }
    return
  }
}
// -----
// Switches
module {
  func.func @f(%arg0: index, %arg1: i1, %arg2: f32) {
    scf.index_switch %arg0 
    default {
    }
    scf.index_switch %arg0 {note} 
    case 1 {
      scf.yield
    }
    case -3 {
      scf.yield
    }
    default {
    }
    %0:2 = scf.index_switch %arg0 -> f32, i1 
    case 0 {
      scf.yield %arg2, %arg1 : f32, i1
    }
    default {
      scf.yield %arg2, %arg1 : f32, i1
    }
    return
  }
}
// -----
// Counted loops
module {
  func.func @f(%arg0: index, %arg1: i1, %arg2: f32, %arg3: i32) {
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
      scf.for %arg5 = %arg4 to %arg0 step %arg0 {
      }
    }
    scf.for unsigned %arg4 = %arg3 to %arg3 step %arg3  : i32 {
    } {note}
    %0 = scf.for %arg4 = %arg3 to %arg3 step %arg3 iter_args(%arg5 = %arg2) -> (f32)  : i32 {
      scf.yield %arg5 : f32
    }
    %1:2 = scf.for %arg4 = %arg0 to %arg0 step %arg0 iter_args(%arg5 = %arg2, %arg6 = %arg1) -> (f32, i1) {
      scf.yield %arg5, %arg6 : f32, i1
    }
    return
  }
}
// -----
// Loops with a condition
module {
  func.func @f(%arg0: i1, %arg1: f32, %arg2: i32) {
    scf.while : () -> () {
      scf.condition(%arg0) {note}
    } do {
      scf.yield
    } attributes {note}
    %0 = scf.while (%arg3 = %arg1, %arg4 = %arg0) : (f32, i1) -> i32 {
      scf.condition(%arg4) %arg2 : i32
    } do {
    ^bb0(%arg3: i32):
      scf.yield %arg1, %arg0 : f32, i1
    }
    return
  }
}
// -----
// Parallel loops
module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: i32) {
    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
      scf.reduce 
    } {note}
    %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        scf.reduce.return %arg4 : f32
      }
    }
    %1:2 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1, %arg2) -> (f32, i32) {
      scf.reduce(%arg1, %arg2 : f32, i32) {
      ^bb0(%arg4: f32, %arg5: f32):
        scf.reduce.return %arg4 {note} : f32
      }, {
      ^bb0(%arg4: i32, %arg5: i32):
        scf.reduce.return %arg5 : i32
      } {note}
    }
    return
  }
}
// -----
// Grids of threads
module {
  func.func @f(%arg0: index, %arg1: tensor<4xf32>) {
    scf.forall () in () {
    }
    scf.forall (%arg2, %arg3) in (%arg0, 4) {
      "x.a"(%arg2, %arg3) : (index, index) -> ()
    } {note}
    scf.forall (%arg2) = (-1) to (%arg0) step (1) {
    } {mapping = []}
    scf.forall (%arg2) in (2) {
    } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>]}
    %0:2 = scf.forall (%arg2, %arg3) = (1, %arg0) to (%arg0, 4) step (2, %arg0) shared_outs(%arg4 = %arg1, %arg5 = %arg1) -> (tensor<4xf32>, tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}
