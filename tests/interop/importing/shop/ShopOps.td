include "Shop/ShopBase.td"
include "Shop/Bank.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Weight : AnyTypeOf<[F32, I32], "a weight">;
def Shop_Fresh : Type<And<[AnyInteger.predicate, CPred<"::acme::isFresh($_self)">]>, "fresh">;

def Shop_WeighOp : Shop_Op<"weigh", [Pure, SameOperandsAndResultType]> {
  let summary = "add two weights, \"café\" style";
  let description = [{
    The first line.

      An indented one.
  }];
  let arguments = (ins Shop_Weight:$lhs, Shop_Weight:$rhs,
    DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
  let results = (outs Shop_Weight);
  let assemblyFormat = "$lhs `,` $rhs (`fast` `` $fastmath^)? attr-dict `:` type($lhs)";
}

def Shop_OpenOp : Shop_Op<"open", [TypesMatchWith<"the result is the content", "crate", "item",
    "::llvm::cast<CrateType>($_self).getContent()">]> {
  let arguments = (ins Arg<Shop_AnyCrate, "what to open", [MemRead]>:$crate,
    DefaultValuedAttr<Shop_Grade, "Grade::Usual">:$grade, OptionalAttr<Shop_CareAttr>:$care);
  let results = (outs AnyType:$item);
  let assemblyFormat = "$crate (`as` $grade^)? (`with` $care^)? attr-dict `:` type($crate)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Shop_PayOp : Shop_Op<"2x.pay"> {
  let arguments = (ins Variadic<Bank_Coin>:$coins, Shop_Fresh:$goods, UnitProp:$cash,
    DefaultValuedProp<I64Prop, "3">:$days);
  let assemblyFormat = "$goods `for` `[` $coins `]` prop-dict attr-dict `:` type($goods)";
}

def Shop_PickOp : Shop_Op<"pick"> {
  let arguments = (ins Variadic<Index>:$at, DenseI64ArrayAttr:$static_at);
  let assemblyFormat = "custom<DynamicIndexList>($at, $static_at) attr-dict";
}

def Shop_TagOp : Shop_Op<"tag"> {
  let arguments = (ins Optional<AnyType>:$item, I32Attr:$price);
  let assemblyFormat = "custom<Price>($price, $item, type($item)) attr-dict";
}

def Shop_AisleOp : Shop_Op<"aisle", [SingleBlockImplicitTerminator<"LeaveOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Shop_LeaveOp : Shop_Op<"leave", [Terminator, HasParent<"AisleOp">, NativeOpTrait<"Polite">]> {
  let assemblyFormat = "attr-dict";
}

def Shop_GuessOp : Shop_Op<"guess"> {
  let results = (outs AnyType:$answer);
  let assemblyFormat = "attr-dict";
}

def Shop_ListOp : Shop_Op<"list", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$items, Variadic<I32>:$extras);
  let assemblyFormat = "$items $extras attr-dict";
}

def Shop_Handling : I32BitEnum<"Handling", "how to move it", [
    I32BitEnumCaseNone<"any">, I32BitEnumCaseBit<"slow", 0>, I32BitEnumCaseBit<"level", 1>]> {
  let cppNamespace = "::acme::shop";
  let separator = ", ";
  let printBitEnumQuoted = 0;
}

def Shop_ShipOp : Shop_Op<"ship"> {
  let arguments = (ins NamedEnumProp<Shop_Handling, "move">:$how);
  let assemblyFormat = "$how attr-dict";
}

def Shop_Ticket : DialectType<Shop_Dialect, CPred<"isa<::acme::shop::TicketType>($_self)">>,
    BuildableType<"::acme::shop::TicketType::get($_builder.getContext())">;

def Shop_QueueOp : Shop_Op<"queue"> {
  let results = (outs Shop_Ticket:$ticket);
  let assemblyFormat = "attr-dict";
}
