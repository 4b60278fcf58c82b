func.func @constants_gather(%x: index) -> (index, index, index) {
  %c2 = index.constant 2
  %c5 = index.constant 5
  %big = index.constant 2147483648
  %a = index.add %c2, %x
  %0 = index.sub %a, %c5
  %b = index.mul %x, %c2
  %1 = index.mul %b, %c5
  %c = index.maxs %x, %big
  %stays = index.maxs %c, %c5
  return %0, %1, %stays : index, index, index
}
func.func @comparisons(%x: index, %y: index) -> (i1, i1) {
  %c0 = index.constant 0
  %d = index.sub %x, %y
  %0 = index.cmp eq(%c0, %d)
  %stays = index.cmp slt(%d, %c0)
  return %0, %stays : i1, i1
}
func.func @round_trips(%x: index) -> (index, index) {
  %a = index.castu %x : index to i64
  %0 = index.castu %a : i64 to index
  %b = index.casts %x : index to i32
  %stays = index.casts %b : i32 to index
  return %0, %stays : index, index
}
