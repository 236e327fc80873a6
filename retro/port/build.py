"""Making expressions by Turbo C's rules of type, with every conversion spelled out."""

from retro.port.constants import COMPARISONS, OPPOSITE, value_of
from retro.port.refusal import Refusal
from retro.port.tree import *
from retro.port.types import *


def number(value: int, type: Type = INT) -> Number:
    return Number(type, value)


def var(variable: Variable) -> Var:
    return Var(variable.type, variable)


def temporary(name: str, type: Type) -> Var:
    return var(Variable(name, type, Role.TEMPORARY))


def is_zero(expr: Expr) -> bool:
    return isinstance(expr, Number) and expr.value == 0


def uncast(expr: Expr) -> Expr:
    """An int before it was promoted."""
    while isinstance(expr, Cast) and isinstance(expr.type, Int) and isinstance(expr.operand.type, Int):
        if not expr.type.low <= expr.operand.type.low <= expr.operand.type.high <= expr.type.high:
            break
        expr = expr.operand
    return expr


def whole_array(pointer: Expr) -> Expr | None:
    """The array, if `pointer` is just its start."""
    match pointer:
        case Address(place=Index(base=Expr(Array()) as array, index=offset)) if is_zero(offset):
            return array
    return None


def decay(expr: Expr) -> Expr:
    """An array or a text where a value is wanted: a pointer to its start."""
    if isinstance(expr.type, Array):
        return Address(Pointer(expr.type.element), Index(expr.type.element, expr, number(0)))
    if expr.type is View.TEXT:
        return expr.pointer if isinstance(expr, Contents) else Cast(Pointer(CHAR), expr)
    return expr


def index(base: Expr, offset: Expr) -> Expr:
    if isinstance(base.type, Int):
        base, offset = offset, base
    if not isinstance(base.type, Array):
        base = decay(base)
    match base:
        case Expr(Pointer(Signature())):
            return base
        case Address(place=place) if is_zero(offset) and base.type == Pointer(place.type):
            return place
        case Binary(Pointer(), "+", left, right) if is_zero(offset):
            return index(left, right)
        case Address(place=Index(base=inner, index=start) as place) if base.type == Pointer(place.type):
            return index(inner, offset if is_zero(start) else binary("+", start, offset))
        case Expr(Array(element) | Pointer(element)) if element != VOID:
            return Index(element, base, promoted(offset))
    raise Refusal("this is no array, and no pointer to anything")


def deref(pointer: Expr) -> Expr:
    return index(pointer, number(0))


def address(place: Expr) -> Expr:
    match place:
        case FunctionName():
            return place
        case Var(Array()) | Member(Array()) | String():  # people write &name for name
            return decay(place)
        case Index(base=Expr(Pointer()) as pointer, index=offset):
            return pointer if is_zero(offset) else Binary(pointer.type, "+", pointer, offset)
        case Var() | Member() | Index():
            return Address(Pointer(place.type), place)
    raise Refusal("this has no address")


def promoted(expr: Expr) -> Expr:
    return convert(expr, INT) if isinstance(expr.type, Int) and expr.type.bits < 16 else decay(expr)


def _common(left: Type, right: Type) -> Type:
    if isinstance(left, Int) and isinstance(right, Int):
        return max(left, right, INT, key=lambda type: (type.bits, not type.signed))
    if isinstance(left, Int | Float) and isinstance(right, Int | Float):
        return DOUBLE  # the 8087 never calculates in float
    return left if not isinstance(left, Int | Float) else right


def convert(expr: Expr, type: Type) -> Expr:
    if expr.type == type or type == VOID:
        return expr
    if isinstance(type, View):
        return _contents(expr, type)
    expr = decay(expr)
    match expr.type, type:
        case Int() | Float(), Int() | Float():
            return Cast(type, expr)
        case Pointer(), Pointer():
            return _retyped(expr, type)
        case Int(), Pointer() if value_of(expr) == 0:
            return Null(type)
        case Int(), Pointer():
            raise Refusal("a number is used as a pointer; fixed addresses are not supported")
        case Pointer(), Int() if isinstance(expr, Null):
            return number(0, type)
        case Pointer(), Int() | Float():
            raise Refusal("a pointer or a string is used as a number")
        case Void(), _:
            raise Refusal("this has no value")
    raise Refusal("these types do not go together")


def _retyped(pointer: Expr, type: Type) -> Expr:
    if isinstance(pointer, Null | Allocation):
        pointer.type = type
    match pointer.type, type:
        case Pointer(Array()), Pointer(Int() | Float() | Record() | Pointer()):
            return Cast(type, _retyped(decay(deref(pointer)), type))  # the cast tells that it leaves the row
        case Pointer(Int() | Float() | Record() as old), Pointer(Int() | Float() as new) if shape(
            old
        ) != shape(new):
            return Cast(type, Contents(View.BYTES, pointer))
    return pointer if pointer.type == type else Cast(type, pointer)


def original(pointer: Expr) -> Expr:
    """A pointer before any casts."""
    while isinstance(pointer, Cast) and (isinstance(pointer.operand.type, Pointer) or is_retyping(pointer)):
        pointer = pointer.operand.parts()[0] if is_retyping(pointer) else pointer.operand
    return pointer


def is_retyping(expr: Expr) -> bool:
    """Whether it is a pointer that sees some memory as another type."""
    return isinstance(expr, Cast) and expr.operand.type is View.BYTES


def _contents(expr: Expr, view: View) -> Expr:
    pointer = original(decay(expr))
    if not isinstance(pointer.type, Pointer):
        pointer = convert(pointer, Pointer(CHAR))
    while isinstance(pointer.type, Pointer) and isinstance(pointer.type.target, Array):
        if view is View.NUMBERS:
            break
        pointer = decay(deref(pointer))
    if view is View.TEXT and isinstance(pointer, Cast) and pointer.operand.type is View.TEXT:
        return pointer.operand
    if view is View.TEXT and isinstance(pointer, Choice):
        return Choice(view, pointer.test, convert(pointer.then, view), convert(pointer.otherwise, view))
    return Contents(view, pointer)


def cast(expr: Expr, type: Type) -> Expr:
    """A cast that the author wrote. Borland rounds to float only when it stores, or folds a constant."""
    return convert(expr, DOUBLE if type == FLOAT and not isinstance(value_of(expr), float) else type)


def negation(test: Expr) -> Expr:
    match test:
        case Unary(op="!"):
            return test.operand
        case Binary(op=op) if op in ("==", "!=") or (
            op in OPPOSITE and not isinstance(test.left.type, Float)
        ):
            return Binary(INT, OPPOSITE[op], test.left, test.right)
    return Unary(INT, "!", test)


def unary(op: str, operand: Expr) -> Expr:
    if op == "!":
        return Unary(INT, op, decay(operand))
    operand = promoted(operand)
    return operand if op == "+" else Unary(operand.type, op, operand)


def binary(op: str, left: Expr, right: Expr) -> Expr:
    if op == ",":
        return Binary(right.type, op, left, right)
    if left.type is View.TEXT and right.type is View.TEXT and op == "+":  # only strcat asks for this
        return Binary(View.TEXT, op, left, right)
    left, right = decay(left), decay(right)
    if op in ("&&", "||"):
        return Binary(INT, op, left, right)
    if op in "+-" and (isinstance(left.type, Pointer) or isinstance(right.type, Pointer)):
        return _pointer_arithmetic(op, left, right)
    if op in ("<<", ">>"):
        return Binary(promoted(left).type, op, promoted(left), promoted(right))
    type = _common(left.type, right.type)
    result = Binary(INT if op in COMPARISONS else type, op, convert(left, type), convert(right, type))
    return _folded(result) if result.type == DOUBLE else result


def _pointer_arithmetic(op: str, left: Expr, right: Expr) -> Expr:
    if not isinstance(left.type, Pointer):
        left, right = right, left
    if isinstance(right.type, Pointer):
        return Binary(INT, op, left, right)
    if op == "+" and (array := whole_array(left)):
        return address(index(array, right))
    return Binary(left.type, op, left, promoted(right))


def _folded(expr: Expr) -> Expr:
    """Borland works out constants with more digits than Python has, which can move the last bit."""
    if value_of(expr) is None:
        return expr
    try:
        exact = value_of(expr, exact=True)
        return (
            expr
            if exact is None or float(exact) == value_of(expr)
            else Number(DOUBLE, float(exact), "", exact, expr)
        )
    except OverflowError:
        return expr


def choice(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    then, otherwise = decay(then), decay(otherwise)
    type = then.type if then.type == otherwise.type else _common(then.type, otherwise.type)
    if VOID in (then.type, otherwise.type):
        type = VOID
    return Choice(type, decay(test), convert(then, type), convert(otherwise, type))


def assignment(target: Expr, value: Expr, op: str = "", *, postfix: bool = False) -> Update:
    return Update(target.type, [target], value if op else convert(value, target.type), op, postfix)


def call(function: Function, *arguments: Expr) -> Call:
    """A call with its arguments converted. Without a prototype C let their number be wrong."""
    wanted = len(function.parameters)
    if function.library and len(arguments) < wanted and function.name != "exit":
        raise Refusal(f"too few arguments in the call to {function.name}()")
    given = [*arguments, *(number(0) for _ in range(wanted - len(arguments)))]
    converted = [
        convert(value, parameter.type) for value, parameter in zip(given, function.parameters, strict=False)
    ]
    extra = [decay(value) for value in given[wanted:]] if function.variadic else []
    return Call(function.result, name_of(function), converted + extra)


def name_of(function: Function) -> FunctionName:
    return FunctionName(Pointer(Signature(function.result)), function)
