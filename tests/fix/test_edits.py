"""What --fix writes, in scripts as people lay them out."""

import pytest

MS = "import mindspore as ms\n"
CPU = 'device_target="CPU"'
NEW = 'ms.set_device("CPU")'


def cases(table):
    return pytest.mark.parametrize(("before", "after"), table.values(), ids=list(table))


LAYOUTS = {
    "alone": (f"ms.set_context({CPU})", NEW),
    "the target goes first": (
        f"ms.set_context(mode=0, {CPU})  # why\n",
        f"{NEW}\nms.set_context(mode=0)  # why\n",
    ),
    "first argument": (f"ms.set_context({CPU}, mode=0)", f"{NEW}\nms.set_context(mode=0)"),
    "another setter goes last": (
        "ms.set_context(max_call_depth=9, mode=0)  # why\n",
        "ms.set_context(mode=0)  # why\nms.set_recursion_limit(9)\n",
    ),
    "quotes and spaces": (
        "ms.set_context( device_id = (1), device_target = 'GPU', )",
        "ms.set_device('GPU', (1))",
    ),
    "one to a line": (
        f"ms.set_context(\n    mode=0,\n    {CPU},\n    device_id=1,\n)\n",
        'ms.set_device("CPU", 1)\nms.set_context(\n    mode=0,\n)\n',
    ),
    "aligned": (f"ms.set_context(mode=0,\n               {CPU})", f"{NEW}\nms.set_context(mode=0)"),
    "aligned, first": (f"ms.set_context({CPU},\n               mode=0)", f"{NEW}\nms.set_context(mode=0)"),
    "comments stay": (
        f"ms.set_context(  # a\n    {CPU},  # b\n    mode=0  # c\n)",
        f"{NEW}\nms.set_context(  # a\n    # b\n    mode=0  # c\n)",
    ),
    "a comment before the last": (
        f"ms.set_context(mode=0,  # a\n    {CPU})",
        f"{NEW}\nms.set_context(mode=0,  # a\n    )",
    ),
    "comments outlive the call": (
        f"if a:\n\tms.set_context(  # a\n\t\t{CPU})  # b",
        f"if a:\n\t# a\n\t{NEW}  # b",
    ),
    "one-line if": (f"if a: ms.set_context(mode=0, {CPU})\nb", f"if a: {NEW}; ms.set_context(mode=0)\nb"),
    "continued if": (
        "if a: \\\n  ms.set_context(mode=0, max_call_depth=9)\n",
        "if a: \\\n  ms.set_context(mode=0); ms.set_recursion_limit(9)\n",
    ),
    "semicolons": (
        f'a = "é"; ms.set_context(mode=0, {CPU}); b',
        f'a = "é"; {NEW}; ms.set_context(mode=0); b',
    ),
    "two calls": (
        f"ms.set_context({CPU})\nms.set_context(device_id=args.id)\nb",
        'ms.set_device("CPU", args.id)\nb',
    ),
    "the id comes first": (
        f"ms.set_context(device_id=1)\nms.set_context({CPU})\n",
        'ms.set_device("CPU", 1)\n',
    ),
    "the id is made between": (
        f"ms.set_context(mode=0, {CPU})\nn = int(a)\nms.set_context(device_id=n)\n",
        'ms.set_context(mode=0)\nn = int(a)\nms.set_device("CPU", n)\n',
    ),
    "an id in a branch stays": (
        f"ms.set_context({CPU})\nif a:\n    ms.set_context(device_id=1)\n",
        f"{NEW}\nif a:\n    ms.set_context(device_id=1)\n",
    ),
    "an id before init stays": (
        f"ms.set_context({CPU}, device_id=1)\nms.communication.init()\n",
        f"{NEW}\nms.set_context(device_id=1)\nms.communication.init()\n",
    ),
    "alternatives": (
        f'if a:\n    ms.set_context({CPU})\nelse:\n    ms.set_context(device_target="GPU", device_id=1)\n',
        f'if a:\n    {NEW}\nelse:\n    ms.set_device("GPU", 1)\n',
    ),
    "a default goes": (
        "ms.set_context(save_graphs=False)\nms.set_context(check_bprop=False)  # a\nb\n",
        "# a\nb\n",
    ),
    "a block keeps a statement": (
        "if a:\n    ms.set_context(save_graphs=False)\n    ms.set_context(save_graphs=0)\n",
        "if a:\n    pass\n",
    ),
    "a key without effect goes": ("ms.set_context(mode=0, enable_sparse=True)", "ms.set_context(mode=0)"),
    "a new name": (
        "ms.set_auto_parallel_context(auto_parallel_search_mode = a)",
        "ms.set_auto_parallel_context(search_mode = a)",
    ),
    "nested keys": (
        'ms.set_context(device_target="GPU", gpu_config=dict(conv_allow_tf32=False, conv_fprop_algo="fft"))',
        'ms.set_device("GPU")\nms.device_context.gpu.op_precision.conv_allow_tf32(False)\n'
        'ms.device_context.gpu.op_tuning.conv_fprop_algo("fft")',
    ),
    "part of a dict": (
        'ms.set_device("Ascend")\nms.set_context(ascend_config={"precision_mode": p, "hccl_watchdog": w})',
        'ms.set_device("Ascend")\nms.set_context(ascend_config={"hccl_watchdog": w})\n'
        "ms.device_context.ascend.op_precision.precision_mode(p)",
    ),
}


@cases(LAYOUTS)
def test_layout(project, before, after):
    assert project.fixed(MS + before) == MS + after


CONTEXT = "from mindspore import context\n"
CALL = f"context.set_context({CPU})\n"


IMPORTS = {
    "added": (CONTEXT + CALL, f"{MS}{CONTEXT}{NEW}\n"),
    "after a docstring and the future": (
        f'"""A."""\nfrom __future__ import annotations\n{CONTEXT}{CALL}',
        f'"""A."""\nfrom __future__ import annotations\n{MS}{CONTEXT}{NEW}\n',
    ),
    "there already": (
        f"import mindspore as m\n{CONTEXT}{CALL}",
        f'import mindspore as m\n{CONTEXT}m.set_device("CPU")\n',
    ),
    "through a submodule": (
        f"import mindspore.nn\n{CONTEXT}{CALL}",
        f'import mindspore.nn\n{CONTEXT}mindspore.set_device("CPU")\n',
    ),
    "the name is taken": (
        f"{CONTEXT}{CALL}ms = 5\n",
        f'import mindspore\n{CONTEXT}mindspore.set_device("CPU")\nms = 5\n',
    ),
    "both are taken": (
        f"{CONTEXT}{CALL}def f(ms, mindspore): pass\n",
        f'import mindspore as ms_1\n{CONTEXT}ms_1.set_device("CPU")\ndef f(ms, mindspore): pass\n',
    ),
    "shadowed": (
        f"{MS}{CONTEXT}def f(ms):\n    {CALL}f(1)\n",
        f'import mindspore\n{MS}{CONTEXT}def f(ms):\n    mindspore.set_device("CPU")\nf(1)\n',
    ),
    "imported too late": (
        f"{CONTEXT}{CALL}{MS}",
        f'import mindspore\n{CONTEXT}mindspore.set_device("CPU")\n{MS}',
    ),
    "imported in a branch": (
        f"if a:\n    {MS}{CONTEXT}{CALL}",
        f'if a:\n    {MS}import mindspore\n{CONTEXT}mindspore.set_device("CPU")\n',
    ),
    "in a function": (
        f"def f():\n    {CONTEXT}    {CALL}f()\n",
        f"def f():\n    {CONTEXT}    {MS}    {NEW}\nf()\n",
    ),
    "an alias": (
        f"from mindspore import set_context as sc; sc({CPU})\n",
        f"import mindspore as ms; from mindspore import set_context as sc; {NEW}\n",
    ),
    "a star": (f"from mindspore import *\nset_context({CPU})\n", f"{MS}from mindspore import *\n{NEW}\n"),
}


@cases(IMPORTS)
def test_import(project, before, after):
    assert project.fixed(before) == after


UNSAFE = {
    "memory keys become one call": (
        'ms.set_device("GPU")\nms.set_context(max_device_memory="30GB")\nms.set_context(mempool_block_size=b)\n',
        'ms.set_device("GPU")\nms.runtime.set_memory(increase_size=b, max_size="30GB")\n',
    ),
    "the size of a block is kept": (
        'ms.set_context(memory_optimize_level="O1")',
        'ms.runtime.set_memory(increase_size="1GB", optimize_level="O1")',
    ),
    "a variable": ("ms.set_context(save_graphs=True)", 'os.environ["MS_DEV_SAVE_GRAPHS"] = "2"'),
}


@cases(UNSAFE)
def test_unsafe(project, before, after):
    head = f"import os\n{MS}"
    assert project.fixed(head + before) == head + before
    assert project.fixed(head + before, "--unsafe-fixes") == head + after
