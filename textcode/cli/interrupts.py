"""Ctrl-C and `kill` end a run promptly and quietly, after its drafts are removed."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

STOPPING = (signal.SIGINT, signal.SIGTERM)
NUDGE_SECONDS = 0.3
# How long the run may take to unwind. A thread inside the compiler or a kernel cannot be stopped.
GRACE_SECONDS = 1.5
received: list[int] = []


def _interrupt(number: int, frame: object) -> None:
    if received:  # A second exception would break off the cleaning up.
        return
    received.append(number)
    # The compiler's callbacks swallow the exception, and would print it.
    sys.unraisablehook = lambda unraisable: None
    raise KeyboardInterrupt


def _watch(signals: socket.socket, _kept_open: socket.socket) -> None:
    """Hears of a signal at once, while Python's handler must wait for the main thread."""
    while (number := signals.recv(1)[0]) not in STOPPING:
        pass
    time.sleep(NUDGE_SECONDS)
    if not received and sys.platform != "win32":
        # A signal that comes just before the main thread waits on a lock does not wake it.
        signal.pthread_kill(threading.main_thread().ident or 0, number)
    time.sleep(GRACE_SECONDS)
    os._exit(128 + number)


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    signal.set_wakeup_fd(theirs.fileno(), warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(ours, theirs), daemon=True).start()
    for number in STOPPING:
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is for a job in the background
            signal.signal(number, _interrupt)
    try:
        yield
    finally:
        # Whatever error the interruption has become on its way up, it is the signal that counts.
        if received:
            sys.exit(128 + received[0])
