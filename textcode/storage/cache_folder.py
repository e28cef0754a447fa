"""Where the cache is. Apart from the cache itself, which needs NumPy."""

import os
from functools import cache
from pathlib import Path


def cache_folder() -> Path:
    return _folder(os.environ.get("TEXTCODE_CACHE", ""))


@cache
def _folder(chosen: str) -> Path:
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("textcode", appauthor=False)


def make_private(folder: Path) -> None:
    """Create the folder for its owner alone: entries hold the words of users' texts, in order."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
