"""Windows' rule for files, enforced on Linux: one that is open can be neither replaced, renamed nor removed."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

OPEN_FILES = Path("/proc/self/fd")


def enforce_rules():
    """From now on in this process, whenever neutralpoint's own code asks for the change."""
    if OPEN_FILES.is_dir():
        sys.addaudithook(_refuse_open_files)


def _refuse_open_files(event, arguments):
    if event not in ("os.rename", "os.remove"):
        return
    frame = sys._getframe(1)
    while frame.f_globals.get("__name__", "").startswith(("pathlib", "shutil")):
        frame = frame.f_back
    if not frame.f_globals.get("__name__", "").startswith("neutralpoint."):
        return
    names, folders = (arguments[:2], arguments[2:]) if event == "os.rename" else (arguments[:1], arguments[1:])
    for name, folder in zip(names, folders, strict=True):
        if _is_open(name, None if folder == -1 else folder):
            raise PermissionError(errno.EACCES, "the file is open, which Windows would not allow", name)


def _is_open(name, folder):
    for descriptor in OPEN_FILES.iterdir():
        with suppress(OSError):
            if os.path.samestat(descriptor.stat(), os.stat(name, dir_fd=folder)):
                return True
    return False
