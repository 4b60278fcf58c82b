"""Writes one file whole or not at all. It imports little, since `irdef opt` must start quickly."""

import os


def overwrite(path: str | os.PathLike[str], data: bytes) -> None:
    """A file that exists keeps its mode, and a link to it stays a link."""
    if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/null
        with open(path, "wb") as device:
            device.write(data)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".irdef-{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
