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

// The C++ needs #include "llvm/ADT/DynamicAPInt.h".
// The C++ needs #include "llvm/ADT/StringExtras.h".

def Kinds_Dialect : Dialect {
  let name = "kinds";
  let cppNamespace = "::mlir::kinds";
  let description = "\n    Text with \"quotes\", a \\backslash, $dollars and }] stays text.\n\n    So does a "
    "description with }] and [{ in it, that ends in \\ //\n  ";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static bool isAnySignlessInteger(::mlir::Type self);
    static std::optional<int64_t> width(::mlir::Type t);
    static bool isWide(::mlir::Type self);
    static bool isI64Attr(::mlir::Attribute self);
    static bool isI64AttrWhereSelf0(::mlir::Attribute self);
    static ::mlir::Type element(::mlir::Type t);
    static bool Pairs(::mlir::Type from, ::mlir::Type to);
    static ::mlir::Type withElement(::mlir::Type t, ::mlir::Type e);
    static std::optional<::llvm::DynamicAPInt> numElements(::mlir::Type t);
    static std::optional<::llvm::SmallVector<int64_t>> shape(::mlir::Type t);
    static ::llvm::DynamicAPInt productOfSizes(::llvm::ArrayRef<int64_t> all);
    static std::optional<::mlir::Type> integer(::mlir::MLIRContext *context, int64_t bits);
    static std::optional<::mlir::Type> tensor(
      const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e);
    static bool isI32Attr(::mlir::Attribute self);
    static bool isBoxI32(::mlir::Type self);
    static bool isBoxF32(::mlir::Type self);
    // As `all[from:to]` in Python.
    template <typename List> static List slice(const List &all, int64_t from, int64_t to) {
      int64_t n = all.size();
      from = std::clamp<int64_t>(from < 0 ? from + n : from, 0, n);
      to = std::clamp<int64_t>(to < 0 ? to + n : to, from, n);
      return List(all.begin() + from, all.begin() + to);
    }
    static bool isIntegerAttrOfI7(::mlir::Attribute self);
    static bool isComplexF32(::mlir::Type self);
    static bool isTensor4xf32(::mlir::Type self);
  }];
}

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
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<int64_t>> {
    ::llvm::SmallVector<int64_t> all;
    if ($_parser.parseCommaSeparatedList(
      ::mlir::AsmParser::Delimiter::Square,
      [&]() -> ::mlir::ParseResult {
        auto one = [&]() -> ::mlir::FailureOr<int64_t> {
          if (!$_parser.parseOptionalQuestion()) return ::mlir::ShapedType::kDynamic;
          return ::mlir::FieldParser<int64_t>::parse($_parser);
        }();
        if (::mlir::failed(one)) return ::mlir::failure();
        all.push_back(*one);
        return ::mlir::success();
      }))
      return ::mlir::failure();
    return all;
  }()}];
  let printer = [{
    $_printer << '[';
    ::llvm::interleaveComma(
      $_self,
      $_printer,
      [&](auto one) {
        if (one == ::mlir::ShapedType::kDynamic) $_printer << '?'; else $_printer << one;
      });
    $_printer << ']'}];
}

def Kinds_SInt8Parameter : AttrOrTypeParameter<"int64_t", "SInt<8>"> {
  let defaultValue = [{1}];
}

def Kinds_GridType : TypeDef<Kinds_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins
    Kinds_ShapeParameter:$shape,
    "::mlir::IntegerType":$cell,
    Kinds_SInt8Parameter:$lanes
  );
  let assemblyFormat = "`<` custom<DimensionsAndX>($shape) `` $cell (`,` $lanes^)? `>`";
  let genVerifyDecl = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(
      ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError,
      ::llvm::ArrayRef<int64_t> shape,
      ::mlir::IntegerType cell,
      int64_t lanes) {
      if (!::llvm::all_of(
        shape, [&](auto each0) { return (each0 == ::mlir::ShapedType::kDynamic) || (0 <= each0); }))
        return emitError() << "shape must be Shape";
      if (!KindsDialect::isWide(cell))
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
  let parser = [{[&]() -> ::mlir::FailureOr<::mlir::StringAttr> {
    std::string text;
    if ($_parser.parseString(&text)) return ::mlir::failure();
    return ::mlir::StringAttr::get($_parser.getContext(), text);
  }()}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{::mlir::StringAttr::get($_ctxt, "a \042b\042 \044c \175] \1730\175")}];
}

def Kinds_FloatParameter : AttrOrTypeParameter<"::llvm::APFloat", "float"> {
  let comparator = [{$_lhs.bitwiseIsEqual($_rhs)}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::APFloat> {
    double n; if ($_parser.parseFloat(n)) return ::mlir::failure(); return ::llvm::APFloat(n);
  }()}];
  let printer = [{$_printer.printFloat($_self)}];
  let defaultValue = [{::llvm::APFloat(double(0.5))}];
}

def Kinds_ModeParameter : AttrOrTypeParameter<"::mlir::kinds::Mode", "Mode"> {
  let parser = [{::mlir::FieldParser<::mlir::kinds::Mode>::parse($_parser)}];
  let printer = [{$_printer << $_self}];
  let defaultValue = [{::mlir::kinds::Mode::and_}];
}

def Kinds_IntParameter : AttrOrTypeParameter<"std::optional<int64_t>", "int"> {
  let parser = [{[&]() -> ::mlir::FailureOr<std::optional<int64_t>> {
    auto one = ::mlir::FieldParser<int64_t>::parse($_parser);
    if (::mlir::failed(one)) return ::mlir::failure();
    return std::optional<int64_t>(*one);
  }()}];
  let printer = [{$_printer << (*$_self)}];
  let defaultValue = [{std::optional<int64_t>()}];
}

def Kinds_ListStringParameter
  : AttrOrTypeParameter<"::llvm::ArrayRef<::mlir::StringAttr>", "List<string>"> {
  let cppStorageType = [{::llvm::SmallVector<::mlir::StringAttr>}];
  let allocator = [{$_dst = $_allocator.copyInto($_self);}];
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<::mlir::StringAttr>> {
    ::llvm::SmallVector<::mlir::StringAttr> all;
    if ($_parser.parseCommaSeparatedList(
      ::mlir::AsmParser::Delimiter::Square,
      [&]() -> ::mlir::ParseResult {
        auto one = [&]() -> ::mlir::FailureOr<::mlir::StringAttr> {
          std::string text;
          if ($_parser.parseString(&text)) return ::mlir::failure();
          return ::mlir::StringAttr::get($_parser.getContext(), text);
        }();
        if (::mlir::failed(one)) return ::mlir::failure();
        all.push_back(*one);
        return ::mlir::success();
      }))
      return ::mlir::failure();
    return all;
  }()}];
  let printer = [{
    $_printer << '[';
    ::llvm::interleaveComma($_self, $_printer, [&](auto one) { $_printer << one; });
    $_printer << ']'}];
  let defaultValue = [{::llvm::map_to_vector(
    ::llvm::SmallVector<::llvm::StringRef>{},
    [&](auto one) { return ::mlir::StringAttr::get($_ctxt, one); })}];
  let comparator = [{::llvm::equal($_lhs, $_rhs)}];
}

def Kinds_SizeParameter : AttrOrTypeParameter<"int64_t", "Size"> {
  let parser = [{[&]() -> ::mlir::FailureOr<int64_t> {
    if (!$_parser.parseOptionalQuestion()) return ::mlir::ShapedType::kDynamic;
    return ::mlir::FieldParser<int64_t>::parse($_parser);
  }()}];
  let printer = [{
    if ($_self == ::mlir::ShapedType::kDynamic) $_printer << '?'; else $_printer << $_self}];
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

def Kinds_NotThatText00Rule
  : PredOpTrait<
    "not \\\"that\\\" \\\\ text, $0 {0}",
    CPred<[{(!(
      ::llvm::cast<::mlir::StringAttr>(getTextAttr()).getValue() == "\044_self \175] \042"))}]>>;

def Kinds_CountIsNoneOrCountLenOrder10Rule
  : PredOpTrait<
    "count is None or count < len(order) + 10",
    CPred<[{(
      (!bool(getCountAttr()))
        || (
          ::llvm::cast<::mlir::IntegerAttr>(getCountAttr()).getValue().getSExtValue()
            < (
              int64_t(std::size(::llvm::to_vector_of<int64_t>(
                ::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef())))
                + 10)))}]>>;

def Kinds_OrderMustBeAPermutationRule
  : PredOpTrait<
    "`order` must be a permutation",
    CPred<[{::llvm::equal(
      [](auto all) { ::llvm::sort(all); return all; }(::llvm::to_vector(
        ::llvm::to_vector_of<int64_t>(
          ::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef()))),
      ::llvm::to_vector(::llvm::seq<int64_t>(
        0,
        std::max<int64_t>(
          0,
          int64_t(std::size(::llvm::to_vector_of<int64_t>(
            ::llvm::cast<::mlir::DenseI64ArrayAttr>(getOrderAttr()).asArrayRef())))))))}]>>;

def Kinds_ModeAndOrBoundsInChecksRule
  : PredOpTrait<
    "mode != and or bounds in checks",
    CPred<[{(
      ::mlir::kinds::symbolizeMode(uint64_t(
        ::llvm::cast<::mlir::IntegerAttr>(getModeAttr()).getValue().getSExtValue()
      ) & 255u).has_value()
        && (
          (!(
            (*::mlir::kinds::symbolizeMode(uint64_t(
              ::llvm::cast<::mlir::IntegerAttr>(getModeAttr()).getValue().getSExtValue()) & 255u))
              == ::mlir::kinds::Mode::and_))
            || (
              (
                ::llvm::cast<::mlir::kinds::ChecksAttr>(getChecksAttr())
                  .getValue() & ::mlir::kinds::Checks::bounds)
                == ::mlir::kinds::Checks::bounds)))}]>>;

def Kinds_I64AttrWhereSelf0Constraint
  : AttrConstraint<
    CPred<[{::mlir::kinds::KindsDialect::isI64AttrWhereSelf0($_self)}]>, "I64Attr where self > 0">;

def Kinds_KindsTokenConstraint
  : Type<
    CPred<[{::llvm::isa<::mlir::kinds::TokenType>($_self)}]>,
    "!kinds.token",
    "::mlir::kinds::TokenType"> {
  let builderCall = [{::mlir::kinds::TokenType::get($_builder.getContext())}];
}

def Kinds_LabelOp : Op<Kinds_Dialect, "label", [
    OpAsmOpInterface,
    Kinds_NotThatText00Rule,
    Kinds_CountIsNoneOrCountLenOrder10Rule,
    Kinds_OrderMustBeAPermutationRule,
    Kinds_ModeAndOrBoundsInChecksRule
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

def Kinds_ElementInputTypeElementOutputTypeInRule
  : PredOpTrait<
    "(element(input.type), element(output.type)) in Pairs",
    CPred<[{KindsDialect::Pairs(
      KindsDialect::element(getInput().getType()),
      KindsDialect::element(getOutput().getType()))}]>>;

def Kinds_WidenOp : Op<Kinds_Dialect, "widen", [
    Pure,
    Kinds_ElementInputTypeElementOutputTypeInRule
  ]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Kinds_AllSTypeElementTargetTypeForSInRule
  : PredOpTrait<
    "all(s.type == element(target.type) for s in scalars)",
    CPred<[{::llvm::all_of(
      getScalars(),
      [&](auto each0) {
        return ::mlir::Value(each0).getType() == KindsDialect::element(getTarget().getType());
      })}]>>;

def Kinds_MaskIsNoneOrMaskTypeWithElementRule
  : PredOpTrait<
    "mask is None or mask.type == with_element(target.type, i1)",
    CPred<[{(
      (!bool(getMask()))
        || (
          ::mlir::Value(getMask()).getType()
            == KindsDialect::withElement(
              getTarget().getType(), ::mlir::IntegerType::get(getContext(), 1))))}]>>;

def Kinds_LenScalarsNumElementsTargetTypeRule
  : PredOpTrait<
    "len(scalars) == num_elements(target.type)",
    CPred<[{(
      KindsDialect::numElements(getTarget().getType()).has_value()
        && (
          int64_t(std::size(getScalars()))
            == (*KindsDialect::numElements(getTarget().getType()))))}]>>;

def Kinds_FilledTypeTensorShapeTargetTypeRule
  : PredOpTrait<
    "filled.type == tensor(shape(target.type), integer(bits))",
    CPred<[{[&]() -> bool {
      auto shape = KindsDialect::shape(getTarget().getType());
      if (!shape) return false;
      auto integer = KindsDialect::integer(
        getContext(), ::llvm::cast<::mlir::IntegerAttr>(getBitsAttr()).getValue().getSExtValue());
      if (!integer) return false;
      auto tensor = KindsDialect::tensor(*shape, *integer);
      if (!tensor) return false;
      return getFilled().getType() == *tensor;
    }()}]>>;

def Kinds_FillOp : Op<Kinds_Dialect, "fill", [
    AttrSizedOperandSegments,
    Kinds_AllSTypeElementTargetTypeForSInRule,
    Kinds_MaskIsNoneOrMaskTypeWithElementRule,
    Kinds_LenScalarsNumElementsTargetTypeRule,
    Kinds_FilledTypeTensorShapeTargetTypeRule,
    TypesMatchWith<
      "the type of scalars is the inferred one",
      "target",
      "scalars",
      [{KindsDialect::element($_self)}],
      [{[](::mlir::Type one, ::mlir::TypeRange all) {
        return ::llvm::count(all, one) == int64_t(all.size());
      } }]>,
    OptionalTypesMatchWith<
      "the type of mask is the inferred one",
      "target",
      "mask",
      [{KindsDialect::withElement($_self, ::mlir::IntegerType::get($_ctxt, 1))}]>,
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
      auto fail = [&] {
        return ::mlir::emitOptionalError(location, "cannot infer the result types");
      };
      ::mlir::Attribute bitsAttr = adaptor.getBitsAttr()
        ? ::mlir::Attribute(adaptor.getBitsAttr())
        : (adaptor.getAttributes() ? adaptor.getAttributes().get("bits") : nullptr);
      if (!::llvm::isa<::mlir::RankedTensorType>(adaptor.getTarget().getType()))
        return fail();
      if (!(bool(bitsAttr) && KindsDialect::isI32Attr(bitsAttr)))
        return fail();
      auto shape = KindsDialect::shape(adaptor.getTarget().getType());
      if (!shape)
        return fail();
      if (!bool(bitsAttr))
        return fail();
      auto integer = KindsDialect::integer(
        context, ::llvm::cast<::mlir::IntegerAttr>(bitsAttr).getValue().getSExtValue());
      if (!integer)
        return fail();
      auto tensor = KindsDialect::tensor(*shape, *integer);
      if (!tensor)
        return fail();
      types.push_back(*tensor);
      return ::mlir::success();
    }
  }];
}

def Kinds_BoxI32Constraint
  : Type<
    CPred<[{::mlir::kinds::KindsDialect::isBoxI32($_self)}]>,
    "!box<i32>",
    "::mlir::kinds::BoxType"> {
  let builderCall = [{::mlir::kinds::BoxType::get(
    $_builder.getContext(), ::mlir::IntegerType::get($_builder.getContext(), 32))}];
}

def Kinds_BoxF32Constraint
  : Type<
    CPred<[{::mlir::kinds::KindsDialect::isBoxF32($_self)}]>,
    "!box<f32>",
    "::mlir::kinds::BoxType"> {
  let builderCall = [{::mlir::kinds::BoxType::get(
    $_builder.getContext(), ::mlir::Float32Type::get($_builder.getContext()))}];
}

def Kinds_UnboxOp : Op<Kinds_Dialect, "unbox", [
    MemoryEffects<[MemAlloc]>,
    PredOpTrait<
      "at has a value for each dynamic entry",
      CPred<[{
        size_t(::llvm::count(getStaticAt(), ::mlir::ShapedType::kDynamic)) == getAt().size()}]>>
  ]> {
  let arguments = (ins
    Arg<AnyTypeOf<[Kinds_BoxI32Constraint, Kinds_GridType]>, "", [MemRead]>:$source,
    Variadic<Index>:$at,
    DenseI64ArrayAttr:$static_at
  );
  let results = (outs Variadic<Kinds_BoxF32Constraint>:$parts);
  let assemblyFormat =
    "$source `` custom<DynamicIndexList>($at, $static_at) attr-dict `:` "
    "functional-type($source, $parts)";
}

def Kinds_BodyTakesAtLeast1ArgumentRule
  : PredOpTrait<
    "`body` takes at least 1 argument",
    CPred<[{(int64_t(std::size(::mlir::ValueRange((&getBody())->getArguments()))) >= 1)}]>>;

def Kinds_TheRegionArgumentStepMustBeIndexRule
  : PredOpTrait<
    "the region argument `step` must be `index`",
    CPred<[{(
      (0 < int64_t(::mlir::ValueRange((&getBody())->getArguments()).size()))
        && ::llvm::isa<::mlir::IndexType>(
          ::mlir::ValueRange((&getBody())->getArguments())[0].getType()))}]>>;

def Kinds_TheRegionArgumentCarriedMustBeTypesRule
  : PredOpTrait<
    "the region argument `carried` must be `types(seeds)`",
    CPred<[{::llvm::equal(
      ::mlir::TypeRange(::mlir::ValueRange(KindsDialect::slice(
        ::llvm::to_vector_of<::mlir::Value>(::mlir::ValueRange((&getBody())->getArguments())),
        1,
        INT64_MAX))),
      ::mlir::TypeRange(::mlir::ValueRange(getSeeds())))}]>>;

def Kinds_NestedLoopOp : Op<Kinds_Dialect, "nested.Loop", [
    NoTerminator,
    SingleBlock,
    Kinds_BodyTakesAtLeast1ArgumentRule,
    Kinds_TheRegionArgumentStepMustBeIndexRule,
    Kinds_TheRegionArgumentCarriedMustBeTypesRule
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

def Kinds_IntegerAttrOfI7Constraint
  : Attr<CPred<[{::mlir::kinds::KindsDialect::isIntegerAttrOfI7($_self)}]>, "IntegerAttrOf<i7>"> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "::mlir::IntegerAttr";
  let convertFromStorage = "$_self";
  let constBuilderCall = "$0";
  let valueType = I<7>;
}

def Kinds_ComplexF32Constraint
  : Type<
    CPred<[{::mlir::kinds::KindsDialect::isComplexF32($_self)}]>,
    "complex<f32>",
    "::mlir::ComplexType"> {
  let builderCall = [{::mlir::ComplexType::get(::mlir::Float32Type::get($_builder.getContext()))}];
}

def Kinds_Tensor4xf32Constraint
  : Type<
    CPred<[{::mlir::kinds::KindsDialect::isTensor4xf32($_self)}]>,
    "tensor<4xf32>",
    "::mlir::RankedTensorType"> {
  let builderCall = [{::mlir::RankedTensorType::get(
    ::llvm::SmallVector<int64_t>{4}, ::mlir::Float32Type::get($_builder.getContext()))}];
}

// The static members of the dialect. Kinds_OddOp brings them into the C++.
defvar Kinds_Functions = [{
  // AnySignlessInteger
  bool KindsDialect::isAnySignlessInteger(::mlir::Type self) {
    return ::llvm::isa<::mlir::IntegerType>(self)
      && (::llvm::cast<::mlir::IntegerType>(self).getSignedness() == ::mlir::IntegerType::Signless);
  }

  // The number of bits in an integer or a float.
  std::optional<int64_t> KindsDialect::width(::mlir::Type t) {
    if (!t.isIntOrFloat())
      return std::nullopt;
    return int64_t(t.getIntOrFloatBitWidth());
  }

  // Wide
  bool KindsDialect::isWide(::mlir::Type self) {
    if (!KindsDialect::isAnySignlessInteger(self))
      return false;
    auto width = KindsDialect::width(self);
    if (!width)
      return false;
    return *width >= 8;
  }

  // I64Attr
  bool KindsDialect::isI64Attr(::mlir::Attribute self) {
    return ::llvm::isa<::mlir::IntegerAttr>(self)
      && ::llvm::cast<::mlir::TypedAttr>(self).getType().isSignlessInteger(64);
  }

  // I64Attr where self > 0
  bool KindsDialect::isI64AttrWhereSelf0(::mlir::Attribute self) {
    return KindsDialect::isI64Attr(self)
      && (::llvm::cast<::mlir::IntegerAttr>(self).getValue().getSExtValue() > 0);
  }

  // The element type of a container; any other type is its own.
  ::mlir::Type KindsDialect::element(::mlir::Type t) {
    return ::llvm::isa<::mlir::ShapedType>(t)
      ? ::llvm::cast<::mlir::ShapedType>(t).getElementType()
      : ::mlir::Type(t);
  }

  bool KindsDialect::Pairs(::mlir::Type from, ::mlir::Type to) {
    return (from.isSignlessInteger(8) && (to.isSignlessInteger(16) || to.isSignlessInteger(32)))
      || (::llvm::isa<::mlir::Float16Type>(from) && ::llvm::isa<::mlir::Float32Type>(to));
  }

  // The same container, with all that it carries, around another element. A scalar is replaced.
  ::mlir::Type KindsDialect::withElement(::mlir::Type t, ::mlir::Type e) {
    return ::llvm::isa<::mlir::ShapedType>(t)
      ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>(t).cloneWith(std::nullopt, e))
      : ::mlir::Type(e);
  }

  std::optional<::llvm::DynamicAPInt> KindsDialect::numElements(::mlir::Type t) {
    auto shape = KindsDialect::shape(t);
    if (!shape)
      return std::nullopt;
    return KindsDialect::productOfSizes(*shape);
  }

  std::optional<::llvm::SmallVector<int64_t>> KindsDialect::shape(::mlir::Type t) {
    if (!(::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank()))
      return std::nullopt;
    return ::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(t).getShape());
  }

  // It is `?` if any of them is.
  ::llvm::DynamicAPInt KindsDialect::productOfSizes(::llvm::ArrayRef<int64_t> all) {
    ::llvm::DynamicAPInt total(1);
    for (int64_t n : all) {
      if (n == ::mlir::ShapedType::kDynamic) return ::llvm::DynamicAPInt(n); total *= n;
    }
    return total;
  }

  std::optional<::mlir::Type> KindsDialect::integer(::mlir::MLIRContext *context, int64_t bits) {
    if (!uint64_t(bits) <= ::mlir::IntegerType::kMaxWidth)
      return std::nullopt;
    return ::mlir::IntegerType::get(context, bits);
  }

  std::optional<::mlir::Type> KindsDialect::tensor(
    const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e) {
    if (!(
      ::llvm::all_of(sizes, [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); })
        && ::mlir::TensorType::isValidElementType(e)))
      return std::nullopt;
    return ::mlir::RankedTensorType::get(sizes, e);
  }

  // I32Attr
  bool KindsDialect::isI32Attr(::mlir::Attribute self) {
    return ::llvm::isa<::mlir::IntegerAttr>(self)
      && ::llvm::cast<::mlir::TypedAttr>(self).getType().isSignlessInteger(32);
  }

  // !box<i32>
  bool KindsDialect::isBoxI32(::mlir::Type self) {
    return ::llvm::isa<::mlir::kinds::BoxType>(self)
      && (
        self
          == ::mlir::kinds::BoxType::get(
            self.getContext(), ::mlir::IntegerType::get(self.getContext(), 32)));
  }

  // !box<f32>
  bool KindsDialect::isBoxF32(::mlir::Type self) {
    return ::llvm::isa<::mlir::kinds::BoxType>(self)
      && (
        self
          == ::mlir::kinds::BoxType::get(
            self.getContext(), ::mlir::Float32Type::get(self.getContext())));
  }

  // IntegerAttrOf<i7>
  bool KindsDialect::isIntegerAttrOfI7(::mlir::Attribute self) {
    return ::llvm::isa<::mlir::IntegerAttr>(self)
      && ::llvm::cast<::mlir::TypedAttr>(self).getType().isSignlessInteger(7);
  }

  // complex<f32>
  bool KindsDialect::isComplexF32(::mlir::Type self) {
    return ::llvm::isa<::mlir::ComplexType>(self)
      && (self == ::mlir::ComplexType::get(::mlir::Float32Type::get(self.getContext())));
  }

  // tensor<4xf32>
  bool KindsDialect::isTensor4xf32(::mlir::Type self) {
    return ::llvm::isa<::mlir::RankedTensorType>(self)
      && (
        self
          == ::mlir::RankedTensorType::get(
            ::llvm::SmallVector<int64_t>{4}, ::mlir::Float32Type::get(self.getContext())));
  }
}];

def Kinds_OddOp : Op<Kinds_Dialect, "odd"> {
  let arguments = (ins
    DefaultValuedAttr<
      Kinds_TypeAttrConstraint,
      "::mlir::TypeAttr::get(::mlir::IntegerType::get($_builder.getContext(), 32))">:$type_,
    DefaultValuedAttr<
      Kinds_IntegerAttrOfI7Constraint,
      "::mlir::IntegerAttr::get(::mlir::IntegerType::get($_builder.getContext(), 7), 2)">:$small,
    Kinds_ComplexF32Constraint:$class_
  );
  let results = (outs Kinds_Tensor4xf32Constraint:$first, I<7>:$second);
  let assemblyFormat = "$class_ `,` $small attr-dict";
  let extraClassDefinition = Kinds_Functions;
}

#endif // IRDEF_kinds_TD
