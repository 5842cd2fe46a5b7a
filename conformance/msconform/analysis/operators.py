"""Which uses of MindSpore's other parts run an operator, and so start the backend. Tried on 2.7.2.

A use is named as a placeholder names it: ``mindspore.ops.Add()`` is the object that ``ops.Add`` makes.
"""

from __future__ import annotations

import re

_TENSOR = r"([\w.]+\.)?(Tensor|tensor|Parameter|from_numpy)"
_LAYERS = (
    r"Cell|CellList|SequentialCell|Dense|Linear|Conv[123]d|BatchNorm[123]d|LayerNorm|Embedding|LSTM|Dropout"
    r"|Flatten|(Max|Avg)Pool[123]d|ReLU|GELU|Sigmoid|Tanh|Softmax|MultiheadAttention|Adam|SGD"
    r"|MSELoss|CrossEntropyLoss|SoftmaxCrossEntropyWithLogits"
)
#: These give nothing on which an operator could be run later.
_INERT = re.compile(
    r"mindspore\.(log\..*|dataset\.config\..*|hal\.(is_available|is_initialized|device_count)"
    r"|communication\.[\w.]*get_\w+"
    r"|(.*\.)?([gs]et_seed|JitConfig)"
    r"|(.*\.)?(jit|ms_function|constexpr|_?primexpr|jit_class|lazy_inline|\w*_register)(\(\))?)"  # decorators
)
_BUILDS = re.compile(
    rf"mindspore\.({_TENSOR}(\(\)\.(asnumpy|numpy|item|tolist))?|dataset\..*|common\.initializer\..*"
    rf"|(mint\.)?nn\.([\w.]+\.)?({_LAYERS})(\(\))?\.(__init__|set_train|trainable_params|get_parameters)"
    rf"|(mint\.)?nn\.([\w.]+\.)?({_LAYERS})|ops\.([\w.]+\.)?[A-Z]\w*|ops\..*MultitypeFuncGraph\(\)\.register.*"
    r"|(train\.[\w.]*)?(Model|\w+Monitor|CheckpointConfig|(load|save)_checkpoint)"
    r"|ops\.partial|value_and_grad|grad|mutable|dtype_to_nptype|Generator)"
)
#: The functions among the operators that only wrap, describe or hand on their argument.
_NO_OPERATOR = (
    r"shape|rank|size|numel|dtype|typeof|result_type|is_|isconstant|isscalar|grad|value_and|vmap|jvp|vjp|jac"
    r"|partial|add_flags|kernel|ms_|get_|depend|identity|stop_gradient|positive|print_|recompute|reshard|tail"
    r"|scalar_|tuple_|list_|make_|iter_|zip_|atleast_|(as)?array|empty|copy|\w+_func"
)
_COMPUTES = re.compile(
    r"mindspore\.((mint\.)?nn\.(?!CellList)[\w.]+\(\)|ops\.([\w.]+\.)?(?!Grad|Multitype|HyperMap)[A-Z]\w*\(\)"
    rf"|(ops|mint|numpy)\.([\w.]+\.)?(?!{_NO_OPERATOR})[a-z]\w*"
    rf"|manual_seed|run_check|{_TENSOR}\(\)\.(astype|sum|mean|max|min|reshape|transpose|abs|add|mul|matmul))"
)
_NUMBER = re.compile(
    r"\.(shape|size|ndim|dtype|__\w+__|(get_\w+|device_count|item|asnumpy|numpy|tolist)\(\))$"
)


def is_inert(function: str) -> bool:
    return bool(_INERT.fullmatch(function))


def call_starts_backend(function: str) -> bool | None:
    """None if that is not known."""
    if is_inert(function) or _BUILDS.fullmatch(function):
        return False
    return bool(_COMPUTES.fullmatch(function)) or None


def arithmetic_starts_backend(operand: str) -> bool | None:
    """Comparing and indexing count too. None if that is not known."""
    is_a_type = "(" not in operand  # as in the annotation ``Tensor | None``
    if is_a_type or _NUMBER.search(operand) or operand.startswith("mindspore.dataset."):
        return False
    return bool(re.fullmatch(rf"mindspore\.{_TENSOR}\(\)", operand)) or None
