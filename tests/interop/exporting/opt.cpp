// Parses, verifies and prints its argument with an exported dialect, whose class DIALECT names.
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dialect-decls.inc"
#include "enum-decls.inc"
#include "op-interface-decls.inc"
#include "type-interface-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

#include "dialect-defs.inc"
#include "enum-defs.inc"
#include "op-interface-defs.inc"
#include "type-interface-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

// What the export has only declared.
#include "by-hand.inc"

void DIALECT::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

int main(int, char **arguments) {
  mlir::MLIRContext context;
  context.allowUnregisteredDialects();
  context.loadDialect<DIALECT>();
  auto module = mlir::parseSourceString<mlir::ModuleOp>(arguments[1], &context);
  if (!module)
    return 1;
  module->print(llvm::outs());
}
