func.func @f(%a: f32, %c: vector<32xf32>, %h: vector<16xf16>, %d: vector<8xf32>) -> vector<8xf32> {
 %0 = amdgpu.mfma 32x32x1 %a * %a + %c {blocks = 2 : i32} blgp = none : f32, f32, vector<32xf32>
 %1 = amdgpu.wmma 16x16x16 %h * %h + %d : vector<16xf16>, vector<16xf16>, vector<8xf32>
 return %1 : vector<8xf32>
}
