"""Each reader's time and memory on a book of 50,000 words, and on one ten times as long.

Every reading is a new process. The cost of the imports is taken off, by reading a tiny file first.
"""

import ctypes
import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

WORDS = 50_000


def peak_mebibytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # Linux's ru_maxrss starts from the parent's peak.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20)


def release_free_memory() -> None:
    """The imports leave a few MiB of freed heap, in which a short book would seem to cost none."""
    with suppress(OSError, AttributeError):  # Only Linux with glibc can.
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")  # The peak starts again from here.


def measure(tiny: Path, path: Path) -> None:
    from textcode.plugin import Reader, components

    reader = next(each() for each in components(Reader) if path.suffix in each.extensions)

    def read(file: Path) -> float:
        start = time.process_time()
        for document in reader.read(file.read_bytes(), file.name):
            reader.chapters(document)
        return time.process_time() - start

    read(tiny)
    release_free_memory()
    before, seconds = peak_mebibytes(), read(path)
    memory = peak_mebibytes() - before
    print(json.dumps([min(seconds, read(path)), memory]))


def main() -> None:
    sys.path.append(str(Path(__file__).parents[2] / "tests/plugins/readers"))
    import editions

    import textcode

    sample = "\n\n".join(text.string() for text in textcode.load_corpus("@sample"))
    paragraphs = [f"So {' '.join(each.split())}" for each in sample.split("\n\n") if each.strip()]
    unit = max(1, round(WORDS / len(sample.split())))
    writers = dict(editions.BOOKS)
    for name, write in editions.TABLES.items():
        writers[name] = lambda book, write=write: write(
            [("author", "text"), *((title, f"{title} {p}") for title, body in book for p in body)]
        )
    print(f"{'file':14} {'CPU s':>7} {'at 10x':>7} {'ratio':>6} {'MiB':>6} {'at 10x':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, write in writers.items():
            paths = [Path(folder, f"{chapters}-{name}") for chapters in (1, unit, 10 * unit)]
            for path, chapters in zip(paths, (1, unit, 10 * unit), strict=True):
                body = paragraphs[: 2 if chapters == 1 else None]
                path.write_bytes(write([(f"CHAPTER {n + 1}", body) for n in range(chapters)]))
            (short, little), (long, much) = (
                json.loads(subprocess.check_output([sys.executable, __file__, paths[0], path]))
                for path in paths[1:]
            )
            print(
                f"{name:14} {short:7.3f} {long:7.3f} {long / short:6.1f} {little:6.1f} {much:7.1f}"
            )


if __name__ == "__main__":
    measure(*map(Path, sys.argv[1:])) if sys.argv[1:] else main()
