omp.private {type = private} @own : i32
omp.critical.declare @lock hint(uncontended, speculative)
omp.critical.declare @free hint(none)
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield(%a : f32)
}
func.func private @copy(memref<f32>, memref<f32>)
func.func @regions(%p: memref<f32>, %q: memref<f32>, %n: i32, %c: i1) {
  omp.parallel allocate(%n : i32 -> %p : memref<f32>, %n : i32 -> %q : memref<f32>) if(%c) proc_bind(close)
      private(@own %p -> %a, @own %q -> %b : memref<f32>, memref<f32>) private_barrier
      reduction(byref @sum %p -> %x, @sum %q -> %y : memref<f32>, memref<f32>) {
    omp.single copyprivate(%a -> @copy : memref<f32>) private(@own %b -> %d : memref<f32>) {
      omp.terminator
    }
    omp.cancel cancellation_construct_type(parallel)
    omp.terminator
  }
  omp.parallel {
    omp.terminator
  } {note}
  omp.taskgroup task_reduction(@sum %p -> %t : memref<f32>) {
    omp.task depend(taskdependin -> %p : memref<f32>, taskdependout -> %q : memref<f32>)
        in_reduction(byref @sum %t -> %u : memref<f32>) private(@own %q -> %v : memref<f32>) {
      omp.terminator
    }
    omp.terminator
  }
  omp.sections reduction(@sum %p -> %s : memref<f32>) {
    omp.section {
    ^bb0(%z: memref<f32>):
      omp.terminator
    }
    omp.terminator
  }
  omp.atomic.read %p = %q hint(contended) memory_order(acquire) : memref<f32>, memref<f32>, f32
  return
}
func.func @loops(%p: memref<f32>, %n: i32, %i: index) {
  omp.wsloop linear(%p = %n : memref<f32>) order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic, simd)
      reduction(mod: task, @sum %p -> %x : memref<f32>) {
    omp.loop_nest (%a, %b) : index = (%i, %i) to (%i, %i) inclusive step (%i, %i) collapse(2) tiles(4, 8) {
      omp.yield
    }
  } {linear_var_types = [f32]}
  omp.wsloop schedule(static, simd) {
    omp.loop_nest (%a) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.simd aligned(%p : memref<f32> -> 32 : i64) order(concurrent) {
    omp.loop_nest (%a) : i32 = (%n) to (%n) step (%n) collapse(1) {
      omp.yield
    }
  }
  omp.taskloop grainsize(strict, %n : i32) {
    omp.loop_nest (%a) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.taskloop num_tasks(%n : i32) {
    omp.loop_nest (%a) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}
func.func @transforms(%n: i32) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %other = omp.new_cli
  %grid = omp.new_cli
  %tile = omp.new_cli
  %unused = omp.new_cli
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.canonical_loop %k : i32 in range(%n) {
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  omp.canonical_loop(%other) %i : i32 in range(%n) {
    omp.terminator
  }
  omp.tile (%grid, %tile) <- (%other) sizes(%n : i32)
  omp.tile <- (%outer) sizes(%n : i32)
  omp.unroll_heuristic(%inner) -> ()
  return
}
func.func @devices(%p: memref<f32>, %n: i32, %i: index) {
  %a = omp.map.info var_ptr(%p : memref<f32>, f32) map_clauses(from, to, always) capture(ByRef) -> memref<f32>
  %b = omp.map.info var_ptr(%p : memref<f32>, f32) map_clauses(exit_release_or_enter_alloc) capture(This)
      members(%a, %a : [0, 1], [2] : memref<f32>, memref<f32>) -> memref<f32> {name = "b"}
  omp.target_data map_entries(%a : memref<f32>) use_device_addr(%a -> %x : memref<f32>) use_device_ptr(%b -> %y : memref<f32>) {
    omp.terminator
  }
  omp.target has_device_addr(%b -> %w : memref<f32>) map_entries(%a -> %x : memref<f32>)
      private(@own %p -> %y [map_idx=0], @own %p -> %z : memref<f32>, memref<f32>) {
    omp.terminator
  }
  %m = omp.target_allocmem %n : i32, f32(%n : i32), %i, %i {uniq_name = "m"}
  return
}
func.func @names(%n: i32, %c: i1) {
  scf.if %c {
    omp.canonical_loop %i : i32 in range(%n) {
      omp.terminator
    }
  } else {
    omp.parallel {
      omp.canonical_loop %i : i32 in range(%n) {
        omp.terminator
      }
      omp.terminator
    }
  }
  return
}
