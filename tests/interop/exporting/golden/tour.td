// Exported by irdef from tour.irdef.

#ifndef IRDEF_tour_TD
#define IRDEF_tour_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "acc_tensor.td"

// The C++ needs #include "llvm/ADT/StringExtras.h".

def Tour_Dialect : Dialect {
  let name = "tour";
  let cppNamespace = "::mlir::tour";
  let summary = "One use of each construct of the core language.";
  let dependentDialects = ["::mlir::acc_tensor::AccTensorDialect"];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static ::mlir::Type withElement(::mlir::Type t, ::mlir::Type e);
    static std::optional<int64_t> rank(::mlir::Type t);
    static std::optional<int64_t> dim(::mlir::Type t, int64_t i);
    static bool compatible(int64_t a, int64_t b);
    static ::mlir::Type element(::mlir::Type t);
    static std::optional<::mlir::Type> tensor(
      const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e);
  }];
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
    BitEnumAttrCaseGroup<
      I32,
      "all",
      [BitEnumAttrCaseBit<I32, "read", 0, "read">, BitEnumAttrCaseBit<I32, "write", 1, "write">],
      "all">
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
  let parser = [{[&]() -> ::mlir::FailureOr<::llvm::SmallVector<int64_t>> {
    ::llvm::SmallVector<int64_t> all;
    if ($_parser.parseCommaSeparatedList(
      ::mlir::AsmParser::Delimiter::Square,
      [&]() -> ::mlir::ParseResult {
        auto one = ::mlir::FieldParser<int64_t>::parse($_parser);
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
}

def Tour_IntParameter2 : AttrOrTypeParameter<"int64_t", "int"> {
  let defaultValue = [{1}];
}

def Tour_StringParameter : AttrOrTypeParameter<"::mlir::StringAttr", "string"> {
  let parser = [{[&]() -> ::mlir::FailureOr<::mlir::StringAttr> {
    std::string text;
    if ($_parser.parseString(&text)) return ::mlir::failure();
    return ::mlir::StringAttr::get($_parser.getContext(), text);
  }()}];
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
    ::llvm::LogicalResult $cppClass::verify(
      ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError,
      ::llvm::ArrayRef<int64_t> order,
      int64_t align,
      ::mlir::StringAttr label) {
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

def Tour_ResultTypeWithElementLhsTypeI1Rule
  : TypesMatchWith<
    "result.type == with_element(lhs.type, i1)",
    "lhs",
    "result",
    [{TourDialect::withElement($_self, ::mlir::IntegerType::get($_ctxt, 1))}]>;

def Tour_LikeNumberConstraint
  : AnyTypeOf<[
    AnySignlessInteger,
    AnyFloat,
    VectorOfAnyRankOf<[AnySignlessInteger, AnyFloat]>,
    TensorOf<[AnySignlessInteger, AnyFloat]>]>;

def Tour_CmpOp : Op<Tour_Dialect, "cmp", [
    Pure,
    AllTypesMatch<["rhs", "lhs"]>,
    Tour_ResultTypeWithElementLhsTypeI1Rule
  ]> {
  let summary =
    "One equation is the verifier's check, the parser's inference and the constructor's.";
  let arguments = (ins
    Tour_Compare:$predicate,
    Tour_LikeNumberConstraint:$lhs,
    Tour_LikeNumberConstraint:$rhs
  );
  let results = (outs AnyTypeOf<[I1, VectorOfAnyRankOf<[I1]>, TensorOf<[I1]>]>:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Tour_ValueTypeAddressTypePointeeRule
  : TypesMatchWith<
    "value.type == address.type.pointee",
    "address",
    "value",
    [{::llvm::cast<::mlir::tour::PtrType>($_self).getPointee()}]>;

def Tour_LoadOp : Op<Tour_Dialect, "load", [Tour_ValueTypeAddressTypePointeeRule]> {
  let arguments = (ins
    Tour_PtrType:$address,
    UnitAttr:$volatile_,
    OptionalAttr<I64Attr>:$align,
    DefaultValuedAttr<Tour_Access, "::mlir::tour::Access::read">:$access,
    OptionalAttr<Tour_LayoutAttr>:$layout
  );
  let results = (outs AnyType:$value);
  let assemblyFormat =
    "(`volatile` $volatile_^)? $address oilist(`align` $align | `access` $access | `layout` "
    "`(` qualified($layout) `)`) attr-dict `:` qualified(type($address))";
}

def Tour_SameRankRule
  : PredOpTrait<
    "ranks must agree",
    CPred<[{(
      TourDialect::rank(getLhs().getType()).has_value()
        && TourDialect::rank(getRhs().getType()).has_value()
        && (
          (*TourDialect::rank(getLhs().getType()))
            == (*TourDialect::rank(getRhs().getType()))))}]>>;

def Tour_OperandsMustBeMatricesRule
  : PredOpTrait<
    "operands must be matrices",
    CPred<[{(
      TourDialect::rank(getLhs().getType()).has_value()
        && ((*TourDialect::rank(getLhs().getType())) == 2))}]>>;

def Tour_InnerDimensionsMustAgreeRule
  : PredOpTrait<
    "inner dimensions must agree",
    CPred<[{[&]() -> bool {
      auto dim = TourDialect::dim(getLhs().getType(), 1);
      if (!dim) return false;
      auto dim2 = TourDialect::dim(getRhs().getType(), 0);
      if (!dim2) return false;
      return TourDialect::compatible(*dim, *dim2);
    }()}]>>;

def Tour_ResultTypeTensorDimLhsType0DimRhsRule
  : PredOpTrait<
    "result.type == tensor([dim(lhs.type, 0), dim(rhs.type, 1)], element(lhs.type))",
    CPred<[{[&]() -> bool {
      auto dim = TourDialect::dim(getLhs().getType(), 0);
      if (!dim) return false;
      auto dim2 = TourDialect::dim(getRhs().getType(), 1);
      if (!dim2) return false;
      auto tensor = TourDialect::tensor(
        ::llvm::SmallVector<int64_t>{*dim, *dim2}, TourDialect::element(getLhs().getType()));
      if (!tensor) return false;
      return getResult().getType() == *tensor;
    }()}]>>;

def Tour_MatmulOp : Op<Tour_Dialect, "matmul", [
    Pure,
    SameOperandsAndResultElementType,
    Tour_SameRankRule,
    Tour_OperandsMustBeMatricesRule,
    Tour_InnerDimensionsMustAgreeRule,
    Tour_ResultTypeTensorDimLhsType0DimRhsRule,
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
      auto fail = [&] {
        return ::mlir::emitOptionalError(location, "cannot infer the result types");
      };
      if (!::llvm::isa<::mlir::RankedTensorType>(adaptor.getLhs().getType()))
        return fail();
      if (!::llvm::isa<::mlir::RankedTensorType>(adaptor.getRhs().getType()))
        return fail();
      auto dim = TourDialect::dim(adaptor.getLhs().getType(), 0);
      if (!dim)
        return fail();
      auto dim2 = TourDialect::dim(adaptor.getRhs().getType(), 1);
      if (!dim2)
        return fail();
      auto tensor = TourDialect::tensor(
        ::llvm::SmallVector<int64_t>{*dim, *dim2},
        TourDialect::element(adaptor.getLhs().getType()));
      if (!tensor)
        return fail();
      types.push_back(*tensor);
      return ::mlir::success();
    }
  }];
}

def Tour_EachWindowNeedsOneOffsetRule
  : PredOpTrait<
    "each window needs one offset",
    CPred<[{(int64_t(std::size(getOffsets())) == int64_t(std::size(getWindows())))}]>>;

def Tour_AllWTypeStepIsAnyIntegerForWInRule
  : PredOpTrait<
    "all(w.type.step is AnyInteger for w in windows)",
    CPred<[{::llvm::all_of(
      getWindows(),
      [&](auto each0) {
        return ::llvm::isa<::mlir::IntegerType>(
          ::llvm::cast<::mlir::acc_tensor::TensorType>(::mlir::Value(each0).getType()).getStep());
      })}]>>;

def Tour_ScatterOp : Op<Tour_Dialect, "scatter", [
    AttrSizedOperandSegments,
    Tour_EachWindowNeedsOneOffsetRule,
    Tour_AllWTypeStepIsAnyIntegerForWInRule
  ]> {
  let summary =
    "With two groups of variable length, `operandSegmentSizes` is kept without being asked for.";
  let arguments = (ins
    Variadic<AccTensor_TensorType>:$windows,
    Variadic<Index>:$offsets,
    Optional<I1>:$mask
  );
  let assemblyFormat =
    "`(` $windows `)` `[` $offsets `]` (`if` $mask^)? attr-dict `:` `(` "
    "qualified(type($windows)) `)`";
}

def Tour_TypesBodyArgumentsTypesInitsRule
  : PredOpTrait<
    "types(body.arguments) == types(inits)",
    CPred<[{::llvm::equal(
      ::mlir::TypeRange(::mlir::ValueRange((&getBody())->getArguments())),
      ::mlir::TypeRange(::mlir::ValueRange(getInits())))}]>>;

def Tour_RepeatOp : Op<Tour_Dialect, "repeat", [
    RecursiveMemoryEffects,
    SingleBlockImplicitTerminator<"::mlir::tour::YieldOp">,
    RangedTypesMatchWith<"types(results) == types(inits)", "inits", "results", [{$_self}]>,
    Tour_TypesBodyArgumentsTypesInitsRule
  ]> {
  let arguments = (ins Index:$count, Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$count (`(` $inits^ `:` type($inits) `)`)? $body attr-dict";
}

def Tour_TypesValuesTypesParentResultsRule
  : PredOpTrait<
    "types(values) == types(parent.results)",
    CPred<[{(
      getOperation()->getParentOp()
        && (getOperation()->getParentOp()->getName().getStringRef() == "tour.repeat")
        && ::llvm::equal(
          ::mlir::TypeRange(::mlir::ValueRange(getValues())),
          ::mlir::TypeRange(getOperation()->getParentOp()->getResults())))}]>>;

def Tour_YieldOp : Op<Tour_Dialect, "yield", [
    Pure,
    Terminator,
    HasParent<"::mlir::tour::RepeatOp">,
    Tour_TypesValuesTypesParentResultsRule
  ]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let builders = [OpBuilder<(ins), [{ /* as an implicit terminator */ }]>];
}

def Tour_TypesArgumentsTypesTargetArgumentsRule
  : PredOpTrait<
    "types(arguments) == types(target.arguments)",
    CPred<[{::llvm::equal(
      ::mlir::TypeRange(::mlir::ValueRange(getArguments())),
      ::mlir::TypeRange(::mlir::ValueRange(getTarget()->getArguments())))}]>>;

// The static members of the dialect. Tour_JumpOp brings them into the C++.
defvar Tour_Functions = [{
  // The same container, with all that it carries, around another element. A scalar is replaced.
  ::mlir::Type TourDialect::withElement(::mlir::Type t, ::mlir::Type e) {
    return ::llvm::isa<::mlir::ShapedType>(t)
      ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>(t).cloneWith(std::nullopt, e))
      : ::mlir::Type(e);
  }

  std::optional<int64_t> TourDialect::rank(::mlir::Type t) {
    if (!(::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank()))
      return std::nullopt;
    return ::llvm::cast<::mlir::ShapedType>(t).getRank();
  }

  // The size of a dimension, counted from the end if `i` is negative.
  std::optional<int64_t> TourDialect::dim(::mlir::Type t, int64_t i) {
    if (!(
      (::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank())
        && -::llvm::cast<::mlir::ShapedType>(t).getRank() <= i
        && i < ::llvm::cast<::mlir::ShapedType>(t).getRank()))
      return std::nullopt;
    return ::llvm::cast<::mlir::ShapedType>(t)
      .getDimSize(i < 0 ? i + ::llvm::cast<::mlir::ShapedType>(t).getRank() : i);
  }

  // Whether two sizes can be equal at run time.
  bool TourDialect::compatible(int64_t a, int64_t b) {
    return (a == ::mlir::ShapedType::kDynamic) || (b == ::mlir::ShapedType::kDynamic) || (a == b);
  }

  // The element type of a container; any other type is its own.
  ::mlir::Type TourDialect::element(::mlir::Type t) {
    return ::llvm::isa<::mlir::ShapedType>(t)
      ? ::llvm::cast<::mlir::ShapedType>(t).getElementType()
      : ::mlir::Type(t);
  }

  std::optional<::mlir::Type> TourDialect::tensor(
    const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e) {
    if (!(
      ::llvm::all_of(sizes, [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); })
        && ::mlir::TensorType::isValidElementType(e)))
      return std::nullopt;
    return ::mlir::RankedTensorType::get(sizes, e);
  }
}];

def Tour_JumpOp : Op<Tour_Dialect, "jump", [
    Terminator,
    Tour_TypesArgumentsTypesTargetArgumentsRule
  ]> {
  let arguments = (ins Variadic<AnyType>:$arguments);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict";
  let extraClassDefinition = Tour_Functions;
}

#endif // IRDEF_tour_TD
