pdl.pattern @swap : benefit(2) {
 %types = types
 %fixed = types : [i8, f32]
 %all = operands : %fixed
 %more = operands
 %label = attribute = "x"
 %root = operation "toy.old"(%all, %more : !pdl.range<value>, !pdl.range<value>) {"label" = %label} -> (%types : !pdl.range<type>)
 rewrite %root {
  %joined = range %all, %more : !pdl.range<value>, !pdl.range<value>
  %none = range : !pdl.range<type>
  %new = operation "toy.new"(%joined : !pdl.range<value>) -> (%none : !pdl.range<type>)
  %each = results of %new
  %first = results 0 of %new -> !pdl.value
  replace %root with (%each, %first : !pdl.range<value>, !pdl.value)
 }
}
