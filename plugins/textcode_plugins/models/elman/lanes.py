"""Sixteen float32 numbers as one value in a numba kernel.

LLVM lowers each operation to whatever the processor has: one AVX-512 instruction, two of AVX2,
or four of SSE or NEON. Nothing here checks bounds, so arrays are padded to whole `LANES`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _Lanes()
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _is_flat(array: Any) -> bool:
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(data, [arguments[1]], inbounds=True)


def _constant(number: float) -> Any:
    return ir.Constant(_VECTOR, [number] * LANES)


def _repeat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_constant(0), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _multiply_add(builder: Any, *operands: Any) -> Any:
    # Unlike llvm.fma, this stays fast on a processor with no fused instruction.
    name, kind = f"llvm.fmuladd.v{LANES}f32", ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


def _load(_: Any, array: Any, offset: Any) -> Any:
    """The sixteen numbers from `offset` on, counting through the array as if it were flat."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return (_lanes(array, types.intp), generate) if _is_flat(array) else None


def _store(_: Any, array: Any, offset: Any, value: Any) -> Any:
    """Write sixteen numbers from `offset` on."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return (types.void(array, types.intp, _lanes), generate) if _is_flat(array) else None


def _broadcast(_: Any, array: Any, offset: Any) -> Any:
    """The one number at `offset`, in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeat(builder, builder.load(_address(context, builder, signature, arguments)))

    return (_lanes(array, types.intp), generate) if _is_flat(array) else None


def _fill(_: Any, number: Any) -> Any:
    """A number in every lane."""
    return _lanes(types.float32), lambda _c, builder, _s, values: _repeat(builder, values[0])


def _fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c."""
    return _lanes(a, b, c), lambda _c, builder, _s, values: _multiply_add(builder, *values)


def _tanh(_: Any, value: Any) -> Any:
    """Lambert's continued fraction, cut off where it reaches 1. It is right to 1e-4."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x = arguments[0]
        for beyond, limit in ((">", _constant(4.97)), ("<", _constant(-4.97))):
            x = builder.select(builder.fcmp_ordered(beyond, x, limit), limit, x)
        square = builder.fmul(x, x)

        def polynomial(highest: int, *others: int) -> Any:
            total = _constant(highest)
            for coefficient in others:
                total = _multiply_add(builder, total, square, _constant(coefficient))
            return total

        numerator = builder.fmul(x, polynomial(1, 378, 17325, 135135))
        return builder.fdiv(numerator, polynomial(28, 3150, 62370, 135135))

    return _lanes(value), generate


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _lanes if a == b == _lanes else None)
    lower_builtin(operation, _lanes, _lanes)(
        lambda _c, builder, _s, values: getattr(builder, instruction)(*values)
    )


load, store, broadcast, fill, fma, tanh = map(
    intrinsic, (_load, _store, _broadcast, _fill, _fma, _tanh)
)
_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
