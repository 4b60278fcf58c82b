#A = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton(soa)), posWidth = 32, crdWidth=8, explicitVal = 1.0 : f32, implicitVal = 0.0 : f32}>
#B = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 3 : compressed, i mod 2 : dense, j mod 3 : dense)}>
#C = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, ?)>, j : #sparse_tensor<slice(1, 4, 2)>) -> (j : batch, i : loose_compressed)}>
#D = #sparse_tensor.encoding<{map = {ib, jb, ii, jj} (i = ib * 2 + ii, j = jb * 3 + jj) -> (ib = i floordiv 2 : dense, jb = j floordiv 3 : compressed, ii = i mod 2 : dense, jj = j mod 3 : dense)}>
#E = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]), crdWidth = 8}>
#F = #sparse_tensor.encoding<{map = [c](i, j) -> (c * 3 * i : dense, i : dense, j : compressed)}>
#G = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
func.func private @t(tensor<4x6xf32, #A>, tensor<4x6xf32, #B>, tensor<4x4xf32, #C>, tensor<4x6xf32, #D>, tensor<4x8xf32, #E>, tensor<?x?xf32, #F>, !sparse_tensor.storage_specifier<#C>, !sparse_tensor.storage_specifier<#B>, !sparse_tensor.storage_specifier<#A>)
func.func @f(%t: tensor<4x8xf32, #G>, %i: index, %it: !sparse_tensor.iterator<#G, lvls = 0>) {
 %s = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #G> -> !sparse_tensor.iter_space<#G, lvls = 0 to 2>
 %l = sparse_tensor.extract_iteration_space %t at %it lvls = 1 : tensor<4x8xf32, #G>, !sparse_tensor.iterator<#G, lvls = 0> -> !sparse_tensor.iter_space<#G, lvls = 1>
 %r = sparse_tensor.iterate %x in %s at (_, %c) iter_args(%o = %i) : !sparse_tensor.iter_space<#G, lvls = 0 to 2> -> index { sparse_tensor.yield %o : index }
 sparse_tensor.iterate %x in %s : !sparse_tensor.iter_space<#G, lvls = 0 to 2> { }
 %q:2 = sparse_tensor.iterate %x in %s at (%c, _) iter_args(%o = %i, %p = %i) : !sparse_tensor.iter_space<#G, lvls = 0 to 2> -> (index, index) { sparse_tensor.yield %o, %p : index, index }
 %z = sparse_tensor.coiterate (%l, %l) at (%c) iter_args(%o = %i) : (!sparse_tensor.iter_space<#G, lvls = 1>, !sparse_tensor.iter_space<#G, lvls = 1>) -> index
  case %a, _ { sparse_tensor.yield %o : index }
  case %a, %b { sparse_tensor.yield %c : index }
 sparse_tensor.coiterate (%l, %l) : (!sparse_tensor.iter_space<#G, lvls = 1>, !sparse_tensor.iter_space<#G, lvls = 1>)
  case _, %a { }
 return
}
