// Garden.json is what `llvm-tblgen --dump-json` makes of this file, which needs none of MLIR's.

include "Base.td"
include "Shed.td"

def Garden : Dialect<"garden"> { let summary = "beds and what grows in them"; }

def Seed : TypeConstraint<Or<[CPred<"$_self.isInteger(8)">, CPred<"isa<FloatType>($_self)">]>> {
  let summary = "a byte or a float";
}
def Row : TypeConstraint<And<[
  CPred<"isa<VectorType>($_self)">,
  Neg<CPred<"cast<VectorType>($_self).getRank() > 1">>,
  SubstLeaves<"$_self", "cast<VectorType>($_self).getElementType()", Seed.predicate>]>>;
def Ripe : TypeConstraint<And<[CPred<"isa<FloatType>($_self)">, CPred<"garden::isRipe($_self)">]>>;

def Word : Attr<CPred<"isa<StringAttr>($_self)">>;
def Depth : Attr<And<[
  CPred<"isa<IntegerAttr>($_self)">,
  CPred<"cast<IntegerAttr>($_self).getType().isSignlessInteger(32)">,
  CPred<"cast<IntegerAttr>($_self).getInt() <= 40">]>>;

def Light : EnumInfo<Garden, "Light",
    [Case<"Shade", 0, "shade">, Case<"Sun", 1, "sun">, Case<"Glass", 5, "under-glass">]>;

def Garden_Bed : TypeDef<Garden, "BedType", "bed"> {
  let summary = "room for some plants";
  let parameters = (ins "Type":$crop, "unsigned":$rowCount);
  let assemblyFormat = "`<` $crop `,` $rowCount `>`";
}

def Garden_Label : AttrDef<Garden, "LabelAttr", "label"> {
  let parameters = (ins "StringRef":$text);
  let assemblyFormat = "`<` $text `>`";
}

def Garden_Soil : AttrDef<Garden, "SoilAttr", "soil"> { let parameters = (ins "int":$acidity); }

def Garden_SowOp : Op<Garden, "sow"> {
  let summary = "put seeds in a bed";
  let description = [{
    A can, if there is one, waters them in.
  }];
  let arguments = (ins Variadic<Seed>:$seeds, Usually<Light, "Light::Sun">:$light,
                       Usually<Word, "\"spring\"">:$season, Maybe<Depth>:$depth);
  let results = (outs Garden_Bed:$bed);
  let assemblyFormat = "`(` $seeds `:` type($seeds) `)` (`in` $light^)? attr-dict `:` type($bed)";
}

def Garden_WaterOp : Op<Garden, "water"> {
  let arguments = (ins Garden_Bed:$bed, Optional<Shed_Can>:$can, Maybe<Garden_Label>:$label);
  let assemblyFormat = "$bed (`with` $can^)? (`as` $label^)? attr-dict `:` type($bed)";
}

def Garden_PickOp : Op<Garden, "pick", [TypesMatchWith<"a row yields what it holds",
    "row", "plant", "cast<VectorType>($_self).getElementType()">]> {
  let arguments = (ins Row:$row);
  let results = (outs Seed:$plant);
  let assemblyFormat = "$row attr-dict `:` type($row)";
}

def Garden_TasteOp : Op<Garden, "taste", [NativeTrait<"garden::Seasonal">]> {
  let arguments = (ins Ripe:$fruit);
  let assemblyFormat = "$fruit attr-dict `:` type($fruit)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Garden_GraftOp : Op<Garden, "graft", [TypesMatchWith<"the shoot suits the stock",
    "stock", "shoot", "garden::shootFor($_self)">]> {
  let arguments = (ins Seed:$stock, Seed:$shoot);
  let hasCustomAssemblyFormat = 1;
}

def Garden_WeighOp : Op<Garden, "weigh"> {
  let arguments = (ins Word:$amount);
  let assemblyFormat = "custom<Grams>($amount) attr-dict";
}
