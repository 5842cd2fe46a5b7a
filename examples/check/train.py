"""A training script's set-up, with two mistakes."""

import mindspore as ms
from mindspore.communication import get_group_size, init

ms.set_context(mode=ms.GRAPH_MODE, device_target="Ascend")
init()
ms.set_context(max_device_memory="30GB")
ms.set_auto_parallel_context(device_num=get_group_size(), gradient_mean=True)
