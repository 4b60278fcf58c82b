include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Bank_Dialect : Dialect {
  let name = "bank";
  let cppNamespace = "::acme::bank";
}

def Bank_Coin : TypeDef<Bank_Dialect, "Coin"> {
  let mnemonic = "coin";
}

def Bank_MintOp : Op<Bank_Dialect, "mint"> {
  let results = (outs Bank_Coin:$coin);
}
