include "Shop/ShopBase.td"

def Shop_Crate : TypeDef<Shop_Dialect, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
}

def Shop_Label : AttrDef<Shop_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, ArrayRefParameter<"int64_t">:$codes);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}
