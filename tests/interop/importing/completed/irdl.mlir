irdl.dialect @d { irdl.type @t  irdl.type @u { %0 = irdl.any  irdl.parameters(a: %0, b: %0) }
 irdl.operation @o { %0 = irdl.any  irdl.operands(a: optional %0, b: single %0) irdl.results() irdl.attributes {"a" = %0} %r = irdl.region() irdl.regions(x: %r) } }
