"""The `textcode` command."""

import atexit
import gc
import io
import os
import sys

from textcode.cli.encoding import replace_what_stdout_lacks
from textcode.cli.interrupts import stopping_on_signals


def main() -> None:
    # Before NumPy loads: starting BLAS threads that will not be used costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    replace_what_stdout_lacks()
    sys.stderr = sys.stderr or io.StringIO()  # It is None after `2>&-`.
    # Importing numba makes many objects that live to the end; searching them for garbage,
    # then and again at exit, would take a sixth of a short run.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    with stopping_on_signals():
        from textcode.cli.app import root_command

        # textcode expands globs itself, and only in paths: `--query "why?"` is no pattern.
        root_command()(prog_name="textcode", windows_expand_args=False)
