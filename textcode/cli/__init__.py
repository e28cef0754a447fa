"""The `textcode` command."""

import os


def main() -> None:
    # Before NumPy loads: starting BLAS threads that will not be used costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from textcode.cli.app import root_command

    root_command()(prog_name="textcode")
