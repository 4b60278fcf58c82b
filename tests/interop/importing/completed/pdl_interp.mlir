// Inference needs the dialect of the op to be loaded.
func.func @one() -> i8 {
 %0 = arith.constant 1 : i8
 return %0 : i8
}
pdl_interp.func @walk(%v: !pdl.value, %vs: !pdl.range<value>, %a: !pdl.attribute) {
 %ts = pdl_interp.get_value_type of %vs : !pdl.range<type>
 %t = pdl_interp.get_value_type of %v : !pdl.type
 %made = pdl_interp.create_types [i8]
 %both = pdl_interp.create_range %t, %made : !pdl.type, !pdl.range<type>
 %none = pdl_interp.create_range : !pdl.range<value>
 %x = pdl_interp.extract 1 of %vs : !pdl.value
 %0 = pdl_interp.create_operation "toy.a"(%x, %none : !pdl.value, !pdl.range<value>) {"k" = %a} -> (%both : !pdl.range<type>)
 %1 = pdl_interp.create_operation "arith.addi" -> <inferred>
 %2 = pdl_interp.create_operation "toy.c"
 %users = pdl_interp.get_users of %v : !pdl.value
 pdl_interp.foreach %user : !pdl.operation in %users {
  pdl_interp.erase %user
  pdl_interp.continue
 } -> ^check
^check:
 pdl_interp.check_types %ts are [i8, f32] -> ^switch, ^end
^switch:
 pdl_interp.switch_types %ts to [[i8], []](^end, ^end) -> ^end
^end:
 pdl_interp.finalize
}
