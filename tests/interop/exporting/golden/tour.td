// Exported by irdef from tour.irdef.

#ifndef IRDEF_tour_TD
#define IRDEF_tour_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "acc_tensor.td"

def Tour_Dialect : Dialect {
  let name = "tour";
  let cppNamespace = "::mlir::tour";
  let summary = "One use of each construct of the core language.";
  let dependentDialects = ["::mlir::acc_tensor::AccTensorDialect"];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Tour_Compare : IntEnumAttr<I64, "Compare", "Compare", [
    IntEnumAttrCaseBase<I64, "eq", "eq", 0>,
    IntEnumAttrCaseBase<I64, "ne", "ne", 1>,
    IntEnumAttrCaseBase<I64, "lt", "lt", 2>,
    IntEnumAttrCaseBase<I64, "le", "<=", 3>
  ]> {
  let description = [{
    Held as an integer attribute of the given type. A case is numbered from the one before it.
  }];
  let cppNamespace = "::mlir::tour";
}

def Tour_Access : BitEnumAttr<I32, "Access", "Access", [
    BitEnumAttrCaseBase<I32, "none", 0, "none">,
    BitEnumAttrCaseBit<I32, "read", 0, "read">,
    BitEnumAttrCaseBit<I32, "write", 1, "write">,
    BitEnumAttrCaseGroup<I32, "all", [BitEnumAttrCaseBit<I32, "read", 0, "read">, BitEnumAttrCaseBit<I32, "write", 1, "write">], "all">
  ]> {
  let cppNamespace = "::mlir::tour";
  let separator = "|";
  let printBitEnumPrimaryGroups = 1;
}

def Tour_IntParameter : AttrOrTypeParameter<"int64_t", "int"> {
  let defaultValue = [{0}];
}

def Tour_PtrType : TypeDef<Tour_Dialect, "Ptr"> {
  let summary = "Python: `PtrType`. IR: `!tour.ptr<f32>` or `!tour.ptr<f32, 3>`.";
  let mnemonic = "ptr";
  let parameters = (ins "::mlir::Type":$pointee, Tour_IntParameter:$space);
  let assemblyFormat = "`<` $pointee (`,` $space^)? `>`";
}

def Tour_ListIntParameter : AttrOrTypeParameter<"::llvm::ArrayRef<int64_t>", "List<int>"> {
  let cppStorageType = [{::llvm::SmallVector<int64_t>}];
  let allocator = [{$_dst = $_allocator.copyInto($_self);}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<int64_t>> { ::llvm::SmallVector<int64_t> all; if ($_parser.parseCommaSeparatedList(::mlir::AsmParser::Delimiter::Square, [&]() -> ::mlir::ParseResult { auto one = ::mlir::FieldParser<int64_t>::parse($_parser); if (::mlir::failed(one)) return ::mlir::failure(); all.push_back(*one); return ::mlir::success(); })) return ::mlir::failure(); return all; }()}];
  let printer = [{$_printer << '['; ::llvm::interleaveComma($_self, $_printer, [&](auto one) { $_printer << one; }); $_printer << ']'}];
}

def Tour_IntParameter2 : AttrOrTypeParameter<"int64_t", "int"> {
  let defaultValue = [{1}];
}

def Tour_StringParameter : AttrOrTypeParameter<"::mlir::StringAttr", "string"> {
  let parser = [{[&]() -> ::mlir::FailureOr<::mlir::StringAttr> { std::string text; if ($_parser.parseString(&text)) return ::mlir::failure(); return ::mlir::StringAttr::get($_parser.getContext(), text); }()}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{::mlir::StringAttr()}];
}

def Tour_LayoutAttr : AttrDef<Tour_Dialect, "Layout"> {
  let summary = "Python: `LayoutAttr`. IR: `#tour.layout<order = [1, 0], align = 16>`.";
  let mnemonic = "layout";
  let parameters = (ins
    Tour_ListIntParameter:$order,
    Tour_IntParameter2:$align,
    Tour_StringParameter:$label
  );
  let constBuilderCall = "$0";
  let assemblyFormat = "`<` struct($order, $align, $label) `>`";
  let genVerifyDecl = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError, ::llvm::ArrayRef<int64_t> order, int64_t align, ::mlir::StringAttr label) {
      if (!(align > 0))
        return emitError() << "alignment must be positive";
      return ::mlir::success();
    }
  }];
}

def Tour_AddIOp : Op<Tour_Dialect, "addi", [Commutative, Pure, SameOperandsAndResultType]> {
  let summary = "`as` overrides the Python name, which would be `AddiOp`.";
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Tour_CmpOp : Op<Tour_Dialect, "cmp", [
    Pure,
    AllTypesMatch<["rhs", "lhs"]>,
    TypesMatchWith<"result.type == with_element(lhs.type, i1)", "lhs", "result", [{(::llvm::isa<::mlir::ShapedType>($_self) ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).cloneWith(std::nullopt, ::mlir::IntegerType::get($_ctxt, 1))) : ::mlir::Type(::mlir::IntegerType::get($_ctxt, 1)))}]>
  ]> {
  let summary = "One equation is the verifier's check, the parser's inference and the constructor's.";
  let arguments = (ins
    Tour_Compare:$predicate,
    AnyTypeOf<[AnySignlessInteger, AnyFloat, VectorOfAnyRankOf<[AnySignlessInteger, AnyFloat]>, TensorOf<[AnySignlessInteger, AnyFloat]>]>:$lhs,
    AnyTypeOf<[AnySignlessInteger, AnyFloat, VectorOfAnyRankOf<[AnySignlessInteger, AnyFloat]>, TensorOf<[AnySignlessInteger, AnyFloat]>]>:$rhs
  );
  let results = (outs AnyTypeOf<[I1, VectorOfAnyRankOf<[I1]>, TensorOf<[I1]>]>:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Tour_LoadOp : Op<Tour_Dialect, "load", [
    TypesMatchWith<"value.type == address.type.pointee", "address", "value", [{::llvm::cast<::mlir::tour::PtrType>($_self).getPointee()}]>
  ]> {
  let arguments = (ins
    Tour_PtrType:$address,
    UnitAttr:$volatile_,
    OptionalAttr<I64Attr>:$align,
    DefaultValuedAttr<Tour_Access, "::mlir::tour::Access::read">:$access,
    OptionalAttr<Tour_LayoutAttr>:$layout
  );
  let results = (outs AnyType:$value);
  let assemblyFormat = "(`volatile` $volatile_^)? $address oilist(`align` $align | `access` $access | `layout` `(` qualified($layout) `)`) attr-dict `:` qualified(type($address))";
}

def Tour_MatmulOp : Op<Tour_Dialect, "matmul", [
    Pure,
    SameOperandsAndResultElementType,
    PredOpTrait<"ranks must agree", CPred<[{((::llvm::isa<::mlir::ShapedType>(getLhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).hasRank()) && (::llvm::isa<::mlir::ShapedType>(getRhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).hasRank()) && (::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getRank() == ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getRank()))}]>>,
    PredOpTrait<"operands must be matrices", CPred<[{((::llvm::isa<::mlir::ShapedType>(getLhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).hasRank()) && (::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getRank() == 2))}]>>,
    PredOpTrait<"inner dimensions must agree", CPred<[{((::llvm::isa<::mlir::ShapedType>(getLhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).hasRank()) && (1 < int64_t(::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape().size())) && (::llvm::isa<::mlir::ShapedType>(getRhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).hasRank()) && (0 < int64_t(::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape().size())) && ((::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape()[1] == ::mlir::ShapedType::kDynamic) || (::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape()[0] == ::mlir::ShapedType::kDynamic) || (::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape()[1] == ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape()[0])))}]>>,
    PredOpTrait<"result.type == tensor([dim(lhs.type, 0), dim(rhs.type, 1)], element(lhs.type))", CPred<[{((::llvm::isa<::mlir::ShapedType>(getLhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).hasRank()) && (0 < int64_t(::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape().size())) && (::llvm::isa<::mlir::ShapedType>(getRhs().getType()) && ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).hasRank()) && (1 < int64_t(::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape().size())) && (::llvm::all_of(::llvm::to_vector_of<int64_t>(::llvm::SmallVector<int64_t>{::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape()[0], ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape()[1]}), [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); }) && ::mlir::TensorType::isValidElementType((::llvm::isa<::mlir::ShapedType>(getLhs().getType()) ? ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getElementType() : ::mlir::Type(getLhs().getType())))) && (getResult().getType() == ::mlir::RankedTensorType::get(::llvm::to_vector_of<int64_t>(::llvm::SmallVector<int64_t>{::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getShape()[0], ::llvm::cast<::mlir::ShapedType>(getRhs().getType()).getShape()[1]}), (::llvm::isa<::mlir::ShapedType>(getLhs().getType()) ? ::llvm::cast<::mlir::ShapedType>(getLhs().getType()).getElementType() : ::mlir::Type(getLhs().getType())))))}]>>,
    InferTypeOpAdaptor
  ]> {
  let summary = "A result type computed from several operands.";
  let arguments = (ins
    RankedTensorOf<[AnySignlessInteger, AnyFloat]>:$lhs,
    RankedTensorOf<[AnySignlessInteger, AnyFloat]>:$rhs
  );
  let results = (outs RankedTensorOf<[AnySignlessInteger, AnyFloat]>:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (!(::llvm::isa<::mlir::RankedTensorType>(adaptor.getLhs().getType()) && ::llvm::isa<::mlir::RankedTensorType>(adaptor.getRhs().getType()) && (::llvm::isa<::mlir::ShapedType>(adaptor.getLhs().getType()) && ::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).hasRank()) && (0 < int64_t(::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).getShape().size())) && (::llvm::isa<::mlir::ShapedType>(adaptor.getRhs().getType()) && ::llvm::cast<::mlir::ShapedType>(adaptor.getRhs().getType()).hasRank()) && (1 < int64_t(::llvm::cast<::mlir::ShapedType>(adaptor.getRhs().getType()).getShape().size())) && (::llvm::all_of(::llvm::to_vector_of<int64_t>(::llvm::SmallVector<int64_t>{::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).getShape()[0], ::llvm::cast<::mlir::ShapedType>(adaptor.getRhs().getType()).getShape()[1]}), [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); }) && ::mlir::TensorType::isValidElementType((::llvm::isa<::mlir::ShapedType>(adaptor.getLhs().getType()) ? ::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).getElementType() : ::mlir::Type(adaptor.getLhs().getType()))))))
        return ::mlir::emitOptionalError(location, "cannot infer the type of result");
      types.push_back(::mlir::RankedTensorType::get(::llvm::to_vector_of<int64_t>(::llvm::SmallVector<int64_t>{::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).getShape()[0], ::llvm::cast<::mlir::ShapedType>(adaptor.getRhs().getType()).getShape()[1]}), (::llvm::isa<::mlir::ShapedType>(adaptor.getLhs().getType()) ? ::llvm::cast<::mlir::ShapedType>(adaptor.getLhs().getType()).getElementType() : ::mlir::Type(adaptor.getLhs().getType()))));
      return ::mlir::success();
    }
  }];
}

def Tour_ScatterOp : Op<Tour_Dialect, "scatter", [
    AttrSizedOperandSegments,
    PredOpTrait<"each window needs one offset", CPred<[{(int64_t(std::size(getOffsets())) == int64_t(std::size(getWindows())))}]>>,
    PredOpTrait<"all(w.type.step is AnyInteger for w in windows)", CPred<[{::llvm::all_of(getWindows(), [&](auto each0) { return ::llvm::isa<::mlir::IntegerType>(::llvm::cast<::mlir::acc_tensor::TensorType>(::mlir::Value(each0).getType()).getStep()); })}]>>
  ]> {
  let summary = "With two groups of variable length, `operandSegmentSizes` is kept without being asked for.";
  let arguments = (ins
    Variadic<AccTensor_TensorType>:$windows,
    Variadic<Index>:$offsets,
    Optional<I1>:$mask
  );
  let assemblyFormat = "`(` $windows `)` `[` $offsets `]` (`if` $mask^)? attr-dict `:` `(` qualified(type($windows)) `)`";
}

def Tour_RepeatOp : Op<Tour_Dialect, "repeat", [
    RecursiveMemoryEffects,
    SingleBlockImplicitTerminator<"::mlir::tour::YieldOp">,
    RangedTypesMatchWith<"types(results) == types(inits)", "inits", "results", [{$_self}]>,
    PredOpTrait<"types(body.arguments) == types(inits)", CPred<[{::llvm::equal(::mlir::TypeRange(::mlir::ValueRange((&getBody())->getArguments())), ::mlir::TypeRange(::mlir::ValueRange(getInits())))}]>>
  ]> {
  let arguments = (ins Index:$count, Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$count (`(` $inits^ `:` type($inits) `)`)? $body attr-dict";
}

def Tour_YieldOp : Op<Tour_Dialect, "yield", [
    Pure,
    Terminator,
    HasParent<"::mlir::tour::RepeatOp">,
    PredOpTrait<"types(values) == types(parent.results)", CPred<[{(getOperation()->getParentOp() && (getOperation()->getParentOp()->getName().getStringRef() == "tour.repeat") && ::llvm::equal(::mlir::TypeRange(::mlir::ValueRange(getValues())), ::mlir::TypeRange(getOperation()->getParentOp()->getResults())))}]>>
  ]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let builders = [OpBuilder<(ins), [{ /* as an implicit terminator */ }]>];
}

def Tour_JumpOp : Op<Tour_Dialect, "jump", [
    Terminator,
    PredOpTrait<"types(arguments) == types(target.arguments)", CPred<[{::llvm::equal(::mlir::TypeRange(::mlir::ValueRange(getArguments())), ::mlir::TypeRange(::mlir::ValueRange(getTarget()->getArguments())))}]>>
  ]> {
  let arguments = (ins Variadic<AnyType>:$arguments);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict";
}

#endif // IRDEF_tour_TD
