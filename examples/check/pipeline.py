"""A script that is right for 24 ranks, and wrong for the 8 that job.sh starts."""

import argparse

import mindspore as ms
from mindspore.communication import init

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int)
args = parser.parse_args()

ms.set_context(mode=ms.GRAPH_MODE, device_target="Ascend")
init()
ms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")
ms.set_auto_parallel_context(pipeline_stages=3)
