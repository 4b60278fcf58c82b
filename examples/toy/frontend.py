"""From Toy's text to IR. The syntax is a part of Python's, so `ast` reads it."""

from __future__ import annotations

import ast

from irdef.dialects import builtin, func
from irdef.runtime import Block, Context, FileLineColLoc, InsertionPoint, IRError, Region, Value

from . import toy

_OPERATORS: dict[type, type[toy.AddOp | toy.MulOp | toy.MatmulOp]] = {
    ast.Add: toy.AddOp,
    ast.Mult: toy.MulOp,
    ast.MatMult: toy.MatmulOp,
}


def read(text: str, file: str = "<toy>") -> builtin.ModuleOp:
    """A module whose `main` runs the program's statements."""
    with Context(toy, func):
        try:
            program = ast.parse(text).body
        except SyntaxError as error:
            place = FileLineColLoc.get(file, error.lineno or 1, error.offset or 1)
            raise IRError(error.msg, place) from None
        reader = _Reader(file, {s.name: s for s in program if isinstance(s, ast.FunctionDef)})
        statements = [each for each in program if not isinstance(each, ast.FunctionDef)]
        reader.function("main", Block(), {}, statements)
        return reader.module


class _Reader:
    def __init__(self, file: str, definitions: dict[str, ast.FunctionDef]) -> None:
        self.file = file
        self.definitions = definitions
        self.module = builtin.ModuleOp()
        self.functions: dict[str, func.FuncOp] = {}
        self.unfinished: set[str] = set()

    def at(self, node: ast.expr | ast.stmt) -> FileLineColLoc:
        return FileLineColLoc.get(self.file, node.lineno, node.col_offset + 1)

    def function(
        self, name: str, block: Block, scope: dict[str, Value], body: list[ast.stmt]
    ) -> func.FuncOp:
        results: list[Value] = []
        with InsertionPoint(block):
            for node in body:
                match node:
                    case ast.Assign([ast.Name(variable)], value):
                        scope[variable] = self.expression(value, scope)
                    case ast.Expr(ast.Call(ast.Name("print"), [value], [])):
                        toy.PrintOp(self.expression(value, scope), loc=self.at(node))
                    case ast.Return(ast.expr() as value) if node is body[-1] and name != "main":
                        results.append(self.expression(value, scope))
                    case _:
                        raise IRError("expected `x = ...` or `print(...)`", self.at(node))
            func.ReturnOp(results)
        inputs = [argument.type for argument in block.arguments]
        signature = builtin.FunctionType.get(inputs, [result.type for result in results])
        visibility = None if name == "main" else "private"
        with InsertionPoint(self.module.body.entry):
            return func.FuncOp(name, signature, sym_visibility=visibility, body=Region(block))

    def expression(self, node: ast.expr, scope: dict[str, Value]) -> Value:
        loc = self.at(node)
        match node:
            case ast.Name(name):
                if name not in scope:
                    raise IRError(f"there is no variable named `{name}`", loc)
                return scope[name]
            case ast.List():
                return toy.ConstantOp(self.literal(node), loc=loc).result
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                lhs, rhs = self.expression(left, scope), self.expression(right, scope)
                return _OPERATORS[type(operator)](lhs, rhs, loc=loc).result
            case ast.Attribute(value, "T"):
                return toy.TransposeOp(self.expression(value, scope), loc=loc).result
            case ast.Call(
                ast.Name("reshape"),
                [value, ast.Constant(int(rows)), ast.Constant(int(columns))],
                [],
            ):
                source = self.expression(value, scope)
                return toy.ReshapeOp(source, result_type=_matrix(rows, columns), loc=loc).result
            case ast.Call(ast.Name(name), values, []) if name in self.definitions:
                arguments = [self.expression(value, scope) for value in values]
                callee = self.specialized(self.definitions[name], arguments, loc)
                types = callee.function_type.results
                return func.CallOp(
                    callee.sym_name, arguments, results_types=types, loc=loc
                ).results[0]
        raise IRError(f"`{ast.unparse(node)}` is not an expression of Toy", loc)

    def literal(self, node: ast.List) -> builtin.DenseElementsAttr:
        try:
            rows = [[float(number) for number in row] for row in ast.literal_eval(node)]
            (columns,) = {len(row) for row in rows}
        except (TypeError, ValueError, OverflowError):
            message = "a matrix is rows of numbers, all of one length: `[[1, 2], [3, 4]]`"
            raise IRError(message, self.at(node)) from None
        numbers = [number for row in rows for number in row]
        return builtin.DenseElementsAttr.of_floats(numbers, _matrix(len(rows), columns))

    def specialized(
        self, definition: ast.FunctionDef, arguments: list[Value], loc: FileLineColLoc
    ) -> func.FuncOp:
        """A function is compiled once for each set of shapes that it is called with."""
        parameters = [parameter.arg for parameter in definition.args.args]
        if len(parameters) != len(arguments):
            raise IRError(f"`{definition.name}` takes ({', '.join(parameters)})", loc)
        if not isinstance(definition.body[-1], ast.Return):
            raise IRError(f"`{definition.name}` must end in `return`", self.at(definition))
        if definition.name in self.unfinished:
            raise IRError(f"`{definition.name}` would call itself forever", loc)
        types = [argument.cast(builtin.RankedTensorType).type for argument in arguments]
        name = f"{definition.name}.{'.'.join('x'.join(map(str, each.shape)) for each in types)}"
        if name not in self.functions:
            block = Block(*types)
            scope: dict[str, Value] = dict(zip(parameters, block.arguments, strict=True))
            self.unfinished.add(definition.name)
            self.functions[name] = self.function(name, block, scope, definition.body)
            self.unfinished.remove(definition.name)
        return self.functions[name]


def _matrix(rows: int, columns: int) -> builtin.RankedTensorType:
    f64 = builtin.FloatType.get(builtin.FloatFormat.F64)
    return builtin.RankedTensorType.get([rows, columns], f64)
