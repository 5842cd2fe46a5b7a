"""Which of the packages outside a project can be taken to know nothing of MindSpore."""

from __future__ import annotations

import functools
import os
import re
import sys
import sysconfig
from importlib.machinery import PathFinder
from pathlib import Path

from ..files.source import ascii_text

_WELL_KNOWN = """
    Bio IPython PIL absl addict albumentations attr attrs click cv2 easydict einops h5py hydra imageio jieba
    joblib librosa loguru matplotlib moxing mpl_toolkits networkx nltk numba numpy omegaconf onnx
    onnxruntime packaging pandas plotly prettytable psutil pycocotools pylab pytest rdkit regex requests
    rich ruamel scipy seaborn sentencepiece shapely six skimage sklearn soundfile sympy tabulate termcolor
    toml torch tqdm typing_extensions wandb yacs yaml
""".split()  # noqa: SIM905
_RELATED = re.compile(
    r"mind|^ms(?!gpack|gspec)|_ms$|ascend|sponge|sciai", re.IGNORECASE
)  # as the packages on top of it are named
_LISTS = ("*requirements*.txt", "requirements/*.txt")


@functools.cache
def _is_standard(package: str) -> bool:
    library = sysconfig.get_path("stdlib")
    folders = [library, os.path.join(library, "lib-dynload"), os.path.join(sys.base_prefix, "DLLs")]
    return package in sys.builtin_module_names or PathFinder.find_spec(package, folders) is not None


def _required(folder: Path) -> set[str]:
    """The names of the packages that a folder's lists take from an index."""
    found = set()
    for path in (path for pattern in _LISTS for path in folder.glob(pattern)):
        listed = re.findall(r"(?m)^([\w.-]+) *(?:$|[\r=<>~!;#\[])", ascii_text(path))
        found |= {name.lower().replace("-", "_").removeprefix("python_") for name in listed}
    return found


def may_use_mindspore(package: str) -> bool:
    """Going by its name."""
    return bool(_RELATED.search(package)) and not _is_standard(package)


class Packages:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._required = functools.cache(_required)

    def is_unrelated(self, package: str, script: Path) -> bool:
        if not package.isidentifier():  # a relative import
            return False
        if package in _WELL_KNOWN or _is_standard(package):
            return True
        folders = (folder for folder in script.parents if folder.is_relative_to(self.root))
        return not may_use_mindspore(package) and any(
            package.lower() in self._required(each) for each in folders
        )
