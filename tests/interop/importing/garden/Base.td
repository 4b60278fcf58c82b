// Stand-ins for the base classes of ODS: only the names and fields that the importer reads.

def ins;
def outs;

class Pred;
class CPred<string cpp> : Pred { string predExpr = cpp; }
class Compound<list<Pred> parts> : Pred { list<Pred> children = parts; }
class And<list<Pred> parts> : Compound<parts>;
class Or<list<Pred> parts> : Compound<parts>;
class Neg<Pred part> : Compound<[part]>;
class SubstLeaves<string old, string new, Pred part> : Compound<[part]> {
  string pattern = old;
  string replacement = new;
}

class Documented {
  string summary = "";
  string description = "";
}

class Dialect<string word> : Documented {
  string name = word;
  string cppNamespace = "::" # word;
}

class IsA<Dialect owner, string cpp>
    : CPred<"isa<" # owner.cppNamespace # "::" # cpp # ">($_self)">;

class Constraint<Pred test> : Documented { Pred predicate = test; }
class TypeConstraint<Pred test> : Constraint<test> { string cppType = ""; }
class Wrapper<TypeConstraint inner> : TypeConstraint<inner.predicate> {
  TypeConstraint baseType = inner;
}
class Optional<TypeConstraint inner> : Wrapper<inner>;
class Variadic<TypeConstraint inner> : Wrapper<inner>;

class Attr<Pred test> : Constraint<test> {
  Attr baseAttr = ?;
  bit isOptional = 0;
  string defaultValue = "";
  string storageType = "";
}
class Like<Attr inner> : Attr<inner.predicate> {
  let baseAttr = inner;
  let storageType = inner.storageType;
}
class Maybe<Attr inner> : Like<inner> { let isOptional = 1; }
class Usually<Attr inner, string cpp> : Like<inner> { let defaultValue = cpp; }

class Case<string cpp, int number, string spelling> {
  string symbol = cpp;
  int value = number;
  string str = spelling;
}
class EnumInfo<Dialect owner, string cpp, list<Case> cases> : Attr<IsA<owner, cpp # "Attr">> {
  string className = cpp;
  string cppNamespace = owner.cppNamespace;
  list<Case> enumerants = cases;
}

class AttrOrTypeDef<Dialect owner, string cpp, string word> {
  Dialect dialect = owner;
  string cppClassName = cpp;
  string mnemonic = word;
  dag parameters = (ins);
  string assemblyFormat = "";
}
class TypeDef<Dialect owner, string cpp, string word>
    : AttrOrTypeDef<owner, cpp, word>, TypeConstraint<IsA<owner, cpp>> {
  let cppType = owner.cppNamespace # "::" # cpp;
}
class AttrDef<Dialect owner, string cpp, string word>
    : AttrOrTypeDef<owner, cpp, word>, Attr<IsA<owner, cpp>> {
  let storageType = owner.cppNamespace # "::" # cpp;
}

class Trait;
class NativeTrait<string cpp> : Trait { string trait = cpp; }
class PredTrait<string why> : Trait {
  string summary = why;
  Pred predicate = ?;
}
class TypesMatchWith<string why, string source, string target, string cpp> : PredTrait<why> {
  string lhs = source;
  string rhs = target;
  string transformer = cpp;
}

class Op<Dialect owner, string word, list<Trait> marks = []> : Documented {
  Dialect opDialect = owner;
  string opName = word;
  list<Trait> traits = marks;
  dag arguments = (ins);
  dag results = (outs);
  string assemblyFormat = "";
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasFolder = 0;
}
