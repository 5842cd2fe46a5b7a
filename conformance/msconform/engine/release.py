"""Which release a run judges an implementation as."""

from __future__ import annotations

from ..contract import releases
from . import migrations
from .known import Known
from .records import Ready


def requested(option: str | None, known: Known, notices: list[str]) -> str | None:
    """The profile that ``--profile`` or the known-deviations file names, if either does."""
    if option is None:
        return known.profile
    profile, notice = releases.resolve(option)
    if known.profile not in (None, profile) and known.profile == migrations.old_profile(option):
        notices.append(
            f"{known.path} is for profile {known.profile}, as which msconform 0.1 judged {option}, so this"
            f' run does too; to move on, write profile: "{profile}" there and run --write-known'
        )
        return known.profile
    notices += [notice] if notice else []
    return profile


def chosen(wanted: str | None, ready: Ready, notices: list[str]) -> str:
    """The requested profile, else the release that the implementation states or has as its version."""
    version = ready.get("package_version")
    stated = ready.get("profile") or (version if version and releases.is_release(version) else None)
    if not stated:
        if not wanted:
            notices.append(
                f"the implementation names no MindSpore release, so {releases.DEFAULT_PROFILE} is assumed;"
                " choose one with --profile"
            )
        return wanted or releases.DEFAULT_PROFILE
    profile, notice = releases.resolve(stated)
    if wanted not in (None, profile):
        notice = f"the implementation states version {stated}, and is judged as {wanted}"
    notices += [notice] if notice and notice not in notices else []
    return wanted or profile
