func.func @f(%buffer: vector<4xi32>, %n: i32) {
  %x = rocdl.raw.buffer.load %buffer, %n, %n, %n : f32
  rocdl.raw.buffer.store %x, %buffer, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.fadd %x, %buffer, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.fmax %x, %buffer, %n, %n, %n : f32
  rocdl.raw.buffer.atomic.smax %n, %buffer, %n, %n, %n : i32
  rocdl.raw.buffer.atomic.umin %n, %buffer, %n, %n, %n : i32
  return
}
