"""A tox runner for environments named after a MindSpore release: tox would read "2.7" as a Python version."""

from __future__ import annotations

from tox.plugin import impl
from tox.tox_env.python.virtual_env.runner import VirtualEnvRunner
from tox.tox_env.register import ToxEnvRegister


class ReleaseRunner(VirtualEnvRunner):
    @staticmethod
    def id() -> str:
        return "release"

    @classmethod
    def extract_base_python(cls, env_name: str) -> str | None:
        return None


@impl
def tox_register_tox_env(register: ToxEnvRegister) -> None:
    register.add_run_env(ReleaseRunner)
