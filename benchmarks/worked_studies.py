"""Runs the commands in the manual's worked studies, and puts their output and pictures in place.

Read the pages afterwards: their prose is not rewritten.
"""

import re
import subprocess
import tempfile
from functools import partial
from os import environ
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent.parent / "docs"
PAGES = ("red-chamber.md", "federalist.md", "hands.md")
PICTURE_WIDTH = 1400


def rerun(block, folder):
    command = block[1]
    environment = environ | {"COLUMNS": "80"}
    printed = subprocess.check_output(command, shell=True, cwd=folder, env=environment, text=True)
    answer = re.split(r"(?m)^(?:More|Pictures) with --", printed)[0].rstrip()
    return "\n".join(["```console", f"$ {command}", *map(str.rstrip, answer.splitlines()), "```"])


def main():
    with tempfile.TemporaryDirectory() as folder:
        for page in (DOCS / name for name in PAGES):
            pattern = r"(?ms)^```console\n\$ ([^\n]*)\n.*?^```"
            text = re.sub(pattern, partial(rerun, folder=folder), page.read_text("utf-8"))
            page.write_text(text, "utf-8")
        for path in Path(folder).glob("*.png"):
            picture = Image.open(path).convert("RGB")
            picture.thumbnail((PICTURE_WIDTH, 3 * PICTURE_WIDTH), Image.Resampling.LANCZOS)
            small = picture.quantize(96, Image.Quantize.FASTOCTREE)
            small.save(DOCS / "images" / path.name, optimize=True)


if __name__ == "__main__":
    main()
