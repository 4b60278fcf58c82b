module {
  func.func @constants_gather(%arg0: index) -> (index, index, index) {
    %idx10 = index.constant 10
    %idx5 = index.constant 5
    %idx2147483648 = index.constant 2147483648
    %idx-3 = index.constant -3
    %0 = index.add %arg0, %idx-3
    %1 = index.mul %arg0, %idx10
    %2 = index.maxs %idx2147483648, %idx5
    %3 = index.maxs %arg0, %2
    return %0, %1, %3 : index, index, index
  }
  func.func @comparisons(%arg0: index, %arg1: index) -> (i1, i1) {
    %idx0 = index.constant 0
    %0 = index.sub %arg0, %arg1
    %1 = index.cmp eq(%arg0, %arg1)
    %2 = index.cmp slt(%0, %idx0)
    return %1, %2 : i1, i1
  }
  func.func @round_trips(%arg0: index) -> (index, index) {
    %0 = index.casts %arg0 : index to i32
    %1 = index.casts %0 : i32 to index
    return %arg0, %1 : index, index
  }
}

