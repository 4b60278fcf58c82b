// examples/acc_tensor/acc_tensor.irdef, for ODS.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def AccTensorDialect : Dialect {
  let name = "acc_tensor";
  let cppNamespace = "::acc_tensor";
  let useDefaultTypePrinterParser = 1;
}

def Window : TypeDef<AccTensorDialect, "Window"> {
  let mnemonic = "tensor";
  let parameters = (ins "::mlir::Type":$addr, "::mlir::Type":$bound, "::mlir::Type":$step);
  let assemblyFormat = "`<` $addr `,` $bound `,` $step `>`";
}

def SumOp : Op<AccTensorDialect, "sum", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Window:$input1, Window:$input2);
  let results = (outs Window:$res);
  let assemblyFormat = "$input1 `,` $input2 attr-dict `:` type($res)";
}
