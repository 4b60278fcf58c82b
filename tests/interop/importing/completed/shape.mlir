func.func @f(%i: index, %s: !shape.shape, %w: !shape.witness) {
 %6 = shape.const_shape {a} [1, 2] : !shape.shape
 %7 = shape.const_shape [] : tensor<0xindex>
 %8 = shape.const_size 3
 %9 = shape.reduce(%s, %8) : !shape.shape -> !shape.size { ^bb0(%a: index, %b: !shape.size, %c: !shape.size): shape.yield %c : !shape.size } {a}
 %10 = shape.assuming %w -> (index) { shape.assuming_yield %i : index } {a}
 shape.assuming %w { }
 return
}
shape.function_library @lib attributes {a} { func @x(%a: !shape.value_shape) -> !shape.shape { %0 = shape_of %a : !shape.value_shape -> !shape.shape  return %0 : !shape.shape } } mapping { foo.bar = @x }
