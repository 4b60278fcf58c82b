"""The hooks of the `arith` dialect."""

from typing import TYPE_CHECKING

from irdef.dialects._lazy import rewriting_hooks

from .syntax import select_types_parse, select_types_print

if TYPE_CHECKING:
    from .cast_folds import (
        bitcast_op_fold,
        ext_f_op_fold,
        ext_si_op_fold,
        ext_ui_op_fold,
        fp_to_si_op_fold,
        fp_to_ui_op_fold,
        index_cast_op_fold,
        index_cast_ui_op_fold,
        si_to_fp_op_fold,
        trunc_f_op_fold,
        trunc_i_op_fold,
        ui_to_fp_op_fold,
    )
    from .constants import materialize_constant
    from .float_folds import (
        add_f_op_fold,
        cmp_f_op_fold,
        div_f_op_fold,
        max_num_f_op_fold,
        maximum_f_op_fold,
        min_num_f_op_fold,
        minimum_f_op_fold,
        mul_f_op_fold,
        neg_f_op_fold,
        rem_f_op_fold,
        sub_f_op_fold,
    )
    from .integer_folds import (
        add_i_op_fold,
        add_ui_extended_op_fold,
        and_i_op_fold,
        ceil_div_si_op_fold,
        ceil_div_ui_op_fold,
        cmp_i_op_fold,
        div_si_op_fold,
        div_ui_op_fold,
        floor_div_si_op_fold,
        max_si_op_fold,
        max_ui_op_fold,
        min_si_op_fold,
        min_ui_op_fold,
        mul_i_op_fold,
        mul_si_extended_op_fold,
        mul_ui_extended_op_fold,
        or_i_op_fold,
        rem_si_op_fold,
        rem_ui_op_fold,
        select_op_fold,
        sh_li_op_fold,
        sh_rsi_op_fold,
        sh_rui_op_fold,
        sub_i_op_fold,
        x_or_i_op_fold,
    )
    from .patterns import canonical_patterns
else:
    __getattr__ = rewriting_hooks(
        __name__, "integer_folds", "float_folds", "cast_folds", "constants", "patterns"
    )

__all__ = [
    "add_f_op_fold",
    "add_i_op_fold",
    "add_ui_extended_op_fold",
    "and_i_op_fold",
    "bitcast_op_fold",
    "canonical_patterns",
    "ceil_div_si_op_fold",
    "ceil_div_ui_op_fold",
    "cmp_f_op_fold",
    "cmp_i_op_fold",
    "div_f_op_fold",
    "div_si_op_fold",
    "div_ui_op_fold",
    "ext_f_op_fold",
    "ext_si_op_fold",
    "ext_ui_op_fold",
    "floor_div_si_op_fold",
    "fp_to_si_op_fold",
    "fp_to_ui_op_fold",
    "index_cast_op_fold",
    "index_cast_ui_op_fold",
    "materialize_constant",
    "max_num_f_op_fold",
    "max_si_op_fold",
    "max_ui_op_fold",
    "maximum_f_op_fold",
    "min_num_f_op_fold",
    "min_si_op_fold",
    "min_ui_op_fold",
    "minimum_f_op_fold",
    "mul_f_op_fold",
    "mul_i_op_fold",
    "mul_si_extended_op_fold",
    "mul_ui_extended_op_fold",
    "neg_f_op_fold",
    "or_i_op_fold",
    "rem_f_op_fold",
    "rem_si_op_fold",
    "rem_ui_op_fold",
    "select_op_fold",
    "select_types_parse",
    "select_types_print",
    "sh_li_op_fold",
    "sh_rsi_op_fold",
    "sh_rui_op_fold",
    "si_to_fp_op_fold",
    "sub_f_op_fold",
    "sub_i_op_fold",
    "trunc_f_op_fold",
    "trunc_i_op_fold",
    "ui_to_fp_op_fold",
    "x_or_i_op_fold",
]
