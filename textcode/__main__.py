import sys
from pathlib import Path

# `python -m` puts the working folder on the path, where a folder of texts could bring plugins.
if not sys.flags.safe_path and Path(sys.path[0]) == Path.cwd():
    del sys.path[0]

from textcode.cli import main

main()
