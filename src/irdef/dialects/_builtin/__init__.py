"""The hooks that builtin.irdef declares. `core` holds builtin's syntax."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .affine import AffineExpr
    from .attribute_rules import (
        dense_array_attr_canonical,
        dense_array_attr_verify,
        dense_float_array_attr_canonical,
        dense_float_array_attr_verify,
        dictionary_attr_canonical,
        dictionary_attr_lookup,
        dictionary_attr_verify,
        distinct_attr_alias,
        distinct_attr_fresh,
        float_attr_bits,
        float_attr_canonical,
        float_attr_from_bits,
        float_attr_verify,
        integer_attr_canonical,
        integer_attr_verify,
        opaque_attr_verify,
    )
    from .blobs import Resource
    from .dense import (
        dense_elements_attr_canonical,
        dense_elements_attr_floats,
        dense_elements_attr_integers,
        dense_elements_attr_is_splat,
        dense_elements_attr_of_floats,
        dense_elements_attr_of_integers,
        dense_elements_attr_verify,
        dense_strings_attr_canonical,
        dense_strings_attr_strings,
        dense_strings_attr_verify,
        sparse_elements_attr_verify,
    )
    from .layouts import (
        affine_map_attr_is_identity,
        affine_map_attr_is_permutation,
        affine_map_attr_verify,
        integer_set_attr_verify,
        mem_ref_type_strides_and_offset,
        strided_layout_attr_verify,
    )
    from .type_rules import (
        complex_type_verify,
        float_type_width,
        mem_ref_type_canonical,
        mem_ref_type_verify,
        opaque_type_verify,
        ranked_tensor_type_verify,
        tuple_type_alias,
        unranked_mem_ref_type_canonical,
        unranked_mem_ref_type_verify,
        unranked_tensor_type_verify,
        vector_type_canonical,
        vector_type_verify,
    )
else:
    __getattr__ = hooks_in(
        __name__, "type_rules", "attribute_rules", "dense", "layouts", "affine", "blobs"
    )

__all__ = [
    "AffineExpr",
    "Resource",
    "affine_map_attr_is_identity",
    "affine_map_attr_is_permutation",
    "affine_map_attr_verify",
    "complex_type_verify",
    "dense_array_attr_canonical",
    "dense_array_attr_verify",
    "dense_elements_attr_canonical",
    "dense_elements_attr_floats",
    "dense_elements_attr_integers",
    "dense_elements_attr_is_splat",
    "dense_elements_attr_of_floats",
    "dense_elements_attr_of_integers",
    "dense_elements_attr_verify",
    "dense_float_array_attr_canonical",
    "dense_float_array_attr_verify",
    "dense_strings_attr_canonical",
    "dense_strings_attr_strings",
    "dense_strings_attr_verify",
    "dictionary_attr_canonical",
    "dictionary_attr_lookup",
    "dictionary_attr_verify",
    "distinct_attr_alias",
    "distinct_attr_fresh",
    "float_attr_bits",
    "float_attr_canonical",
    "float_attr_from_bits",
    "float_attr_verify",
    "float_type_width",
    "integer_attr_canonical",
    "integer_attr_verify",
    "integer_set_attr_verify",
    "mem_ref_type_canonical",
    "mem_ref_type_strides_and_offset",
    "mem_ref_type_verify",
    "opaque_attr_verify",
    "opaque_type_verify",
    "ranked_tensor_type_verify",
    "sparse_elements_attr_verify",
    "strided_layout_attr_verify",
    "tuple_type_alias",
    "unranked_mem_ref_type_canonical",
    "unranked_mem_ref_type_verify",
    "unranked_tensor_type_verify",
    "vector_type_canonical",
    "vector_type_verify",
]
