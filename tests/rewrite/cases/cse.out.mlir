module {
  func.func @blocks(%arg0: i32, %arg1: i32, %arg2: i1) -> i32 {
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.addi %arg0, %arg1 overflow<nsw> : i32
    %2 = arith.addi %arg0, %arg1 {my.tag} : i32
    %3 = arith.subi %arg1, %arg0 : i32
    "my.use"(%0, %0, %1, %2) : (i32, i32, i32, i32) -> ()
    cf.cond_br %arg2, ^bb2, ^bb3
  ^bb1(%4: i32):  // 2 preds: ^bb3, ^bb4
    %5 = arith.muli %arg0, %arg1 : i32
    %6 = arith.subi %5, %0 : i32
    return %6 : i32
  ^bb2:  // pred: ^bb0
    %7 = arith.muli %arg0, %arg1 : i32
    cf.br ^bb4
  ^bb3:  // pred: ^bb0
    %8 = arith.muli %arg0, %arg1 : i32
    cf.br ^bb1(%8 : i32)
  ^bb4:  // pred: ^bb2
    "my.use"(%7) : (i32) -> ()
    cf.br ^bb1(%7 : i32)
  ^bb5:  // no predecessors
    %9 = arith.addi %arg0, %arg1 : i32
    return %9 : i32
  }
}

// -----
module {
  func.func @memory(%arg0: memref<f32>, %arg1: i1) {
    %alloc = memref.alloc() : memref<f32>
    %alloc_0 = memref.alloc() : memref<f32>
    %0 = memref.load %arg0[] : memref<f32>
    scf.if %arg1 {
      %5 = memref.load %arg0[] : memref<f32>
      memref.store %5, %alloc[] : memref<f32>
    }
    %1 = memref.load %arg0[] : memref<f32>
    memref.dealloc %alloc_0 : memref<f32>
    "my.use"(%0, %0, %1, %1) : (f32, f32, f32, f32) -> ()
    %2 = memref.load %arg0[] : memref<f32>
    %3 = scf.execute_region -> f32 {
      %5 = memref.load %arg0[] : memref<f32>
      scf.yield %5 : f32
    }
    %4 = scf.execute_region -> f32 {
      %5 = memref.load %arg0[] : memref<f32>
      scf.yield %5 : f32
    }
    "my.use"(%2, %3, %4) : (f32, f32, f32) -> ()
    return
  }
}

// -----
module {
  func.func @regions(%arg0: i32, %arg1: i32, %arg2: i1) {
    %0 = scf.if %arg2 -> (i32) {
      %4 = arith.addi %arg0, %arg1 : i32
      scf.yield %4 : i32
    } else {
      scf.yield %arg0 : i32
    }
    %1 = scf.if %arg2 -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %arg0 : i32
    }
    %2 = scf.if %arg2 -> (i32) {
      %4 = arith.addi %arg1, %arg0 : i32
      scf.yield %4 : i32
    } else {
      scf.yield %arg0 : i32
    }
    %3 = arith.addi %arg0, %arg1 : i32
    "my.box"(%0, %1, %2, %1, %3) ({
      %4 = arith.addi %arg0, %arg1 : i32
      "my.use"(%4, %4) : (i32, i32) -> ()
    }) : (i32, i32, i32, i32, i32) -> ()
    return
  }
}

// -----
module {
  "my.use"(%c1_i32) : (i32) -> ()
  %0 = arith.muli %c1_i32_0, %c1_i32_0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_0 = arith.constant 1 : i32
  "my.use"(%c1_i32, %0, %c1_i32) : (i32, i32, i32) -> ()
}

// -----
module {
  %0 = arith.addi %1, %c0_i32 : i32
  %1 = arith.addi %1, %c0_i32 : i32
  %c0_i32 = arith.constant 0 : i32
  "my.use"(%0, %0) : (i32, i32) -> ()
}

