"""What libclang knows and its Python binding does not pass on."""

import ctypes
import os
from functools import cache
from typing import Any

from clang import cindex

Cursor = Any  # the binding has no type annotations
Kind = cindex.CursorKind
Spot = tuple[str, int]  # a file, and an offset in it

_BINARY_OPERATORS = (
    "? .* ->* * / % + - << >> <=> < > <= >= == != & ^ | && || = *= /= %= += -= <<= >>= &= ^= |= ,"
)
_UNARY_OPERATORS = "? x++ x-- ++ -- & * + - ~ ! ? ? ? ?"
_IN_MACRO = 1 << 31


@cache
def _function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, cindex.conf.lib))


def binary_operator(cursor: Cursor) -> str:
    number: int = _function("clang_getCursorBinaryOperatorKind", ctypes.c_int, cindex.Cursor)(cursor)
    return _BINARY_OPERATORS.split()[number]


def unary_operator(cursor: Cursor) -> str:
    number: int = _function("clang_getCursorUnaryOperatorKind", ctypes.c_int, cindex.Cursor)(cursor)
    return _UNARY_OPERATORS.split()[number]


def evaluate(cursor: Cursor, *, real: bool = False) -> Any:
    handle = _function("clang_Cursor_Evaluate", ctypes.c_void_p, cindex.Cursor)(cursor)
    if not handle:
        return None
    name, type = ("Double", ctypes.c_double) if real else ("LongLong", ctypes.c_longlong)
    value = _function(f"clang_EvalResult_getAs{name}", type, ctypes.c_void_p)(handle)
    _function("clang_EvalResult_dispose", None, ctypes.c_void_p)(handle)
    return value


def initializer(declaration: Cursor) -> Cursor | None:
    cursor = _function("clang_Cursor_getVarDeclInitializer", cindex.Cursor, cindex.Cursor)(declaration)
    cursor._tu = declaration._tu
    return cursor if cursor.kind.is_expression() else None


_Visitor = ctypes.CFUNCTYPE(ctypes.c_int, cindex.Cursor, cindex.Cursor, ctypes.py_object)


def _collect(child: Cursor, parent: Cursor, found: list[Cursor]) -> int:
    found.append(child)
    return 1


_COLLECT = _Visitor(_collect)


def children(cursor: Cursor) -> list[Cursor]:
    """As `get_children`, which takes several times as long."""
    found: list[Cursor] = []
    _function("clang_visitChildren", ctypes.c_uint, cindex.Cursor, _Visitor, ctypes.py_object)(
        cursor, _COLLECT, found
    )
    for child in found:
        child._tu = cursor._tu
    return found


def operands(cursor: Cursor) -> list[Cursor]:
    return [child for child in children(cursor) if child.kind.is_expression()]


def identity(declaration: Cursor) -> int:
    """The same for all declarations of one thing."""
    return int(declaration.canonical.data[0])


def is_from_macro(cursor: Cursor) -> bool:
    return bool(cursor.location.int_data & _IN_MACRO)


def spelled_at(cursor: Cursor) -> Any:
    """Where a cursor's first token is written, which may be in a macro's definition."""
    if not is_from_macro(cursor):
        return cursor.location
    extent = cindex.SourceRange.from_locations(cursor.location, cursor.location)
    return next(
        (token.location for token in cursor.translation_unit.get_tokens(extent=extent)), cursor.location
    )


def file_of(location: Any) -> str:
    """Without its folder, which all our files share, and which Windows can spell in several ways."""
    return os.path.basename(location.file.name) if location.file else ""


def spot(cursor: Cursor) -> Spot:
    location = spelled_at(cursor)
    return file_of(location), location.offset


def is_construction(cursor: Cursor) -> bool:
    """C++ makes and copies even a plain struct by a call, which has nothing but its arguments."""
    if cursor.kind != Kind.CALL_EXPR:
        return False
    called = cursor.referenced
    return (
        bool(called.kind == Kind.CONSTRUCTOR)
        if called
        else len(operands(cursor)) == len([*cursor.get_arguments()])
    )


def bare(cursor: Cursor) -> Cursor:
    """Without the nodes that clang adds for conversions, temporaries and copies."""
    while (cursor.kind == Kind.UNEXPOSED_EXPR or is_construction(cursor)) and len(
        inner := operands(cursor)
    ) == 1:
        cursor = inner[0]
    return cursor
