"""Elman models to hand to `--model`, trained or not."""

import tempfile
from pathlib import Path

import textcode

# The codes are never renewed, and the weights move by next to nothing.
UNTRAINED = {"renew_every": 0, "epochs": 1, "learning_rate": 1e-6}


def elman_model(texts, **options):
    with tempfile.TemporaryDirectory() as folder:
        textcode.train("elman", texts, save=Path(folder, "model.npz"), **options)
        return textcode.load_model(Path(folder, "model.npz"))
