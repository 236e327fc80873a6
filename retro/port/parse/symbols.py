"""The types, variables, functions and enumerators that clang's declarations stand for."""

from typing import Any

from clang.cindex import StorageClass, TypeKind

from retro.port import build, library
from retro.port.parse import libclang
from retro.port.parse.compiler import Unit
from retro.port.parse.libclang import Cursor, Kind
from retro.port.parse.repairs import own_name
from retro.port.refusal import Refusal
from retro.port.tree import Constant, Function, Role, Variable
from retro.port.types import *

MAX_ARRAY_BYTES = 1 << 20

_SIMPLE: dict[Any, Type] = {
    TypeKind.VOID: VOID, TypeKind.BOOL: INT, TypeKind.ENUM: INT,
    TypeKind.CHAR_S: CHAR, TypeKind.SCHAR: CHAR, TypeKind.UCHAR: BYTE,
    TypeKind.SHORT: INT, TypeKind.INT: INT, TypeKind.USHORT: UNSIGNED, TypeKind.UINT: UNSIGNED,
    TypeKind.LONG: LONG, TypeKind.ULONG: Int(32, signed=False),
    TypeKind.LONGLONG: LONG, TypeKind.ULONGLONG: Int(32, signed=False),  # Borland ignored a second `long`
    TypeKind.FLOAT: FLOAT, TypeKind.DOUBLE: DOUBLE, TypeKind.LONGDOUBLE: DOUBLE,
}  # fmt: skip
_VIEWS: dict[str, Type] = {"_new_text": View.TEXT, **{view.value: view for view in View}}


def is_reference(declaration: Cursor) -> bool:
    """A C++ reference is a pointer that is followed at every use. A const one is as good as a copy."""
    type = declaration.type.get_canonical()
    return bool(type.kind == TypeKind.LVALUEREFERENCE and not type.get_pointee().is_const_qualified())


def _overlay(type: Type) -> None:
    if isinstance(record := innermost(type), Record):
        record.overlaid = True
        for member in record.fields:
            _overlay(member.type)


class Symbols:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.library: dict[str, Function] = {}
        self._functions: dict[str, Function] = {}
        self._records: dict[int, Record] = {}
        self._fields: dict[int, Field] = {}
        self._variables: dict[int, Variable] = {}
        self._enumerators: dict[int, Constant] = {}
        self.undeclared: list[Variable] = []  # the headers' variables that the port must make itself

    def type(self, declared: Any) -> Type:
        type = declared.get_canonical()
        kind = type.kind
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        if kind == TypeKind.LVALUEREFERENCE and type.get_pointee().is_const_qualified():
            return self.type(type.get_pointee())
        if kind in (TypeKind.POINTER, TypeKind.LVALUEREFERENCE):
            return Pointer(self.type(type.get_pointee()))
        if kind in (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY):
            array = Array(self.type(type.element_type), max(type.get_array_size(), 1))
            if size_of(array) > MAX_ARRAY_BYTES:
                raise Refusal("this array is larger than all of DOS's memory")
            return array
        if kind in (TypeKind.FUNCTIONPROTO, TypeKind.FUNCTIONNOPROTO):
            parameters = type.argument_types() if kind == TypeKind.FUNCTIONPROTO else []
            return Signature(self.type(type.get_result()), tuple(map(self.type, parameters)))
        if kind == TypeKind.RECORD:
            return self.record(type.get_declaration())
        if kind == TypeKind.VARIABLEARRAY:
            raise Refusal("the size of an array must be a constant")
        raise Refusal(f"the type {declared.spelling} is not supported")

    def record(self, declaration: Cursor) -> Record:
        key = libclang.identity(declaration)
        if key in self._records:
            return self._records[key]
        if declaration.kind == Kind.CLASS_DECL:
            raise Refusal("classes are not supported")
        name = own_name(declaration.spelling)
        record = self._records[key] = Record(
            name if name.isidentifier() else "",
            is_union=declaration.kind == Kind.UNION_DECL,
            library=not self._unit.source_at(declaration.location),
        )
        for member in declaration.type.get_fields():
            type = self.type(member.type)
            if member.is_bitfield() and isinstance(type, Int):
                type = Int(max(member.get_bitfield_width(), 1), type.signed)
            name = member.spelling if member.spelling.isidentifier() else f"unnamed{len(record.fields)}"
            record.fields.append(self._fields.setdefault(libclang.identity(member), Field(name, type)))
            self._name_after(record.fields[-1])
        if record.is_union and not holds_pointers(record):  # a pointer has no bytes to share
            _overlay(record)
        return record

    def field(self, declaration: Cursor) -> Field:
        if declaration is None or declaration.kind != Kind.FIELD_DECL:
            raise Refusal("classes are not supported")
        self.record(declaration.semantic_parent)
        return self._fields[libclang.identity(declaration)]

    @staticmethod
    def _name_after(user: Variable | Field) -> None:
        type = innermost(user.type.target if isinstance(user.type, Pointer) else user.type)
        if isinstance(type, Record) and not type.name:
            type.name = user.name.title().replace("_", "")

    def variable(self, declaration: Cursor, scope: tuple[int, ...] = ()) -> Variable:
        key = libclang.identity(declaration)
        if key not in self._variables:
            type = self.type((declaration.get_definition() or declaration).type)
            if declaration.kind == Kind.PARM_DECL:
                role = Role.PARAMETER
                type = Pointer(type) if isinstance(type, Signature) else type
                type = Pointer(type.element) if isinstance(type, Array) else type
            elif not scope or declaration.storage_class == StorageClass.EXTERN:
                role = Role.GLOBAL
            else:
                role = Role.STATIC if declaration.storage_class == StorageClass.STATIC else Role.LOCAL
            self._variables[key] = Variable(own_name(declaration.spelling) or "_", type, role, scope)
            self._name_after(self._variables[key])
            if not self._unit.source_at(declaration.location):
                if library.module_of(declaration.spelling):
                    self._variables[key].role = Role.LIBRARY
                else:
                    self.undeclared.append(self._variables[key])
        return self._variables[key]

    def enumerator(self, declaration: Cursor) -> Constant:
        key = libclang.identity(declaration)
        if key not in self._enumerators:
            location = declaration.location
            line = self._unit.line(location) if self._unit.source_at(location) else None
            value = build.number((declaration.enum_value - INT.low) % (1 << INT.bits) + INT.low)
            self._enumerators[key] = Constant(own_name(declaration.spelling), value, line)
        return self._enumerators[key]

    def declare_library(self, cursor: Cursor) -> None:
        def type(declared: Any) -> Type:
            return _VIEWS.get(declared.spelling) or self.type(declared)

        name = own_name(cursor.spelling)
        parameters = [
            Variable(item.spelling, type(item.type), Role.PARAMETER) for item in cursor.get_arguments()
        ]
        variadic = cursor.type.kind == TypeKind.FUNCTIONPROTO and cursor.type.is_function_variadic()
        line = self._unit.line(cursor.location)
        self.library[name] = Function(name, type(cursor.result_type), line, parameters, [], True, variadic)

    def _function_key(self, declaration: Cursor) -> str:
        """C++ tells overloads apart by their types. In C only the name counts."""
        return str(declaration.get_usr()) if self._unit.is_cpp else own_name(declaration.spelling)

    def define_function(self, cursor: Cursor) -> Function:
        if cursor.type.kind == TypeKind.FUNCTIONPROTO and cursor.type.is_function_variadic():
            raise Refusal("variable argument lists are not supported")
        if cursor.result_type.kind == TypeKind.LVALUEREFERENCE or cursor.spelling.startswith("operator "):
            raise Refusal("functions that return a reference are not supported")
        parameters = [self.variable(item) for item in cursor.get_arguments()]
        name, line = own_name(cursor.spelling), self._unit.line(cursor.location)
        function = Function(name, self.type(cursor.result_type), line, parameters)
        return self._functions.setdefault(self._function_key(cursor), function)

    def function(self, declaration: Cursor) -> Function:
        name = own_name(declaration.spelling)
        function = self._functions.get(self._function_key(declaration)) or self.library.get(name)
        if function is None:
            raise Refusal(f"{name}() is not defined in the program, and is not in the supported library")
        return function
