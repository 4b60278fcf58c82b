// Exported by irdef from kinds.irdef.

#ifndef IRDEF_kinds_TD
#define IRDEF_kinds_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Kinds_Dialect : Dialect {
  let name = "kinds";
  let cppNamespace = "::mlir::kinds";
  let description = "\n    Text with \"quotes\", a \\backslash, $dollars and }] stays text.\n\n    So does a description with }] and [{ in it, that ends in \\ //\n  ";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// The C++ needs #include "llvm/ADT/DynamicAPInt.h".

def Kinds_Mode : IntEnumAttr<I8, "Mode", "Mode", [
    IntEnumAttrCaseBase<I8, "and_", "and", 0>,
    IntEnumAttrCaseBase<I8, "quoted", "a\\\"b", 1>,
    IntEnumAttrCaseBase<I8, "plus", "+", 7>
  ]> {
  let cppNamespace = "::mlir::kinds";
}

def Kinds_Checks : BitEnumAttr<I32, "Checks", "Checks", [
    BitEnumAttrCaseBase<I32, "none", 0, "none">,
    BitEnumAttrCaseBit<I32, "bounds", 0, "bounds">,
    BitEnumAttrCaseBit<I32, "overflow", 1, "overflow">
  ]> {
  let cppNamespace = "::mlir::kinds";
  let specializedAttrClassName = "ChecksIntegerAttr";
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}

def Kinds_TokenType : TypeDef<Kinds_Dialect, "Token"> {
  let mnemonic = "token";
}

def Kinds_ShapeParameter : AttrOrTypeParameter<"::llvm::ArrayRef<int64_t>", "Shape"> {
  let cppStorageType = [{::llvm::SmallVector<int64_t>}];
  let allocator = [{$_dst = $_allocator.copyInto($_self);}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<int64_t>> { ::llvm::SmallVector<int64_t> all; if ($_parser.parseCommaSeparatedList(::mlir::AsmParser::Delimiter::Square, [&]() -> ::mlir::ParseResult { auto one = [&]() -> ::mlir::FailureOr<int64_t> { if (!$_parser.parseOptionalQuestion()) return ::mlir::ShapedType::kDynamic; return ::mlir::FieldParser<int64_t>::parse($_parser); }(); if (::mlir::failed(one)) return ::mlir::failure(); all.push_back(*one); return ::mlir::success(); })) return ::mlir::failure(); return all; }()}];
  let printer = [{$_printer << '['; ::llvm::interleaveComma($_self, $_printer, [&](auto one) { if (one == ::mlir::ShapedType::kDynamic) $_printer << '?'; else $_printer << one; }); $_printer << ']'}];
}

def Kinds_SInt8Parameter : AttrOrTypeParameter<"int64_t", "SInt<8>"> {
  let defaultValue = [{1}];
}

def Kinds_GridType : TypeDef<Kinds_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins
    Kinds_ShapeParameter:$shape,
    "::mlir::Type":$cell,
    Kinds_SInt8Parameter:$lanes
  );
  let assemblyFormat = "`<` custom<DimensionsAndX>($shape) `` $cell (`,` $lanes^)? `>`";
  let genVerifyDecl = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError, ::llvm::ArrayRef<int64_t> shape, ::mlir::Type cell, int64_t lanes) {
      if (!::llvm::all_of(shape, [&](auto each0) { return ((each0 == ::mlir::ShapedType::kDynamic) || (0 <= each0)); }))
        return emitError() << "shape must be Shape";
      if (!((!(::llvm::isa<::mlir::IntegerType>(cell) && (::llvm::cast<::mlir::IntegerType>(cell).getSignedness() == ::mlir::IntegerType::Signless)) || cell.isIntOrFloat()) && ((::llvm::isa<::mlir::IntegerType>(cell) && (::llvm::cast<::mlir::IntegerType>(cell).getSignedness() == ::mlir::IntegerType::Signless)) && (int64_t(cell.getIntOrFloatBitWidth()) >= 8))))
        return emitError() << "cell must be Wide";
      if (!(((-128) <= lanes) && (lanes < 128)))
        return emitError() << "lanes must be SInt<8>";
      if (!(int64_t(std::size(shape)) <= 3))
        return emitError() << "at most \0423\042 sizes, \044 or \175]";
      return ::mlir::success();
    }
  }];
  let extraClassDeclaration = [{
    static ::mlir::ParseResult parseDimensionsAndX(
        ::mlir::AsmParser &parser, ::llvm::SmallVectorImpl<int64_t> &sizes) {
      return parser.parseDimensionList(sizes, true, true);
    }
    static void printDimensionsAndX(
        ::mlir::AsmPrinter &printer, ::llvm::ArrayRef<int64_t> sizes) {
      printer.printDimensionList(sizes);
      if (!sizes.empty()) printer << 'x';
    }
  }];
}

def Kinds_BoxType : TypeDef<Kinds_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$held);
  let assemblyFormat = "`<` $held `>`";
}

def Kinds_ChecksAttr : EnumAttr<Kinds_Dialect, Kinds_Checks, "checks"> {
  let cppClassName = "ChecksAttr";
  let assemblyFormat = "`<` $value `>`";
}

def Kinds_StringParameter : AttrOrTypeParameter<"::mlir::StringAttr", "string"> {
  let parser = [{[&]() -> ::mlir::FailureOr<::mlir::StringAttr> { std::string text; if ($_parser.parseString(&text)) return ::mlir::failure(); return ::mlir::StringAttr::get($_parser.getContext(), text); }()}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{::mlir::StringAttr::get($_ctxt, "a \042b\042 \044c \175] \1730\175")}];
}

def Kinds_FloatParameter : AttrOrTypeParameter<"::llvm::APFloat", "float"> {
  let comparator = [{$_lhs.bitwiseIsEqual($_rhs)}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::APFloat> { double n; if ($_parser.parseFloat(n)) return ::mlir::failure(); return ::llvm::APFloat(n); }()}];
  let printer = [{$_printer.printFloat($_self)}];
  let defaultValue = [{::llvm::APFloat(double(0.5))}];
}

def Kinds_ModeParameter : AttrOrTypeParameter<"::mlir::kinds::Mode", "Mode"> {
  let parser = [{::mlir::FieldParser<::mlir::kinds::Mode>::parse($_parser)}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{::mlir::kinds::Mode::and_}];
}

def Kinds_IntParameter : AttrOrTypeParameter<"std::optional<int64_t>", "int"> {
  let parser = [{[&]() -> ::mlir::FailureOr<std::optional<int64_t>> { auto one = ::mlir::FieldParser<int64_t>::parse($_parser); if (::mlir::failed(one)) return ::mlir::failure(); return std::optional<int64_t>(*one); }()}];
  let printer = [{$_printer << (*$_self)}];
  let defaultValue = [{std::optional<int64_t>()}];
}

def Kinds_ListStringParameter : AttrOrTypeParameter<"::llvm::ArrayRef<::mlir::StringAttr>", "List<string>"> {
  let cppStorageType = [{::llvm::SmallVector<::mlir::StringAttr>}];
  let allocator = [{$_dst = $_allocator.copyInto($_self);}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<::mlir::StringAttr>> { ::llvm::SmallVector<::mlir::StringAttr> all; if ($_parser.parseCommaSeparatedList(::mlir::AsmParser::Delimiter::Square, [&]() -> ::mlir::ParseResult { auto one = [&]() -> ::mlir::FailureOr<::mlir::StringAttr> { std::string text; if ($_parser.parseString(&text)) return ::mlir::failure(); return ::mlir::StringAttr::get($_parser.getContext(), text); }(); if (::mlir::failed(one)) return ::mlir::failure(); all.push_back(*one); return ::mlir::success(); })) return ::mlir::failure(); return all; }()}];
  let printer = [{$_printer << '['; ::llvm::interleaveComma($_self, $_printer, [&](auto one) { $_printer << one; }); $_printer << ']'}];
  let defaultValue = [{::llvm::map_to_vector(::llvm::SmallVector<::llvm::StringRef>{}, [&](auto one) { return ::mlir::StringAttr::get($_ctxt, one); })}];
  let comparator = [{::llvm::equal($_lhs, $_rhs)}];
}

def Kinds_SizeParameter : AttrOrTypeParameter<"int64_t", "Size"> {
  let parser = [{[&]() -> ::mlir::FailureOr<int64_t> { if (!$_parser.parseOptionalQuestion()) return ::mlir::ShapedType::kDynamic; return ::mlir::FieldParser<int64_t>::parse($_parser); }()}];
  let printer = [{if ($_self == ::mlir::ShapedType::kDynamic) $_printer << '?'; else $_printer << $_self}];
  let defaultValue = [{::mlir::ShapedType::kDynamic}];
}

def Kinds_BoolParameter : AttrOrTypeParameter<"bool", "bool"> {
  let parser = [{::mlir::FieldParser<bool>::parse($_parser)}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{false}];
}

def Kinds_NoteAttr : AttrDef<Kinds_Dialect, "Note"> {
  let mnemonic = "note";
  let parameters = (ins
    Kinds_StringParameter:$text,
    Kinds_FloatParameter:$scale,
    Kinds_ModeParameter:$mode,
    Kinds_IntParameter:$limit,
    Kinds_ListStringParameter:$names,
    Kinds_SizeParameter:$size,
    Kinds_BoolParameter:$on
  );
  let constBuilderCall = "$0";
  let assemblyFormat = "`<` struct($text, $scale, $mode, $limit, $names, $size, $on) `>`";
}

def Kinds_I64AttrWhereSelf0Constraint : AttrConstraint<CPred<[{((::llvm::isa<::mlir::IntegerAttr>($_self) && ::llvm::cast<::mlir::TypedAttr>($_self).getType().isSignlessInteger(64)) && (::llvm::cast<::mlir::IntegerAttr>($_self).getValue().getSExtValue() > 0))}]>, "I64Attr where self > 0">;

def Kinds_KindsTokenConstraint : Type<CPred<[{::llvm::isa<::mlir::kinds::TokenType>($_self)}]>, "!kinds.token", "::mlir::kinds::TokenType"> {
  let builderCall = [{::mlir::kinds::TokenType::get($_builder.getContext())}];
}

def Kinds_LabelOp : Op<Kinds_Dialect, "label", [
    OpAsmOpInterface,
    PredOpTrait<"not \\\"that\\\" \\\\ text, $0 {0}", CPred<[{(!(::llvm::cast<::mlir::StringAttr>(getTextAttr()).getValue() == "\044_self \175] \042"))}]>>,
    PredOpTrait<"count is None or count < len(order) + 10", CPred<[{((!bool(getCountAttr())) || (::llvm::cast<::mlir::IntegerAttr>(getCountAttr()).getValue().getSExtValue() < (int64_t(std::size(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef()))) + 10)))}]>>,
    PredOpTrait<"`order` must be a permutation", CPred<[{::llvm::equal([](auto all) { ::llvm::sort(all); return all; }(::llvm::to_vector(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef()))), ::llvm::to_vector(::llvm::seq<int64_t>(0, std::max<int64_t>(0, int64_t(std::size(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef())))))))}]>>,
    PredOpTrait<"mode != and or bounds in checks", CPred<[{(::mlir::kinds::symbolizeMode(uint64_t(::llvm::cast<::mlir::IntegerAttr>(getModeAttr()).getValue().getSExtValue()) & 255u).has_value() && ((!((*::mlir::kinds::symbolizeMode(uint64_t(::llvm::cast<::mlir::IntegerAttr>(getModeAttr()).getValue().getSExtValue()) & 255u)) == ::mlir::kinds::Mode::and_)) || ((::llvm::cast<::mlir::kinds::ChecksAttr>(getChecksAttr()).getValue() & ::mlir::kinds::Checks::bounds) == ::mlir::kinds::Checks::bounds)))}]>>
  ]> {
  let arguments = (ins
    DefaultValuedAttr<StrAttr, "\"\\134 \\044x \\1730\\175 \\175]\"">:$text,
    OptionalAttr<ConfinedAttr<I64Attr, [Kinds_I64AttrWhereSelf0Constraint]>>:$count,
    DefaultValuedAttr<DenseI64ArrayAttr, "{0, 1}">:$order,
    DefaultValuedAttr<Kinds_Mode, "::mlir::kinds::Mode::plus">:$mode,
    DefaultValuedAttr<Kinds_ChecksAttr, "::mlir::kinds::Checks::none">:$checks
  );
  let results = (outs Kinds_KindsTokenConstraint:$done);
  let assemblyFormat = "$mode (`checks` `` $checks^)? (`times` $count^)? attr-dict";
  let extraClassDeclaration = [{
    void getAsmResultNames(::mlir::OpAsmSetValueNameFn name) {
      name(getDone(), "token");
    }
  }];
}

def Kinds_WidenOp : Op<Kinds_Dialect, "widen", [
    Pure,
    PredOpTrait<"(element(input.type), element(output.type)) in Pairs", CPred<[{(((::llvm::isa<::mlir::ShapedType>(getInput().getType()) ? ::llvm::cast<::mlir::ShapedType>(getInput().getType()).getElementType() : ::mlir::Type(getInput().getType())).isSignlessInteger(8) && ((::llvm::isa<::mlir::ShapedType>(getOutput().getType()) ? ::llvm::cast<::mlir::ShapedType>(getOutput().getType()).getElementType() : ::mlir::Type(getOutput().getType())).isSignlessInteger(16) || (::llvm::isa<::mlir::ShapedType>(getOutput().getType()) ? ::llvm::cast<::mlir::ShapedType>(getOutput().getType()).getElementType() : ::mlir::Type(getOutput().getType())).isSignlessInteger(32))) || (::llvm::isa<::mlir::Float16Type>((::llvm::isa<::mlir::ShapedType>(getInput().getType()) ? ::llvm::cast<::mlir::ShapedType>(getInput().getType()).getElementType() : ::mlir::Type(getInput().getType()))) && ::llvm::isa<::mlir::Float32Type>((::llvm::isa<::mlir::ShapedType>(getOutput().getType()) ? ::llvm::cast<::mlir::ShapedType>(getOutput().getType()).getElementType() : ::mlir::Type(getOutput().getType())))))}]>>
  ]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Kinds_FillOp : Op<Kinds_Dialect, "fill", [
    AttrSizedOperandSegments,
    PredOpTrait<"all(s.type == element(target.type) for s in scalars)", CPred<[{::llvm::all_of(getScalars(), [&](auto each0) { return (::mlir::Value(each0).getType() == (::llvm::isa<::mlir::ShapedType>(getTarget().getType()) ? ::llvm::cast<::mlir::ShapedType>(getTarget().getType()).getElementType() : ::mlir::Type(getTarget().getType()))); })}]>>,
    PredOpTrait<"mask is None or mask.type == with_element(target.type, i1)", CPred<[{((!bool(getMask())) || (::mlir::Value(getMask()).getType() == (::llvm::isa<::mlir::ShapedType>(getTarget().getType()) ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>(getTarget().getType()).cloneWith(std::nullopt, ::mlir::IntegerType::get(getContext(), 1))) : ::mlir::Type(::mlir::IntegerType::get(getContext(), 1)))))}]>>,
    PredOpTrait<"len(scalars) == num_elements(target.type)", CPred<[{((::llvm::isa<::mlir::ShapedType>(getTarget().getType()) && ::llvm::cast<::mlir::ShapedType>(getTarget().getType()).hasRank()) && (int64_t(std::size(getScalars())) == [](auto all) { ::llvm::DynamicAPInt total(1); for (auto n : all) { if (n == ::mlir::ShapedType::kDynamic) return ::llvm::DynamicAPInt(n); total *= n; } return total; }(::llvm::cast<::mlir::ShapedType>(getTarget().getType()).getShape())))}]>>,
    PredOpTrait<"filled.type == tensor(shape(target.type), integer(bits))", CPred<[{((::llvm::isa<::mlir::ShapedType>(getTarget().getType()) && ::llvm::cast<::mlir::ShapedType>(getTarget().getType()).hasRank()) && uint64_t(::llvm::cast<::mlir::IntegerAttr>(getBitsAttr()).getValue().getSExtValue()) <= ::mlir::IntegerType::kMaxWidth && (::llvm::all_of(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(getTarget().getType()).getShape()), [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); }) && ::mlir::TensorType::isValidElementType(::mlir::IntegerType::get(getContext(), ::llvm::cast<::mlir::IntegerAttr>(getBitsAttr()).getValue().getSExtValue()))) && (getFilled().getType() == ::mlir::RankedTensorType::get(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(getTarget().getType()).getShape()), ::mlir::IntegerType::get(getContext(), ::llvm::cast<::mlir::IntegerAttr>(getBitsAttr()).getValue().getSExtValue()))))}]>>,
    TypesMatchWith<"the type of scalars is the inferred one", "target", "scalars", [{(::llvm::isa<::mlir::ShapedType>($_self) ? ::llvm::cast<::mlir::ShapedType>($_self).getElementType() : ::mlir::Type($_self))}], "[](::mlir::Type one, ::mlir::TypeRange all) { return ::llvm::count(all, one) == int64_t(all.size()); }">,
    OptionalTypesMatchWith<"the type of mask is the inferred one", "target", "mask", [{(::llvm::isa<::mlir::ShapedType>($_self) ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).cloneWith(std::nullopt, ::mlir::IntegerType::get($_ctxt, 1))) : ::mlir::Type(::mlir::IntegerType::get($_ctxt, 1)))}]>,
    InferTypeOpAdaptor
  ]> {
  let arguments = (ins
    AnyStaticShapeTensor:$target,
    Variadic<AnyType>:$scalars,
    Optional<AnyType>:$mask,
    I32Attr:$bits
  );
  let results = (outs AnyTensor:$filled);
  let assemblyFormat = "$target `[` $scalars `]` (`if` $mask^)? attr-dict `:` type($target)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      if (!(::llvm::isa<::mlir::RankedTensorType>(adaptor.getTarget().getType()) && (bool((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))) && (::llvm::isa<::mlir::IntegerAttr>((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))) && ::llvm::cast<::mlir::TypedAttr>((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))).getType().isSignlessInteger(32))) && (::llvm::isa<::mlir::ShapedType>(adaptor.getTarget().getType()) && ::llvm::cast<::mlir::ShapedType>(adaptor.getTarget().getType()).hasRank()) && bool((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))) && uint64_t(::llvm::cast<::mlir::IntegerAttr>((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))).getValue().getSExtValue()) <= ::mlir::IntegerType::kMaxWidth && (::llvm::all_of(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(adaptor.getTarget().getType()).getShape()), [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); }) && ::mlir::TensorType::isValidElementType(::mlir::IntegerType::get(context, ::llvm::cast<::mlir::IntegerAttr>((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))).getValue().getSExtValue())))))
        return ::mlir::emitOptionalError(location, "cannot infer the type of filled");
      types.push_back(::mlir::RankedTensorType::get(::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(adaptor.getTarget().getType()).getShape()), ::mlir::IntegerType::get(context, ::llvm::cast<::mlir::IntegerAttr>((adaptor.getBitsAttr() ? ::mlir::Attribute(adaptor.getBitsAttr()) : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr))).getValue().getSExtValue())));
      return ::mlir::success();
    }
  }];
}

def Kinds_BoxI32Constraint : Type<CPred<[{(::llvm::isa<::mlir::kinds::BoxType>($_self) && ($_self == ::mlir::kinds::BoxType::get($_self.getContext(), ::mlir::IntegerType::get($_self.getContext(), 32))))}]>, "!box<i32>", "::mlir::kinds::BoxType"> {
  let builderCall = [{::mlir::kinds::BoxType::get($_builder.getContext(), ::mlir::IntegerType::get($_builder.getContext(), 32))}];
}

def Kinds_BoxF32Constraint : Type<CPred<[{(::llvm::isa<::mlir::kinds::BoxType>($_self) && ($_self == ::mlir::kinds::BoxType::get($_self.getContext(), ::mlir::Float32Type::get($_self.getContext()))))}]>, "!box<f32>", "::mlir::kinds::BoxType"> {
  let builderCall = [{::mlir::kinds::BoxType::get($_builder.getContext(), ::mlir::Float32Type::get($_builder.getContext()))}];
}

def Kinds_UnboxOp : Op<Kinds_Dialect, "unbox", [
    MemoryEffects<[MemAlloc]>,
    PredOpTrait<"at has a value for each dynamic entry", CPred<[{size_t(::llvm::count(getStaticAt(), ::mlir::ShapedType::kDynamic)) == getAt().size()}]>>
  ]> {
  let arguments = (ins
    Arg<AnyTypeOf<[Kinds_BoxI32Constraint, Kinds_GridType]>, "", [MemRead]>:$source,
    Variadic<Index>:$at,
    DenseI64ArrayAttr:$static_at
  );
  let results = (outs Variadic<Kinds_BoxF32Constraint>:$parts);
  let assemblyFormat = "$source `` custom<DynamicIndexList>($at, $static_at) attr-dict `:` functional-type($source, $parts)";
}

def Kinds_NestedLoopOp : Op<Kinds_Dialect, "nested.Loop", [
    NoTerminator,
    SingleBlock,
    PredOpTrait<"`body` takes at least 1 argument", CPred<[{(int64_t(std::size(::mlir::ValueRange((&getBody())->getArguments()))) >= 1)}]>>,
    PredOpTrait<"the region argument `step` must be `index`", CPred<[{((0 < int64_t(::mlir::ValueRange((&getBody())->getArguments()).size())) && ::llvm::isa<::mlir::IndexType>(::mlir::ValueRange((&getBody())->getArguments())[0].getType()))}]>>,
    PredOpTrait<"the region argument `carried` must be `types(seeds)`", CPred<[{::llvm::equal(::mlir::TypeRange(::mlir::ValueRange([](auto all, int64_t from, int64_t to) { int64_t n = all.size(); from = std::clamp<int64_t>(from < 0 ? from + n : from, 0, n); to = std::clamp<int64_t>(to < 0 ? to + n : to, from, n); return decltype(all)(all.begin() + from, all.begin() + to); }(::llvm::to_vector_of<::mlir::Value>(::mlir::ValueRange((&getBody())->getArguments())), 1, INT64_MAX))), ::mlir::TypeRange(::mlir::ValueRange(getSeeds())))}]>>
  ]> {
  let arguments = (ins Variadic<AnyType>:$seeds);
  let regions = (region AnyRegion:$body);
}

def Kinds_TypeAttrConstraint : Attr<CPred<[{::llvm::isa<::mlir::TypeAttr>($_self)}]>, "TypeAttr"> {
  let storageType = "::mlir::TypeAttr";
  let returnType = "::mlir::TypeAttr";
  let convertFromStorage = "$_self";
  let constBuilderCall = "$0";
}

def Kinds_IntegerAttrOfI7Constraint : Attr<CPred<[{(::llvm::isa<::mlir::IntegerAttr>($_self) && ::llvm::cast<::mlir::TypedAttr>($_self).getType().isSignlessInteger(7))}]>, "IntegerAttrOf<i7>"> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "::mlir::IntegerAttr";
  let convertFromStorage = "$_self";
  let constBuilderCall = "$0";
  let valueType = I<7>;
}

def Kinds_ComplexF32Constraint : Type<CPred<[{(::llvm::isa<::mlir::ComplexType>($_self) && ($_self == ::mlir::ComplexType::get(::mlir::Float32Type::get($_self.getContext()))))}]>, "complex<f32>", "::mlir::Type"> {
  let builderCall = [{::mlir::ComplexType::get(::mlir::Float32Type::get($_builder.getContext()))}];
}

def Kinds_Tensor4xf32Constraint : Type<CPred<[{(::llvm::isa<::mlir::RankedTensorType>($_self) && ($_self == ::mlir::RankedTensorType::get(::llvm::SmallVector<int64_t>{4}, ::mlir::Float32Type::get($_self.getContext()))))}]>, "tensor<4xf32>", "::mlir::Type"> {
  let builderCall = [{::mlir::RankedTensorType::get(::llvm::SmallVector<int64_t>{4}, ::mlir::Float32Type::get($_builder.getContext()))}];
}

def Kinds_OddOp : Op<Kinds_Dialect, "odd"> {
  let arguments = (ins
    DefaultValuedAttr<Kinds_TypeAttrConstraint, "::mlir::TypeAttr::get(::mlir::IntegerType::get($_builder.getContext(), 32))">:$type_,
    DefaultValuedAttr<Kinds_IntegerAttrOfI7Constraint, "::mlir::IntegerAttr::get(::mlir::IntegerType::get($_builder.getContext(), 7), 2)">:$small,
    Kinds_ComplexF32Constraint:$class_
  );
  let results = (outs Kinds_Tensor4xf32Constraint:$first, I<7>:$second);
  let assemblyFormat = "$class_ `,` $small attr-dict";
}

#endif // IRDEF_kinds_TD
