func.func @f(%i: index, %tok: !async.token, %v: !async.value<f32>) {
 %a, %b:2 = async.execute [%tok] (%v as %x: !async.value<f32>) -> (!async.value<f32>, !async.value<index>) attributes {a} { async.yield %x, %i : f32, index }
 %c = async.execute { async.yield }
 %d, %e = async.execute -> !async.value<index> { async.yield %i : index }
 async.await %tok : !async.token
 %f = async.await %v : !async.value<f32>
 %g = async.runtime.load %v : !async.value<f32>
 async.runtime.store %g, %v : !async.value<f32>
 return
}
