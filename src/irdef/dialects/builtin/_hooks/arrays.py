"""NumPy arrays to and from dense elements, dense arrays and resources."""

from __future__ import annotations

from typing import Any, TypeAlias

from irdef._extras import import_extra
from irdef.dialects import builtin
from irdef.runtime import Context, Type, VerifyError

from . import dense
from .blobs import Resource
from .floats import FORMATS

NumPyArray: TypeAlias = Any  # NumPy is optional, so its own types cannot be named

_IN_NUMPY = {
    "i1": "bool",
    **{f"i{width}": f"int{width}" for width in (8, 16, 32, 64)},
    **{f"ui{width}": f"uint{width}" for width in (8, 16, 32, 64)},
    **{f"f{width}": f"float{width}" for width in (16, 32, 64)},
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
_IN_ML_DTYPES = {
    "si1": "int1",
    **{f"i{width}": f"int{width}" for width in (2, 4)},
    **{f"ui{width}": f"uint{width}" for width in (1, 2, 4)},
    "bf16": "bfloat16",
    # f8E4M3FN is float8_e4m3fn, and so on.
    **{
        each.name: f"float{each.width}_{each.name[2:].lower()}"
        for each in FORMATS.values()
        if each.width <= 8
    },
    "complex<f16>": "complex32",
    "complex<bf16>": "bcomplex32",
}
_ELEMENTS = {dtype: element for element, dtype in (_IN_NUMPY | _IN_ML_DTYPES).items()}
_LONG_DOUBLES = {63: "f80", 112: "f128"}  # by the bits of the fraction, which the platform decides


def _numpy() -> Any:
    return import_extra("numpy", "numpy")


def _long_doubles() -> dict[str, Any]:
    np = _numpy()
    name = _LONG_DOUBLES.get(np.finfo(np.longdouble).nmant)
    return {name: np.longdouble, f"complex<{name}>": np.clongdouble} if name else {}


def _dtype_of(element: Type) -> Any:
    np, name = _numpy(), str(element)
    if name == "index":
        name = "i64"
    elif name.startswith("si") and name != "si1":
        name = name[1:]
    if name in _IN_ML_DTYPES:
        return np.dtype(getattr(import_extra("ml_dtypes", "numpy"), _IN_ML_DTYPES[name]))
    if scalar := _IN_NUMPY.get(name) or _long_doubles().get(name):
        return np.dtype(scalar).newbyteorder("<")
    raise VerifyError(f"NumPy has no type for elements of {element}")


def _element_of(array: NumPyArray, context: Context) -> Type:
    long_doubles = {scalar: name for name, scalar in _long_doubles().items()}
    name = _ELEMENTS.get(array.dtype.name) or long_doubles.get(array.dtype.type)
    if name is None:
        raise VerifyError(f"no element type stands for NumPy's {array.dtype}")
    return context.parse_type(name)


def _as_array(value: object) -> NumPyArray:
    np = _numpy()
    if getattr(value, "mask", None) is not None and np.ma.is_masked(value):
        raise VerifyError("elements cannot be masked; call `filled` first")
    try:
        return np.asarray(value)
    except (TypeError, ValueError) as error:
        raise VerifyError(f"this {type(value).__name__} is no array: {error}") from None


def _rows_resized(data: bytes, old: int, new: int) -> bytes:
    """NumPy pads an f80, with bytes that may hold anything."""
    if old == new:
        return data
    np, kept = _numpy(), min(old, new)
    rows = np.zeros((len(data) // old, new), np.uint8)
    rows[:, :kept] = np.frombuffer(data, np.uint8).reshape(-1, old)[:, :kept]
    return bytes(rows.tobytes())


def _scalar_sizes(element: Type, dtype: Any) -> tuple[dense.Scalar, int, int]:
    """The type of each number, and the bytes that it takes in an attribute and in NumPy."""
    scalar = dense.scalar_of(element)
    assert scalar is not None
    return scalar, dense.scalar_size(scalar), dtype.itemsize // (1 if scalar is element else 2)


def _data_of(array: NumPyArray, element: Type) -> bytes:
    if array.dtype.kind == "b":
        array = array.view("uint8") != 0  # a view may have put any byte there
    elif array.dtype.str[0] == ">":
        array = array.byteswap()
    scalar, ours, theirs = _scalar_sizes(element, array.dtype)
    return dense.without_padding(_rows_resized(array.tobytes(), theirs, ours), scalar)


def _array_of(data: bytes, element: Type, shape: tuple[int, ...]) -> NumPyArray:
    """A read-only view of `data`, which holds each element, or one for all."""
    np, dtype = _numpy(), _dtype_of(element)
    _, ours, theirs = _scalar_sizes(element, dtype)
    flat = np.frombuffer(_rows_resized(data, ours, theirs), dtype)
    flat.flags.writeable = False
    try:
        return np.broadcast_to(flat.reshape(()), shape) if flat.size == 1 else flat.reshape(shape)
    except ValueError as error:
        raise VerifyError(f"NumPy cannot hold an array of the shape {shape}: {error}") from None


def _tensor_of(array: NumPyArray, context: Context) -> builtin.RankedTensorType:
    return builtin.RankedTensorType.get(array.shape, _element_of(array, context))


def elements_of(
    value: object, context: Context, type_: builtin.RankedType | None = None
) -> builtin.DenseElementsAttr:
    """The array's elements, in a tensor or in a `type_` that has its shape and its items."""
    array = _as_array(value)
    own = _tensor_of(array, context)
    if type_ is not None:
        if not dense.holds(type_.element_type, str(own.element_type)):
            raise VerifyError(
                f"the array's items, of {array.dtype}, are not the elements of {type_};"
                " convert them, or pass `array.tobytes()` to take their bits"
            )
        if array.ndim > 1 and array.shape != type_.shape:
            raise VerifyError(f"the array's shape, {array.shape}, is not that of {type_}")
        if array.ndim and array.size != dense.element_count(type_):
            raise VerifyError(f"the array has {array.size} item(s), unlike {type_}")
    if array.size and not any(array.strides):  # a splat, which may be too large to write out
        array = array[(slice(1),) * array.ndim + (...,)]
    return builtin.DenseElementsAttr.get(_data_of(array, own.element_type), type_ or own)


def dense_elements_attr_from_numpy(array: NumPyArray) -> builtin.DenseElementsAttr:
    return elements_of(array, Context.current())


def dense_elements_attr_to_numpy(attr: builtin.DenseElementsAttr) -> NumPyArray:
    return _array_of(attr.data, attr.type.element_type, dense.static_shape(attr.type))


def _flat(value: object) -> tuple[bytes, Type]:
    array = _as_array(value)
    if array.ndim != 1:
        raise VerifyError(f"a dense array has one dimension, but this has {array.ndim}")
    element = _element_of(array, Context.current())
    return _data_of(array, element), element


def dense_array_attr_from_numpy(array: NumPyArray) -> builtin.DenseArrayAttr:
    data, element = _flat(array)
    if not isinstance(element, builtin.IntegerType):
        raise VerifyError(f"{element} is no integer type; for floats use DenseFloatArrayAttr")
    values = _array_of(data, element, (len(data) // dense.scalar_size(element),))
    return builtin.DenseArrayAttr.get(values.tolist(), element)


def dense_array_attr_to_numpy(attr: builtin.DenseArrayAttr) -> NumPyArray:
    data = dense.pack_fitting(attr.values, attr.element_type)
    return _array_of(data, attr.element_type, (len(attr.values),))


def dense_float_array_attr_from_numpy(array: NumPyArray) -> builtin.DenseFloatArrayAttr:
    data, element = _flat(array)
    if not isinstance(element, builtin.FloatType):
        raise VerifyError(f"{element} is no float type; for integers use DenseArrayAttr")
    bits = dense.unpack(data, element)
    return builtin.DenseFloatArrayAttr.get([0.0] * len(bits), element, bits)


def dense_float_array_attr_to_numpy(attr: builtin.DenseFloatArrayAttr) -> NumPyArray:
    element = attr.element_type
    bits = attr.exact_bits or tuple(map(FORMATS[element.format].encode, attr.values))
    return _array_of(dense.pack(bits, dense.scalar_size(element)), element, (len(bits),))


def dense_resource_attr_from_numpy(array: NumPyArray, name: str) -> builtin.DenseResourceAttr:
    array = _as_array(array)
    type_ = _tensor_of(array, Context.current())
    blob = Resource(name, _data_of(array, type_.element_type), array.dtype.alignment)
    return builtin.DenseResourceAttr.get(blob, type_)


def dense_resource_attr_to_numpy(attr: builtin.DenseResourceAttr) -> NumPyArray:
    blob, type_ = attr.resource, attr.type
    if blob.data is None:
        raise VerifyError(f"the resource '{blob.name}' has no data")
    if not isinstance(type_, builtin.RankedType):
        raise VerifyError(f"elements need a type with a shape, not {type_}")
    _dtype_of(type_.element_type)
    size = dense.element_count(type_) * dense.element_size(type_)
    if len(blob.data) != size:
        raise VerifyError(f"{type_} takes {size} byte(s), but '{blob.name}' has {len(blob.data)}")
    return _array_of(blob.data, type_.element_type, dense.static_shape(type_))
