// Exported by irdef from shared.irdef.

#ifndef IRDEF_shared_TD
#define IRDEF_shared_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Interfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// The C++ needs #include "llvm/ADT/DynamicAPInt.h".
// The C++ needs #include "mlir/IR/TypeUtilities.h".

def Shared_Dialect : Dialect {
  let name = "shared";
  let cppNamespace = "::mlir::shared";
  let summary = "Functions, interfaces and formats, each of which C++ has once.";
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    static std::optional<int64_t> width(::mlir::Type t);
    static std::optional<int64_t> toInt64(const ::llvm::DynamicAPInt &n);
    static std::optional<int64_t> leaves(::mlir::Type t);
    static ::llvm::DynamicAPInt sumOf(::llvm::ArrayRef<int64_t> all);
    static std::optional<::llvm::SmallVector<int64_t>> tail(::mlir::Type t);
    static std::optional<::llvm::SmallVector<int64_t>> shape(::mlir::Type t);
    // As `all[from:to]` in Python.
    template <typename List> static List slice(const List &all, int64_t from, int64_t to) {
      int64_t n = all.size();
      from = std::clamp<int64_t>(from < 0 ? from + n : from, 0, n);
      to = std::clamp<int64_t>(to < 0 ? to + n : to, from, n);
      return List(all.begin() + from, all.begin() + to);
    }
    static ::mlir::Type element(::mlir::Type t);
    static std::optional<::mlir::Type> tensor(
      const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e);
    static uint64_t other(uint64_t side);
    static std::optional<int64_t> rank(::mlir::Type t);
    static bool isF32I8(::mlir::Type self);
    static bool isRankedTensorOfF32I8(::mlir::Type self);
    static std::optional<std::optional<int64_t>> lastSize(::mlir::Type t);
    static bool isStatic(::mlir::Type t);
    static bool isRankedType(::mlir::Type self);
    static std::optional<int64_t> dim(::mlir::Type t, int64_t i);
    static int64_t orOne(std::optional<int64_t> n);
    static bool isRows(::mlir::Type self);
    static std::optional<::mlir::Type> mask(::mlir::MLIRContext *context, int64_t count);
    static std::optional<::mlir::Type> vector(
      const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e);
    static bool isI32Attr(::mlir::Attribute self);
  }];
}

def Shared_Side : IntEnumAttr<I32, "Side", "Side", [
    IntEnumAttrCaseBase<I32, "left", "left", 0>,
    IntEnumAttrCaseBase<I32, "right", "right", 1>
  ]> {
  let cppNamespace = "::mlir::shared";
}

def Shared_Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::mlir::shared";
  let methods = [
    InterfaceMethod<"", "int64_t", "lanes">,
    InterfaceMethod<"", "int64_t", "bits">,
    InterfaceMethod<"", "bool", "isWider", (ins "int64_t":$than)>
  ];
}

def Shared_Costed : OpInterface<"Costed"> {
  let cppNamespace = "::mlir::shared";
  let methods = [
    InterfaceMethod<"The cycles that it takes.", "int64_t", "cost", (ins "uint64_t":$side)>
  ];
}

def Shared_BuiltinStringParameter : AttrOrTypeParameter<"::mlir::StringAttr", "#builtin.string"> {
  let defaultValue = [{::mlir::StringAttr()}];
}

def Shared_PackType : TypeDef<Shared_Dialect, "Pack", [Shared_Sized]> {
  let mnemonic = "pack";
  let parameters = (ins
    "int64_t":$lanes,
    "::mlir::IntegerType":$cell,
    Shared_BuiltinStringParameter:$label
  );
  let assemblyFormat = "`<` $lanes `,` $cell (`,` $label^)? `>`";
  let genVerifyDecl = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(
      ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError,
      int64_t lanes,
      ::mlir::IntegerType cell,
      ::mlir::StringAttr label) {
      if (!(((-2147483648) <= lanes) && (lanes < 2147483648)))
        return emitError() << "lanes must be SInt<32>";
      return ::mlir::success();
    }
    int64_t $cppClass::lanes() const {
      return getLanes();
    }
    int64_t $cppClass::bits() const {
      auto width = SharedDialect::width(getCell());
      if (!width)
        ::llvm::report_fatal_error("bits has no value");
      auto toInt64 = SharedDialect::toInt64(
        ::llvm::DynamicAPInt(int64_t(getLanes())) * ::llvm::DynamicAPInt(int64_t(*width)));
      if (!toInt64)
        ::llvm::report_fatal_error("bits has no value");
      return *toInt64;
    }
    bool $cppClass::isWider(int64_t than) const {
      return this->bits() > than;
    }
  }];
  let extraClassDeclaration = [{
    int64_t lanes() const;
    int64_t bits() const;
    bool isWider(int64_t than) const;
  }];
}

def Shared_FewRule
  : PredOpTrait<
    "too many leaves",
    CPred<[{(
      SharedDialect::leaves(getX().getType()).has_value()
        && ((*SharedDialect::leaves(getX().getType())) <= 2))}]>>;

def Shared_RTypeTensorTailXTypeElementXTypeRule
  : PredOpTrait<
    "r.type == tensor(tail(x.type), element(x.type))",
    CPred<[{[&]() -> bool {
      auto tail = SharedDialect::tail(getX().getType());
      if (!tail) return false;
      auto tensor = SharedDialect::tensor(*tail, SharedDialect::element(getX().getType()));
      if (!tensor) return false;
      return getR().getType() == *tensor;
    }()}]>>;

def Shared_RowsConstraint
  : Type<
    CPred<[{::mlir::shared::SharedDialect::isRows($_self)}]>, "Rows", "::mlir::RankedTensorType">;

def Shared_FirstOp : Op<Shared_Dialect, "first", [
    Shared_FewRule,
    Shared_RTypeTensorTailXTypeElementXTypeRule,
    InferTypeOpAdaptor,
    Shared_Costed
  ]> {
  let arguments = (ins Shared_RowsConstraint:$x);
  let results = (outs AnyRankedTensor:$r);
  let assemblyFormat = "$x attr-dict `:` type($x)";
  let extraClassDeclaration = [{
    // The cycles that it takes.
    int64_t cost(uint64_t side);
  }];
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      auto fail = [&] {
        return ::mlir::emitOptionalError(location, "cannot infer the result types");
      };
      if (!::llvm::isa<::mlir::RankedTensorType>(adaptor.getX().getType()))
        return fail();
      auto tail = SharedDialect::tail(adaptor.getX().getType());
      if (!tail)
        return fail();
      auto tensor = SharedDialect::tensor(*tail, SharedDialect::element(adaptor.getX().getType()));
      if (!tensor)
        return fail();
      types.push_back(*tensor);
      return ::mlir::success();
    }
    int64_t $cppClass::cost(uint64_t side) {
      if (
        ::mlir::shared::Side(SharedDialect::other(uint64_t(::mlir::shared::Side(side))))
          == ::mlir::shared::Side::left) {
        auto rank = SharedDialect::rank(getX().getType());
        if (!rank)
          ::llvm::report_fatal_error("cost has no value");
        return *rank;
      }
      return 0;
    }
  }];
}

def Shared_SizedConstraint
  : Type<CPred<[{::llvm::isa<::mlir::shared::Sized>($_self)}]>, "Sized", "::mlir::Type">;

def Shared_HoldOp : Op<Shared_Dialect, "hold", [Shared_FewRule]> {
  let arguments = (ins AnyTypeOf<[AnyTuple, Shared_SizedConstraint]>:$x);
}

def Shared_RTypeMaskCountRule
  : PredOpTrait<
    "r.type == mask(count)",
    CPred<[{[&]() -> bool {
      auto mask = SharedDialect::mask(
        getContext(), ::llvm::cast<::mlir::IntegerAttr>(getCountAttr()).getValue().getSExtValue());
      if (!mask) return false;
      return getR().getType() == *mask;
    }()}]>>;

def Shared_TestOp : Op<Shared_Dialect, "test", [
    AllElementTypesMatch<["a", "b"]>,
    Shared_RTypeMaskCountRule,
    InferTypeOpAdaptor
  ]> {
  let arguments = (ins
    AnyType:$a,
    AnyType:$b,
    Variadic<I1>:$more,
    I32Attr:$count,
    OptionalAttr<Shared_Side>:$side
  );
  let results = (outs AnyType:$r);
  let assemblyFormat =
    "$a `,` $b `[` $more `]` $count (`from` $side^):(`both`)? attr-dict `:` type($a) `,` "
    "type($b)";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      auto fail = [&] {
        return ::mlir::emitOptionalError(location, "cannot infer the result types");
      };
      ::mlir::Attribute countAttr = adaptor.getCountAttr()
        ? ::mlir::Attribute(adaptor.getCountAttr())
        : (adaptor.getAttributes() ? adaptor.getAttributes().get("count") : nullptr);
      if (!(bool(countAttr) && SharedDialect::isI32Attr(countAttr)))
        return fail();
      if (!bool(countAttr))
        return fail();
      auto mask = SharedDialect::mask(
        context, ::llvm::cast<::mlir::IntegerAttr>(countAttr).getValue().getSExtValue());
      if (!mask)
        return fail();
      types.push_back(*mask);
      return ::mlir::success();
    }
  }];
}

def Shared_FunctionOp : Op<Shared_Dialect, "function", [
    IsolatedFromAbove,
    Symbol,
    FunctionOpInterface
  ]> {
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<StrAttr>:$sym_visibility,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs
  );
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return getBody().empty() ? nullptr : &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
    bool isDeclaration() { return getBody().empty(); }
  }];
}

def Shared_CallOp : Op<Shared_Dialect, "call", [CallOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arguments);
  let results = (outs Variadic<AnyType>:$results);
  let extraClassDeclaration = [{
    ::mlir::CallInterfaceCallable getCallableForCallee() {
      return (*this)->getAttrOfType<::mlir::SymbolRefAttr>(getCalleeAttrName());
    }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      (*this)->setAttr(getCalleeAttrName(), ::llvm::cast<::mlir::SymbolRefAttr>(callee));
    }
    ::mlir::MutableOperandRange getArgOperandsMutable() {
      return ::mlir::MutableOperandRange(getArgumentsMutable());
    }
    ::mlir::Operation::operand_range getArgOperands() { return getArgOperandsMutable(); }
    ::mlir::ArrayAttr getArgAttrsAttr() {
      return (*this)->getAttrOfType<::mlir::ArrayAttr>("arg_attrs");
    }
    void setArgAttrsAttr(::mlir::ArrayAttr all) { (*this)->setAttr("arg_attrs", all); }
    ::mlir::Attribute removeArgAttrsAttr() { return (*this)->removeAttr("arg_attrs"); }
    ::mlir::ArrayAttr getResAttrsAttr() {
      return (*this)->getAttrOfType<::mlir::ArrayAttr>("res_attrs");
    }
    void setResAttrsAttr(::mlir::ArrayAttr all) { (*this)->setAttr("res_attrs", all); }
    ::mlir::Attribute removeResAttrsAttr() { return (*this)->removeAttr("res_attrs"); }
  }];
  let hasVerifier = 1;
  // The verifier must check: lookup(callee) is FunctionOpInterface (from CallLike<callee,
  // arguments>)
  // The verifier must check: types(arguments) == lookup(callee).function_type.inputs (from
  // CallLike<callee, arguments>)
  // The verifier must check: types(results) == lookup(callee).function_type.results (from
  // CallLike<callee, arguments>)
}

def Shared_ValuesMustMatchTheArgumentsOfNextRule
  : PredOpTrait<
    "`values` must match the arguments of `next`",
    CPred<[{::llvm::equal(
      ::mlir::TypeRange(::mlir::ValueRange(getValues())),
      ::mlir::TypeRange(::mlir::ValueRange(getNext()->getArguments())))}]>>;

// The static members of the dialect. Shared_JumpOp brings them into the C++.
defvar Shared_Functions = [{
  // The number of bits in an integer or a float.
  std::optional<int64_t> SharedDialect::width(::mlir::Type t) {
    if (!t.isIntOrFloat())
      return std::nullopt;
    return int64_t(t.getIntOrFloatBitWidth());
  }

  std::optional<int64_t> SharedDialect::toInt64(const ::llvm::DynamicAPInt &n) {
    if (n < INT64_MIN || n > INT64_MAX)
      return std::nullopt;
    return int64_t(n);
  }

  std::optional<int64_t> SharedDialect::leaves(::mlir::Type t) {
    if (::llvm::isa<::mlir::TupleType>(t)) {
      if (!::llvm::all_of(
        ::llvm::cast<::mlir::TupleType>(t).getTypes(),
        [&](auto each0) { return SharedDialect::leaves(each0).has_value(); }))
        return std::nullopt;
      auto toInt64 = SharedDialect::toInt64(SharedDialect::sumOf(::llvm::map_to_vector(
        ::llvm::cast<::mlir::TupleType>(t).getTypes(),
        [&](auto each0) { return *SharedDialect::leaves(each0); })));
      if (!toInt64)
        return std::nullopt;
      return *toInt64;
    }
    return 1;
  }

  ::llvm::DynamicAPInt SharedDialect::sumOf(::llvm::ArrayRef<int64_t> all) {
    ::llvm::DynamicAPInt total(0);
    for (int64_t n : all) { total += n; }
    return total;
  }

  std::optional<::llvm::SmallVector<int64_t>> SharedDialect::tail(::mlir::Type t) {
    auto shape = SharedDialect::shape(t);
    if (!shape)
      return std::nullopt;
    auto sizes = *shape;
    if (!sizes.empty())
      return SharedDialect::slice(sizes, 1, INT64_MAX);
    return std::nullopt;
  }

  std::optional<::llvm::SmallVector<int64_t>> SharedDialect::shape(::mlir::Type t) {
    if (!(::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank()))
      return std::nullopt;
    return ::llvm::to_vector_of<int64_t>(::llvm::cast<::mlir::ShapedType>(t).getShape());
  }

  // The element type of a container; any other type is its own.
  ::mlir::Type SharedDialect::element(::mlir::Type t) {
    return ::llvm::isa<::mlir::ShapedType>(t)
      ? ::llvm::cast<::mlir::ShapedType>(t).getElementType()
      : ::mlir::Type(t);
  }

  std::optional<::mlir::Type> SharedDialect::tensor(
    const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e) {
    if (!(
      ::llvm::all_of(sizes, [](int64_t n) { return n >= 0 || ::mlir::ShapedType::isDynamic(n); })
        && ::mlir::TensorType::isValidElementType(e)))
      return std::nullopt;
    return ::mlir::RankedTensorType::get(sizes, e);
  }

  uint64_t SharedDialect::other(uint64_t side) {
    if (::mlir::shared::Side(side) == ::mlir::shared::Side::left)
      return uint64_t(::mlir::shared::Side::right);
    return uint64_t(::mlir::shared::Side::left);
  }

  std::optional<int64_t> SharedDialect::rank(::mlir::Type t) {
    if (!(::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank()))
      return std::nullopt;
    return ::llvm::cast<::mlir::ShapedType>(t).getRank();
  }

  // f32 | i8
  bool SharedDialect::isF32I8(::mlir::Type self) {
    return ::llvm::isa<::mlir::Float32Type>(self) || self.isSignlessInteger(8);
  }

  // RankedTensorOf<f32 | i8>
  bool SharedDialect::isRankedTensorOfF32I8(::mlir::Type self) {
    return ::llvm::isa<::mlir::RankedTensorType>(self)
      && SharedDialect::isF32I8(::llvm::cast<::mlir::ShapedType>(self).getElementType());
  }

  std::optional<std::optional<int64_t>> SharedDialect::lastSize(::mlir::Type t) {
    if (!(!SharedDialect::isStatic(t) || SharedDialect::rank(t).has_value()))
      return std::nullopt;
    if (SharedDialect::isStatic(t) && ((*SharedDialect::rank(t)) > 0)) {
      auto dim = SharedDialect::dim(t, -1);
      if (!dim)
        return std::nullopt;
      if (!(*dim != ::mlir::ShapedType::kDynamic))
        return std::nullopt;
      return std::optional<int64_t>(*dim);
    }
    return std::optional<int64_t>();
  }

  bool SharedDialect::isStatic(::mlir::Type t) {
    return SharedDialect::isRankedType(t)
      && (!::llvm::is_contained(
        ::llvm::cast<::mlir::ShapedType>(t).getShape(), ::mlir::ShapedType::kDynamic));
  }

  // RankedType
  bool SharedDialect::isRankedType(::mlir::Type self) {
    return ::llvm::isa<::mlir::ShapedType>(self)
      && ::llvm::cast<::mlir::ShapedType>(self).hasRank();
  }

  // The size of a dimension, counted from the end if `i` is negative.
  std::optional<int64_t> SharedDialect::dim(::mlir::Type t, int64_t i) {
    if (!(
      (::llvm::isa<::mlir::ShapedType>(t) && ::llvm::cast<::mlir::ShapedType>(t).hasRank())
        && -::llvm::cast<::mlir::ShapedType>(t).getRank() <= i
        && i < ::llvm::cast<::mlir::ShapedType>(t).getRank()))
      return std::nullopt;
    return ::llvm::cast<::mlir::ShapedType>(t)
      .getDimSize(i < 0 ? i + ::llvm::cast<::mlir::ShapedType>(t).getRank() : i);
  }

  int64_t SharedDialect::orOne(std::optional<int64_t> n) {
    if (!n.has_value())
      return 1;
    return *n;
  }

  // Rows
  bool SharedDialect::isRows(::mlir::Type self) {
    if (!SharedDialect::isRankedTensorOfF32I8(self))
      return false;
    auto rank = SharedDialect::rank(self);
    if (!rank)
      return false;
    if (!(*rank >= 1))
      return false;
    auto lastSize = SharedDialect::lastSize(self);
    if (!lastSize)
      return false;
    return SharedDialect::orOne(*lastSize) < 9;
  }

  std::optional<::mlir::Type> SharedDialect::mask(::mlir::MLIRContext *context, int64_t count) {
    auto vector = SharedDialect::vector(
      ::llvm::SmallVector<int64_t>{count}, ::mlir::IntegerType::get(context, 1));
    if (!vector)
      return std::nullopt;
    return *vector;
  }

  std::optional<::mlir::Type> SharedDialect::vector(
    const ::llvm::SmallVector<int64_t> &sizes, ::mlir::Type e) {
    if (!(
      ::llvm::all_of(sizes, [](int64_t n) { return n > 0; })
        && ::mlir::VectorType::isValidElementType(e)))
      return std::nullopt;
    return ::mlir::VectorType::get(sizes, e);
  }

  // I32Attr
  bool SharedDialect::isI32Attr(::mlir::Attribute self) {
    return ::llvm::isa<::mlir::IntegerAttr>(self)
      && ::llvm::cast<::mlir::TypedAttr>(self).getType().isSignlessInteger(32);
  }
}];

def Shared_JumpOp : Op<Shared_Dialect, "jump", [
    Terminator,
    Shared_ValuesMustMatchTheArgumentsOfNextRule,
    BranchOpInterface
  ]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$next);
  let extraClassDeclaration = [{
    ::mlir::SuccessorOperands getSuccessorOperands(unsigned index) {
      return ::mlir::SuccessorOperands(::mlir::MutableOperandRange(getValuesMutable()));
    }
  }];
  let extraClassDefinition = Shared_Functions;
}

#endif // IRDEF_shared_TD
