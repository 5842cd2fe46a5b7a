"""A training script's set-up, with two mistakes."""

import os

import mindspore as ms
from mindspore import context

devices = int(os.getenv("RANK_SIZE", "1"))
ms.set_context(mode=ms.GRAPH_MODE, memory_offload="ON", jit_config={"jit_level": "o1"})
context.set_auto_parallel_context(device_num=devices, gradient_mean=True)
