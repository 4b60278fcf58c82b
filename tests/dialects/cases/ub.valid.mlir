module {
  func.func @poison() -> (i32, vector<4xf32>) {
    %0 = ub.poison : i32
    %1 = ub.poison {note} : vector<4xf32>
    return %0, %1 : i32, vector<4xf32>
  }
}

// -----
module {
  func.func @never() attributes {a = #ub.poison} {
    ub.unreachable
  }
}

