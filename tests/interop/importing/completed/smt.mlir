func.func @f() {
  %x = smt.declare_fun "x" : !smt.bv<8>
  %n = smt.declare_fun : !smt.int
  %all = smt.bv.constant #smt.bv<255> : !smt.bv<8>
  %same = smt.bv.constant #smt.bv<-1> : !smt.bv<8>
  %wide = smt.bv.concat %x, %all : !smt.bv<8>, !smt.bv<8>
  %twice = smt.bv.repeat 2 times %same : !smt.bv<8>
  %zero = smt.int.constant 0
  %eight = smt.int.constant 8 {a.b}
  %minus = smt.int.constant -128
  %huge = smt.int.constant 99999999999999999999999
  %no = smt.constant false
  %equal = smt.eq %wide, %twice : !smt.bv<16>
  %apart = smt.distinct %zero, %eight, %minus, %huge, %n {a.b} : !smt.int
  smt.assert %equal
  smt.assert %apart
  return
}
