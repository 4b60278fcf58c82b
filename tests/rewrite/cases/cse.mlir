// Dominance, commutativity, attributes, and dead ops whose uses still count.
func.func @blocks(%x: i32, %y: i32, %c: i1) -> i32 {
  %a = arith.addi %x, %y : i32
  %b = arith.addi %y, %x : i32
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %tagged = arith.addi %x, %y {my.tag} : i32
  %feeds = arith.subi %y, %x : i32
  %dead = arith.muli %feeds, %feeds : i32
  "my.use"(%a, %b, %flagged, %tagged) : (i32, i32, i32, i32) -> ()
  cf.cond_br %c, ^left, ^right
^join(%r: i32):
  %j = arith.muli %x, %y : i32
  %k = arith.addi %x, %y : i32
  %l = arith.subi %j, %k : i32
  return %l : i32
^left:
  %m = arith.muli %x, %y : i32
  cf.br ^further
^right:
  %n = arith.muli %x, %y : i32
  cf.br ^join(%n : i32)
^further:
  %o = arith.muli %y, %x : i32
  "my.use"(%m) : (i32) -> ()
  cf.br ^join(%o : i32)
^unreachable:
  %p = arith.addi %x, %y : i32
  return %p : i32
}
// -----
// Memory.
func.func @memory(%m: memref<f32>, %c: i1) {
  %unused = memref.alloc() : memref<f32>
  %p = memref.alloc() : memref<f32>
  %q = memref.alloc() : memref<f32>
  %a = memref.load %m[] : memref<f32>
  %b = memref.load %m[] : memref<f32>
  scf.if %c {
    %inner = memref.load %m[] : memref<f32>
    memref.store %inner, %p[] : memref<f32>
  }
  %d = memref.load %m[] : memref<f32>
  memref.dealloc %q : memref<f32>
  %e = memref.load %m[] : memref<f32>
  "my.use"(%a, %b, %d, %e) : (f32, f32, f32, f32) -> ()
  %f = memref.load %m[] : memref<f32>
  %g = scf.execute_region -> f32 {
    %0 = memref.load %m[] : memref<f32>
    scf.yield %0 : f32
  }
  %h = scf.execute_region -> f32 {
    %0 = memref.load %m[] : memref<f32>
    scf.yield %0 : f32
  }
  "my.use"(%f, %g, %h) : (f32, f32, f32) -> ()
  return
}
// -----
// Ops with regions, and regions that may be isolated.
func.func @regions(%x: i32, %y: i32, %c: i1) {
  %a = scf.if %c -> i32 {
    %0 = arith.addi %x, %y : i32
    scf.yield %0 : i32
  } else {
    scf.yield %x : i32
  }
  %b = scf.if %c -> i32 {
    scf.yield %y : i32
  } else {
    scf.yield %x : i32
  }
  %d = scf.if %c -> i32 {
    %0 = arith.addi %y, %x : i32
    scf.yield %0 : i32
  } else {
    scf.yield %x : i32
  }
  %e = scf.if %c -> i32 {
    scf.yield %y : i32
  } else {
    scf.yield %x : i32
  }
  %f = arith.addi %x, %y : i32
  "my.box"(%a, %b, %d, %e, %f) ({
    %0 = arith.addi %x, %y : i32
    %1 = arith.addi %x, %y : i32
    "my.use"(%0, %1) : (i32, i32) -> ()
  }) : (i32, i32, i32, i32, i32) -> ()
  return
}
// -----
// A graph region.
"my.use"(%b) : (i32) -> ()
%early = arith.muli %d, %d : i32
%a = arith.constant 1 : i32
%b = arith.constant 1 : i32
%d = arith.constant 1 : i32
"my.use"(%a, %early, %d) : (i32, i32, i32) -> ()

// -----
// A circle in a graph: the second sum keeps its own result, since it equals the first.
%0 = arith.addi %1, %zero : i32
%1 = arith.addi %1, %zero : i32
%zero = arith.constant 0 : i32
"my.use"(%0, %1) : (i32, i32) -> ()
