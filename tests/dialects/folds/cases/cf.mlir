func.func @known(%x: i8, %y: i8) -> i8 {
  %true = arith.constant true
  %c2 = arith.constant 2 : i8
  cf.assert %true, "goes"
  cf.cond_br %true, ^a(%c2 : i8), ^a(%y : i8)
^a(%flag: i8):
  cf.switch %flag : i8, [default: ^b(%y : i8), 1: ^b(%flag : i8), 2: ^b(%x : i8)]
^b(%r: i8):
  return %r : i8
}
func.func @tested_before(%p: i1) {
  %true = arith.constant true
  %not = arith.xori %p, %true : i1
  cf.cond_br %not weights([1, 9]), ^no, ^yes
^yes:
  cf.cond_br %p, ^end, ^no
^no:
  "test.no"() : () -> ()
  return
^end:
  "test.yes"() : () -> ()
  return
}
func.func @forwarding(%p: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %p, ^a(%x : i8), ^b(%y : i8)
^b(%v: i8):
  cf.br ^c(%v : i8)
^a(%u: i8):
  cf.br ^b(%u : i8)
^c(%w: i8):
  return %w : i8
}
func.func @default_cases(%x: i8) -> i8 {
  cf.switch %x : i8, [default: ^a, 1: ^via, 2: ^b, 3: ^a]
^via:
  cf.br ^a
^a:
  cf.switch %x : i8, [default: ^c]
^b:
  "test.two"() : () -> ()
  cf.br ^c
^c:
  return %x : i8
}
func.func @endless() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}
func.func @loop_that_is_never_entered(%x: index) {
  %false = arith.constant false
  cf.cond_br %false, ^head(%x : index), ^end
^latch:
  cf.br ^head(%next : index)
^head(%i: index):
  %next = scf.for %j = %x to %i step %x iter_args(%same = %i) -> index {
    "test.work"() : () -> ()
    scf.yield %j : index
  }
  %again = "test.again"(%next) : (index) -> i1
  cf.cond_br %again, ^latch, ^end
^end:
  return
}
