"""What is known about the packages outside a project."""

from __future__ import annotations

import functools
import os
import re
import sys
import sysconfig
from importlib.machinery import PathFinder

#: These do not use MindSpore.
_WELL_KNOWN = """
    Bio IPython Levenshtein PIL PyQt5 absl addict albumentations attr attrs click cma cv2 dotenv easydict
    editdistance einops ftfy g2p_en h5py hydra imageio imgaug jieba jinja2 joblib jsonschema librosa lmdb
    loguru lxml matplotlib mir_eval ml_collections moxing mpl_toolkits msgpack munch netCDF4 networkx nibabel
    nltk numba numpy omegaconf onnx onnxruntime openpyxl p_tqdm packaging pandas plotly prettytable
    properscoring psutil pyDOE pyarrow pyclipper pycocotools pydantic pylab pymoo pytest pyvista rdkit regex
    requests rich ruamel scipy seaborn sentencepiece shapely six skimage sklearn soundfile sympy tabulate
    tensorboardX termcolor tokenizers toml tomli torch tqdm typer typing_extensions wandb wget xarray
    yacs yaml
""".split()  # noqa: SIM905
#: As the packages on top of MindSpore are named.
_RELATED = re.compile(r"mind|^ms(?!gpack|gspec)|_ms$|ascend|sponge|sciai", re.IGNORECASE)
#: These use MindSpore and leave its settings to their caller, in the source of each of their releases.
_WITHOUT_SETTINGS = ("mindcv",)


@functools.cache
def _is_standard(package: str) -> bool:
    library = sysconfig.get_path("stdlib")
    folders = [library, os.path.join(library, "lib-dynload"), os.path.join(sys.base_prefix, "DLLs")]
    return package in sys.builtin_module_names or PathFinder.find_spec(package, folders) is not None


def is_unrelated(package: str) -> bool:
    """Whether it is known not to use MindSpore."""
    return package in _WELL_KNOWN or (package.isidentifier() and _is_standard(package))


def is_built_on_mindspore(package: str) -> bool:
    """Going by its name."""
    return bool(_RELATED.search(package)) and not _is_standard(package)


def may_make_settings(package: str) -> bool:
    return is_built_on_mindspore(package) and package not in _WITHOUT_SETTINGS
