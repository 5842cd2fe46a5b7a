import argparse
from pathlib import Path

import mindspore as ms
import yaml
from mindspore.communication import get_group_size, init

parser = argparse.ArgumentParser()
parser.add_argument("--config", default=Path(__file__).with_name("job.yaml"), type=Path)
parser.add_argument("--memory", help="overrides the config, once the job has started")
args = parser.parse_args()
config = yaml.safe_load(args.config.read_text())

ms.set_context(**config["context"])
init()
ms.set_auto_parallel_context(parallel_mode=config["parallel_mode"], device_num=get_group_size())
if args.memory:
    ms.set_context(max_device_memory=args.memory)

Path("checkpoints").mkdir(exist_ok=True)
model = ms.Model(ms.nn.Dense(784, 10))
model.train(10, ms.dataset.MnistDataset("mnist"))
