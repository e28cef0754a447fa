"""Ctrl-C and `kill` end a run promptly and quietly, after its drafts are removed."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# How long the run may take to unwind. A thread inside the compiler or a kernel cannot be stopped.
GRACE_SECONDS = 1.5
received: list[int] = []


def _interrupt(number: int, frame: object) -> None:
    received.append(number)
    signal.signal(number, signal.SIG_DFL)
    # The compiler's callbacks swallow the exception, and would print it.
    sys.unraisablehook = lambda unraisable: None
    deadline = threading.Timer(GRACE_SECONDS, os._exit, [128 + number])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup or in the background
            signal.signal(number, _interrupt)
    try:
        yield
    finally:
        # Whatever error the interruption has become on its way up, it is the signal that counts.
        if received:
            sys.exit(128 + received[0])
