"""Times every command on inputs of each shape and size, with an empty cache and a warm one.

    python -m benchmarks.host.scale FOLDER [--inputs novels] [--commands compare] [--python]

FOLDER keeps the generated inputs (1 GiB) between runs. `growth` is the time with an empty cache
over that on the input a tenth the size. `--python` calls the functions instead of the commands.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.host.large_inputs import INPUTS
from benchmarks.processes import TEXTCODE, Timing, empty_cache, timed
from benchmarks.protocols import data

ALL_INPUTS = ["sample", "novels", "novels-x10", *list(INPUTS)[1:]]
CALL = """
import json, sys, textcode
name, arguments, options = json.loads(sys.argv[1])
result = getattr(textcode, name)(*arguments, **options)
print([len(result.tables[each]) for each in result.show if each in result.tables])
"""

Call = tuple[str, list[str], dict[str, object]]


def calls(shape: str, folder: Path) -> dict[str, Call]:
    corpus = located(shape, folder)
    chinese = shape.startswith("chinese")
    word, query = ("道", "月下飲酒") if chinese else ("light", "a storm at sea")
    other = data("chinese-novels") / "red-chamber-simplified.txt" if chinese else None
    questioned = str(other or data("peter-pan.txt"))
    split = {"split": 50_000} if shape.startswith("long") else {}
    every: dict[str, Call] = {
        "compare": ("compare", [corpus], split),
        "burrows": ("compare", [corpus], {"measure": "burrows", **split}),
        "attribute": ("attribute", [corpus, questioned], {}),
        "verify": ("verify", [corpus, questioned], {}),
        "evaluate": ("evaluate", [corpus], {}),
        "contrast": ("contrast", [corpus, questioned], {}),
        "breaks": ("breaks", [corpus], {}),
        "frequencies": ("frequencies", [corpus], {}),
        "hands": ("hands", [corpus, questioned], {}),
        "describe": ("describe", [corpus], {}),
        "concordance": ("concordance", [corpus], {"query": word}),
        "check": ("check", [corpus], {}),
        "tokenize": ("tokenize", [corpus], {}),
        "train-elman": ("train", ["elman", corpus], {}),
        "train-netgram": ("train", ["netgram", corpus], {}),
        "train-senses": ("train", ["senses", corpus], {"word": word}),
        "neighbors": ("neighbors", [corpus, word], {}),
        "senses": ("senses", [corpus], {"word": word}),
        "cluster": ("cluster", [corpus], {"clusters": 20}),
        "predict": ("predict", [corpus, word], {}),
        "search": ("search", [corpus], {"query": query}),
    }
    if shape == "sample":  # These take a model, or nothing, so the size of a corpus is no matter.
        codes = str(folder / "codes.txt")
        model = str(Path(__file__).parents[2] / "tests/host/storage/released/1/elman.npz")
        every |= {"info": ("info", [model], {}), "export": ("export", [model, codes], {})}
        every |= {name: (name, [], {}) for name in ("corpora", "plugins", "cache")}
    # One text has no authors to tell apart, and a short one no room for a break.
    unfit = {
        "long": ("attribute", "verify", "evaluate", "hands"),
        "short": ("breaks",),
        "sample": ("breaks",),
    }
    left_out = unfit.get(shape.removesuffix("-x10"), ())
    return {name: call for name, call in every.items() if name not in left_out}


def command_line(call: Call, python: bool) -> list[object]:
    if python:
        return [sys.executable, "-c", CALL, json.dumps(call)]
    name, arguments, options = call
    flags = [word for option, value in options.items() for word in (f"--{option}", value)]
    return [*TEXTCODE, name, *arguments, *flags]


def located(shape: str, folder: Path) -> str:
    if shape in ("sample", "novels"):
        return "@sample" if shape == "sample" else str(data("english-novels"))
    if not (folder / shape).exists():
        writer = Path(__file__).with_name("large_inputs.py")
        subprocess.run([sys.executable, writer, folder, shape], check=True)
    return str(folder / shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--inputs", nargs="+", default=ALL_INPUTS, choices=ALL_INPUTS)
    parser.add_argument("--commands", nargs="+")
    parser.add_argument("--python", action="store_true")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    cold: dict[tuple[str, str], Timing] = {}
    print(
        f"{'input':13}{'command':15}{'empty s':>8}{'CPU s':>8}{'MiB':>7}{'warm s':>8}{'growth':>8}"
    )
    for shape in asked.inputs:
        for name, call in calls(shape, asked.folder).items():
            if asked.commands and name not in asked.commands:
                continue
            try:
                with empty_cache():
                    first, warm = (timed(*command_line(call, asked.python)) for _ in range(2))
            except RuntimeError as refusal:
                print(f"{shape:13}{name:15}{refusal}", flush=True)
                continue
            tenth = cold.get((shape.removesuffix("-x10"), name))
            cold[shape, name] = first
            growth = f"{first.seconds / tenth.seconds:7.1f}x" if tenth else ""
            figures = f"{first.seconds:8.2f}{first.cpu_seconds:8.2f}{first.mebibytes:7.0f}"
            print(f"{shape:13}{name:15}{figures}{warm.seconds:8.2f}{growth}", flush=True)


if __name__ == "__main__":
    main()
