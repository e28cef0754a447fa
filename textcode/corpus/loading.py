"""Reads entries into a corpus: each file by its reader, through the cache, in parallel."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import Annotated, Any

import numpy as np

from textcode.corpus.corpus import Corpus, Skipped
from textcode.corpus.entries import Entry
from textcode.corpus.finding import find_entries, surroundings
from textcode.corpus.frequency_tables import frequency_rows
from textcode.corpus.labels import label_texts, names_of
from textcode.corpus.lexicon import Lexicon
from textcode.corpus.metadata import join_metadata
from textcode.corpus.origins import FromFile
from textcode.corpus.scanning import Scan, scan_text
from textcode.corpus.splitting import UNITS, Unit, check_overlap
from textcode.corpus.text import LeftOut, Text
from textcode.errors import TextcodeError, listed
from textcode.execution import parallel_map
from textcode.plugin.options import Option, Options, named
from textcode.plugin.reader import Document, Reader
from textcode.plugin.tokenizer import Tokenizer
from textcode.session import caution, collecting_cautions, current, using
from textcode.storage.cache import cached
from textcode.storage.keys import digest
from textcode.storage.state import State

_HEAD = 4096
_SMALL_FILE = 32 << 10
# So short a file is scanned as fast as its cache entry is read, once many have paid for the start.
_SHORT_FILE, _MANY_FILES = 12 << 10, 500
# A rare plain file in a folder of tagged ones describes the corpus, and is no part of it.
_TAGGED_PER_NOTE = 20
_ARRAYS = ("ids", "counts", "spelled")


@dataclass(frozen=True)
class ReadingOptions(Options):
    """The options of every command that reads texts. Each reader adds its own."""

    tokenizer: Annotated[Tokenizer, Option("How words become tokens.")] = named("auto")
    metadata: Annotated[
        Path | None, Option("A table of authors, titles and other labels, by file name.")
    ] = None
    by: Annotated[
        str | None, Option("Group by this label instead of by author.", metavar="COLUMN")
    ] = None
    split: Annotated[
        Unit | None,
        Option("Cut each text into chapters, scenes, or passages of N words.", 1, metavar=UNITS),
    ] = None
    overlap: Annotated[int, Option("Let neighbouring passages share N words.", 0)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_overlap(self.split, self.overlap)


def load_corpus(given: Any, reading: ReadingOptions, readers: Sequence[Reader]) -> Corpus:
    """The corpus at one or more paths, or in a mapping of strings."""
    if isinstance(given, Iterator):  # as `Path.glob` gives
        given = list(given)
    with collecting_cautions() as cautions:
        table = reading.metadata and reading.metadata.resolve()
        if table and not table.exists():
            raise TextcodeError(f"There is no file {reading.metadata}", "Check --metadata.")
        entries = find_entries(given)
        if table:
            entries = [each for each in entries if not (each.file and each.file.resolve() == table)]
        if rows := frequency_rows(entries, readers):
            (texts, sources), skipped = rows, list[Skipped]()
        else:
            texts, sources, skipped = _read_all(entries, readers, reading.tokenizer.pretokenized)
        metadata = None
        if reading.metadata:
            metadata = join_metadata(reading.metadata, readers, list(map(names_of, texts, sources)))
        texts, author_source = label_texts(texts, sources, metadata, reading.by)
        files = [*(entry.file for entry in sources), table]
        corpus = Corpus(
            tuple(texts),
            Lexicon((text.scan for text in texts), reading.tokenizer),
            author_source,
            _as_given(given),
            tuple(skipped),
            files=frozenset(filter(None, files)),
            metadata=metadata,
            surroundings=surroundings(given, entries),
        )
        corpus = corpus.split(reading.split, reading.overlap)
    return replace(corpus, cautions=tuple(cautions))


def _read_all(
    entries: Sequence[Entry], readers: Sequence[Reader], pretokenized: bool
) -> tuple[list[Text], list[Entry], list[Skipped]]:
    # Hashing a reader's options and code is worth doing only once.
    keyed = {reader: digest(reader) for reader in readers}
    read = partial(_read, keyed, pretokenized, len(entries) >= _MANY_FILES)
    with using(replace(current(), jobs=1)) if _are_small(entries) else nullcontext():
        outcomes = parallel_map(read, entries, "Reading", portable=True)
    texts, sources, skipped = _sorted_out(entries, outcomes)
    _report(skipped, any_left=bool(texts))
    _report_guesses(texts)
    return texts, sources, skipped


def _are_small(entries: Sequence[Entry]) -> bool:
    """Threads would spend longer on taking turns than on such files. A sample tells."""
    sample = entries[:: max(1, len(entries) // 50)]
    with suppress(OSError):
        size = sum(each.file.stat().st_size for each in sample if each.file)
        return 0 < size < _SMALL_FILE * len(sample)
    return False


def _sorted_out(
    entries: Sequence[Entry], outcomes: Sequence[Sequence[Text | Skipped]]
) -> tuple[list[Text], list[Entry], list[Skipped]]:
    """The texts, the entry that each came from, and what gave no text."""
    found = [(each, entry) for entry, all_ in zip(entries, outcomes, strict=True) for each in all_]
    uses = Counter(each.name for each, _ in found)
    kinds = Counter((_place(entry), each.tagged) for each, entry in found if isinstance(each, Text))
    texts, sources, skipped = [], [], []
    for each, entry in found:
        if isinstance(each, Skipped):
            skipped.append(each)
        elif (
            not (each.tagged or entry.explicit)
            and kinds[_place(entry), True] >= _TAGGED_PER_NOTE * kinds[_place(entry), False]
        ):
            fault = f"{entry.path} has no tags, unlike the files beside it. Give it by its name."
            skipped.append(Skipped(entry.path, "unreadable", fault))
        else:
            shared = uses[each.name] > 1 and each.name != entry.name  # Rows of different tables.
            name = f"{entry.name}/{each.name}" if shared else each.name
            texts.append(replace(each, name=name, book=name) if shared else each)
            sources.append(entry)
    return texts, sources, skipped


def _place(entry: Entry) -> str:
    return entry.path.replace("\\", "/").rpartition("/")[0]


def _as_given(given: Any) -> tuple[str, ...]:
    if isinstance(given, dict):
        return ("(strings in memory)",)
    return tuple(map(str, given)) if isinstance(given, list | tuple) else (str(given),)


def _reader_for(entry: Entry, head: bytes, readers: Sequence[Reader]) -> Reader | None:
    claims = (
        lambda reader: not entry.plain and reader.recognizes(entry.path, head),
        lambda reader: entry.extension in reader.extensions,
        lambda reader: entry.explicit and "" in reader.extensions,
    )
    return next((reader for claim in claims for reader in readers if claim(reader)), None)


def _read(
    readers: dict[Reader, str], pretokenized: bool, many: bool, entry: Entry
) -> list[Text | Skipped]:
    try:
        data = entry.read()
        reader = _reader_for(entry, data[:_HEAD], list(readers))
        if reader is None:
            return [Skipped(entry.path, "no reader", "No reader takes this type of file.")]
        if not data:
            return [Skipped(entry.path, "empty", "It has no words.")]
        sha256 = hashlib.sha256(data).hexdigest()
        # The whole path, since the reader is told it and may put it in a label or a caution.
        key = digest(sha256, readers[reader], pretokenized, entry.path)
        scan = partial(_scan_documents, reader, data, entry.path, pretokenized)
        quick = many and len(data) < _SHORT_FILE
        stored = scan() if quick else cached(("text", key), scan, seeded=False)
    except TextcodeError as error:
        return [Skipped(entry.path, "unreadable", str(error))]
    except MemoryError:
        fault = f"{entry.path} is too large for the memory that is free. Cut it into smaller files."
        return [Skipped(entry.path, "unreadable", fault)]
    encoding = next((document["encoding"] for document in stored["documents"]), None)
    origin = FromFile(entry, reader, sha256, key, encoding)
    texts: list[Text | Skipped] = []
    starts = [0, 0, 0]
    for position, document in enumerate(stored["documents"]):
        spans = zip(_ARRAYS, starts, document["ends"], strict=True)
        ids, counts, spelled = (stored[name][start:end] for name, start, end in spans)
        starts, own = document["ends"], document["name"]
        name = entry.name if own is None else own if entry.explicit else f"{entry.name}/{own}"
        if not document["worded"]:
            shown, lost = entry.path if own is None else name, document["left_out"]
            fault = lost and f"{shown} has no words but its {listed([each[0] for each in lost])}."
            texts.append(
                Skipped(shown, "unreadable", f"{fault} To read those, give plain text.")
                if any(share > 0.5 for _, share, _ in lost)
                else Skipped(shown, "empty", "It has no words.")
            )
            continue
        texts.append(
            Text(
                *(name, name, None, document["labels"], origin, position),
                *(Scan(ids, counts, spelled, True), pretokenized, 0, len(ids)),
                encoding=document["encoding"],
                tagged=document["tagged"],
                left_out=[LeftOut(*each) for each in document["left_out"]],
            )
        )
    return texts or [Skipped(entry.path, "empty", "It has no words.")]


def _documents(reader: Reader, data: bytes, path: str) -> Iterator[Document]:
    try:
        yield from reader.read(data, path)
    except (TextcodeError, MemoryError):
        raise
    except Exception as error:  # One odd file must not cost a whole folder its answer.
        raise TextcodeError(
            f"The {reader.name} reader failed on {path} ({type(error).__name__}: {error})",
            "Save it as plain text.",
        ) from error


def _scan_documents(reader: Reader, data: bytes, path: str, pretokenized: bool) -> State:
    scans, documents, ends = [], [], [0, 0, 0]
    for document in _documents(reader, data, path):
        scan = scan_text(document.text, pretokenized)
        ends = [end + len(getattr(scan, name)) for end, name in zip(ends, _ARRAYS, strict=True)]
        scans.append(scan)
        documents.append(
            {
                "name": document.name,
                "labels": dict(document.labels),
                "encoding": document.encoding,
                "tagged": document.tags is not None,
                "worded": scan.worded,
                "left_out": _shares_left_out(document),
                "ends": ends,
            }
        )
    arrays = {name: np.concatenate([getattr(s, name) for s in scans]) for name in _ARRAYS if scans}
    return {"documents": documents, **arrays}


def _shares_left_out(document: Document) -> list[list[Any]]:
    sizes: Counter[tuple[str, bool]] = Counter()
    for reason, characters, guessed in document.left_out:
        sizes[reason, guessed] += characters
    whole = len(document.text) + sizes.total()
    return [[reason, size / whole, guessed] for (reason, guessed), size in (+sizes).most_common()]


def _report_guesses(texts: Sequence[Text]) -> None:
    losses = [
        f"{sum(each.share for each in guessed):.0%} of {text.name} (as {guessed[0].reason})"
        for text in texts
        if (guessed := text.doubtful_omissions)
    ]
    if losses:
        caution(f"Left out on a guess: {listed(losses)}. If it is the author's, give plain text.")


def _report(skipped: Sequence[Skipped], any_left: bool) -> None:
    """Name all that was left out: in cautions, or in an error if nothing else was there."""
    unreadable = [each for each in skipped if each.problem == "unreadable"]
    faults = [
        each.detail if PurePath(each.name).name in each.detail else f"{each.name}: {each.detail}"
        for each in unreadable
    ]
    empty = listed([each.name for each in skipped if each.problem == "empty"])
    foreign = listed([each.name for each in skipped if each.problem == "no reader"])
    if any_left:
        caution(*(f"Left out: {fault}" for fault in faults))
        caution(*([f"Left out as empty, with no words: {empty}."] if empty else []))
        caution(*([f"Left out, as no reader takes the type: {foreign}."] if foreign else []))
    elif faults:
        others = listed([each.name for each in unreadable[1:]])
        raise TextcodeError(faults[0], f"Nor can {others} be read." if others else "")
    elif foreign:
        raise TextcodeError(f"No reader takes {foreign}", "`textcode plugins` lists the readers.")
    else:
        raise TextcodeError(f"Empty, with no words: {empty or 'the input'}", "Give a text.")
