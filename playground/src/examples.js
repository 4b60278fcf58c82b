// The first one is what the page opens on.

import adder from "../../examples/circuit/adder.mlir";
import circuit from "../../examples/circuit/circuit.irdef";
import casts from "../../examples/mini_tosa/casts.mlir";
import miniTosa from "../../examples/mini_tosa/mini_tosa.irdef";
import ambiguous from "../examples/ambiguous.irdef";
import ambiguousIr from "../examples/ambiguous.mlir";
import dsp from "../examples/dsp.irdef";
import dspIr from "../examples/dsp.mlir";

export const examples = {
  "Folding and shape inference": { spec: dsp, ir: dspIr, flags: ["canonicalize"] },
  "A format that does not read back": { spec: ambiguous, ir: ambiguousIr, flags: [] },
  "A hardware module with named ports": { spec: circuit, ir: adder, flags: [] },
  "Casts and their profiles": { spec: miniTosa, ir: casts, flags: [] },
};
