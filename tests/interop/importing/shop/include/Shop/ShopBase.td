#ifndef SHOP_BASE
#define SHOP_BASE

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::acme::shop";
  let summary = "crates and their prices";
}

class Shop_Op<string name, list<Trait> traits = []> : Op<Shop_Dialect, name, traits>;

// This names the type by its class, and ShopTypes.td is never included.
def Shop_AnyCrate : Type<CPred<"::llvm::isa<::acme::shop::CrateType>($_self)">, "a crate",
                         "::acme::shop::CrateType">;

def Shop_Grade : I32EnumAttr<"Grade", "how good it is", [
    I32EnumAttrCase<"Plain", 0, "plain">, I32EnumAttrCase<"Best", 5, "top-shelf">,
    I32EnumAttrCase<"Usual", 0, "usual">]> {
  let cppNamespace = "::acme::shop";
}

def Shop_Care : I32BitEnumAttr<"Care", "how to handle it", [
    I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"cold", 0>,
    I32BitEnumAttrCaseBit<"dry", 1>]> {
  let cppNamespace = "::acme::shop";
  let genSpecializedAttr = 0;
  let separator = ", ";
}

def Shop_CareAttr : EnumAttr<Shop_Dialect, Shop_Care, "care"> {
  let assemblyFormat = "`<` $value `>`";
}

#endif
