"""What to write in place of the names of ODS that the language spells another way."""

_EQUATION = "write an equation, such as `require result.type == element(source.type);`"
_WHERE = "narrow a constraint with `where`, as in `I64Attr where self > 0`"
_BOTH = "join constraints with `&`"
_EFFECTS = "write `effects read(x), write(y);`"

ODS_ADVICE = {
    "DefaultValuedAttr": "write `attr name: A = default;`",
    "DefaultValuedStrAttr": 'write `attr name: StrAttr = "default";`',
    "DefaultValuedOptionalAttr": "write `attr name: Optional<A> = default;`",
    "ConfinedAttr": _WHERE,
    "ConfinedType": _WHERE,
    "CPred": _WHERE,
    "AllOfType": _BOTH,
    "AllAttrOf": _BOTH,
    "TypesMatchWith": _EQUATION,
    "OptionalTypesMatchWith": _EQUATION,
    "RangedTypesMatchWith": _EQUATION,
    "InferTypeOpInterface": _EQUATION,
    "InferTypeOpAdaptor": _EQUATION,
    "FirstAttrDerivedResultType": "write `require result.type == value.type;`",
    "PredOpTrait": "write `require condition;`",
    "Arg": _EFFECTS,
    "Res": _EFFECTS,
    "MemoryEffects": _EFFECTS,
    "ArrayRefParameter": "write `Separated<T>`, or `List<T>` for one with square brackets",
    "OptionalParameter": "write `Optional<T>`",
    "DefaultValuedParameter": "write `param name: T = default;`",
    "AttributeSelfTypeParameter": "write `param type: SelfType<T>;`",
}
