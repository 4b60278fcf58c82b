!p = !ptr.ptr<#ptr.generic_space>
!m = memref<?xf32, #ptr.generic_space>
func.func @f(%m: !m, %i: index, %is: vector<4xi64>, %mask: vector<4xi1>, %v: vector<4xf32>) -> (f32, f32, !m) {
  %null = ptr.constant #ptr.null : !p
  %p = ptr.to_ptr %m : !m -> !p
  %data = ptr.get_metadata %m : !m
  %q = ptr.ptr_add inbounds %p, %i : !p, index
  %ps = ptr.ptr_add %p, %is : !p, vector<4xi64>
  %back = ptr.from_ptr %q metadata %data : !p -> !m
  %a = ptr.load %p : !p -> f32
  %b = ptr.load %p : !p -> f32
  %c = ptr.load volatile %p alignment = 8 nontemporal : !p -> f32
  %d = ptr.load %p atomic syncscope("agent") acquire alignment = 4 : !p -> f32
  ptr.store %a, %q atomic release alignment = 4 : f32, !p
  %e = ptr.gather %ps, %mask, %v alignment = 4 : vector<4x!p> -> vector<4xf32>
  %f = ptr.masked_load %p, %mask, %v : !p -> vector<4xf32>
  ptr.scatter %v, %ps, %mask : vector<4xf32>, vector<4x!p>
  ptr.masked_store %v, %p, %mask alignment = 16 : vector<4xf32>, !p
  return %a, %b, %back : f32, f32, !m
}
module attributes {dlti.dl_spec = #dlti.dl_spec<!p = #ptr.spec<size = 32, abi = 32, preferred = 64>>} {
}
