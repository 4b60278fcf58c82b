// Exported by irdef from acc_tensor.irdef.

#ifndef IRDEF_acc_tensor_TD
#define IRDEF_acc_tensor_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def AccTensor_Dialect : Dialect {
  let name = "acc_tensor";
  let cppNamespace = "::mlir::acc_tensor";
  let summary = "Tensors that live on an accelerator.";
  let useDefaultTypePrinterParser = 1;
}

def AccTensor_TensorType : TypeDef<AccTensor_Dialect, "Tensor"> {
  let summary = "A strided window onto accelerator memory.";
  let mnemonic = "tensor";
  let parameters = (ins "::mlir::Type":$addr, "::mlir::Type":$bound, "::mlir::Type":$step);
  let assemblyFormat = "`<` $addr `,` $bound `,` $step `>`";
}

def AccTensor_SumOp : Op<AccTensor_Dialect, "sum", [Pure, SameOperandsAndResultType]> {
  let summary = "Add two windows element by element.";
  let arguments = (ins AccTensor_TensorType:$input1, AccTensor_TensorType:$input2);
  let results = (outs AccTensor_TensorType:$res);
  let assemblyFormat = "$input1 `,` $input2 attr-dict `:` type($res)";
}

#endif // IRDEF_acc_tensor_TD
