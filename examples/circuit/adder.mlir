module {
  circuit.module @half_adder(%a: i1, %b: i1) -> ("sum": i1, "carry": i1) {
    %0 = circuit.xor %a, %b : i1
    %1 = circuit.and %a, %b : i1
    circuit.output %0, %1 : i1, i1
  }
  circuit.module @adder(%a: i1, %b: i1, %carry_in: i1 named "carry in") -> ("sum": i1, "carry": i1) {
    %0:2 = circuit.instance @half_adder("a" = %a : i1, "b" = %b : i1) -> (i1, i1)
    %partial = circuit.wire %0#0 : i1
    %1:2 = circuit.instance @half_adder("a" = %partial : i1, "b" = %carry_in : i1) -> (i1, i1)
    %2 = circuit.xor %0#1, %1#1 : i1
    %partial_0 = circuit.wire %2 named "partial" : i1
    circuit.output %1#0, %partial_0 : i1, i1
  }
  circuit.module @nothing() {
  }
}
