"""Read upstream's files: those of a tag in a clone, and those of a later release in its unpacked wheel."""

from __future__ import annotations

import argparse
import functools
import io
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path


@functools.cache
def git(git_dir: Path, *arguments: str) -> str | None:
    """What a git command prints, or None if it fails."""
    argv = ["git", "-C", str(git_dir), *arguments]
    shown = subprocess.run(argv, capture_output=True, encoding="utf-8", errors="replace")
    return None if shown.returncode else shown.stdout


def _tag(version: str) -> str:
    return f"v{version.replace('rc', '-rc')}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("git_dir", type=Path, help="a clone of upstream with its tags")
    parser.add_argument(
        "wheels", type=Path, help="for each later release, a folder such as 2.7.2 with its wheel unpacked"
    )


@dataclass(frozen=True)
class Upstream:
    git_dir: Path
    wheels: Path

    def tagged(self, tag: str, file: str) -> str | None:
        return git(self.git_dir, "cat-file", "blob", f"{tag}:{file}")

    def built(self, version: str, file: str) -> str | None:
        path = self.wheels / version / file
        return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else None

    def module(self, version: str, name: str) -> str | None:
        """The source of a module such as ``runtime.memory``, if the release has it."""
        file = f"mindspore/{name.replace('.', '/')}.py"
        return self.built(version, file) or self.tagged(_tag(version), f"mindspore/python/{file}")

    def modules(self, version: str) -> dict[str, str]:
        """The source of each module, by its path with dots, as in ``mindspore.nn.__init__``."""
        if git(self.git_dir, "rev-parse", "--verify", _tag(version)):
            argv = ["git", "-C", str(self.git_dir), "archive", f"{_tag(version)}:mindspore/python", "*.py"]
            with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(argv))) as archive:
                files = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
        else:
            top = self.wheels / version
            files = {
                path.relative_to(top).as_posix(): path.read_bytes()
                for path in (top / "mindspore").rglob("*.py")
            }
        return {
            name.removesuffix(".py").replace("/", "."): content.decode(errors="replace")
            for name, content in files.items()
            if name.startswith("mindspore/")
        }
