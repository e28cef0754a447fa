"""Gives texts their labels, and their authors from one source for the whole corpus."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import PurePath

from textcode.corpus.books import find_books, without_part
from textcode.corpus.columns import label_of, with_values
from textcode.corpus.corpus import Corpus
from textcode.corpus.entries import Entry, without_extension
from textcode.corpus.file_names import FileName, look_punctuated, mostly, punctuated, underscored
from textcode.corpus.full_names import with_full_names
from textcode.corpus.metadata import Metadata
from textcode.corpus.name_words import is_kind_of_text
from textcode.corpus.text import Text
from textcode.errors import TextcodeError, listed, nearest_names
from textcode.session import caution, collecting_cautions

_TYPOGRAPHY = str.maketrans("’‘ʼ‐–_", "'''-- ")
_YEAR = re.compile(r"(?<!\d)(\d{3})\d(?!\d)")
# Folders that sort a study's texts, as those of stylo and PAN do, and name nobody.
_SET = re.compile(
    r"(?i)(?:primary|secondary|reference|train(?:ing)?|test)(?:[ _-]?set)?"
    r"|corpus|(?:un)?known|questioned|disputed"
)
# Labels that may be the authors, where names and folders can be read in two ways.
_OTHER_READINGS = ("prefix", "folder", "root", "full_name")
# The source of authors under --by is this and the label's name.
_BY_LABEL = "the label "

Authors = Sequence[str | None]


def names_of(text: Text, entry: Entry) -> list[str]:
    """What a table of metadata may call a text."""
    if _is_row(text, entry):
        return [text.name]
    path = entry.path.replace("\\", "/")
    return [text.name, without_extension(path), path]


def label_texts(
    texts: Sequence[Text], entries: Sequence[Entry], metadata: Metadata | None, by: str | None
) -> tuple[list[Text], str | None]:
    """The texts with authors, and where those came from. `entries[i]` gave `texts[i]`."""
    rows = metadata.labels if metadata else [None] * len(texts)
    texts = [
        replace(text, labels=with_values(text.labels)) if text.labels else text for text in texts
    ]
    named = _read_names(texts, entries)
    labels = [_labels(*each) for each in zip(texts, entries, named.names, rows, strict=True)]
    if metadata and any(row is not None for row in rows):
        if missing := [text.name for text, row in zip(texts, rows, strict=True) if row is None]:
            caution(f"{metadata.name} has no row for {listed(missing)}.")
        if by is None and "author" not in metadata.columns:
            caution(f"{metadata.name} has no column of authors; name it with --author-column.")

    source: str | None
    authors: Authors
    is_grouped = by is not None and label_of(by) != "author"
    if metadata and any(row and "author" in row for row in rows):
        source, authors = "the metadata file", [(row or {}).get("author") for row in rows]
    else:
        source, authors = _authors(texts, entries, named)
    if by and label_of(by) in _OTHER_READINGS:
        authors = [own.get(label_of(by)) for own in labels]
    books = _books(texts, entries, authors, labels)
    if source == "folder names" and not is_grouped:
        _offer_other_readings(authors, labels, books)
    elif source in ("file names", None) and not is_grouped:
        caution(*named.doubts)
    if by and is_grouped:
        source, authors = _BY_LABEL + label_of(by), _groups(texts, labels, by)
    spellings = _usual_spellings(authors)
    labelled = [
        # The label keeps the name as it was written.
        replace(
            text,
            book=book,
            author=spellings[author],
            labels=own | {label_of(by or "author"): author},
        )
        if author
        else replace(text, book=book, labels=own)
        for text, book, own, author in zip(texts, books, labels, authors, strict=True)
    ]
    return labelled, source


@dataclass(frozen=True)
class _FileNames:
    """What each text's file name says."""

    names: Sequence[FileName | None]
    underscored: bool
    # Whether the authors in them look like people, and so count for more than a folder's name.
    personal: bool
    doubts: Sequence[str]


def _read_names(texts: Sequence[Text], entries: Sequence[Entry]) -> _FileNames:
    files = {entry.name: text for entry, text in zip(entries, texts, strict=True)}
    stems, samples = [name.rpartition("/")[2] for name in files], list(files.values())
    with collecting_cautions() as doubts:
        if is_underscored := any(names := underscored(stems)):
            names = with_full_names(
                names, lambda at: samples[at].string() if samples[at].stop else ""
            )
            personal = all(_could_be_person(name) for name in names if name)
        else:
            names, personal = punctuated(stems)
            if not any(names) and look_punctuated(stems):
                caution(
                    f"It is not clear which part of names such as {stems[0]} is the author. "
                    "Name the files Author_Title, or give --metadata."
                )
    by_file = dict(zip(files, names, strict=True))
    return _FileNames([by_file[each.name] for each in entries], is_underscored, personal, doubts)


def _could_be_person(name: FileName) -> bool:
    """Unlike `letter_3` or `part_a`."""
    titled = re.search(r"[^\W\d_]{2}", name.title)
    return not is_kind_of_text(name.author) and bool(titled or not name.author.islower())


def _books(
    texts: Sequence[Text],
    entries: Sequence[Entry],
    authors: Authors,
    labels: Sequence[Mapping[str, str]],
) -> list[str]:
    """Each text's book: by its label, or else by its file's name. No two authors share one."""
    books = [own.get("book") for own in labels]
    files = [
        at
        for at, pair in enumerate(zip(texts, entries, strict=True))
        if not (books[at] or _is_row(*pair))
    ]
    # A book may be divided between the sets of a study.
    paths = [
        "/".join(
            [*filterfalse(_SET.fullmatch, entries[at].folders), texts[at].name.rpartition("/")[2]]
        )
        for at in files
    ]
    for at, book in zip(files, find_books(paths, [authors[at] for at in files]), strict=True):
        books[at] = book
    owners = Counter(book for book, _ in set(zip(books, authors, strict=True)))
    names = {text.name for text, book in zip(texts, books, strict=True) if not book}
    return [
        f"{author}/{book}"
        if book and author and (owners[book] > 1 or book in names)
        else book or text.name
        for text, book, author in zip(texts, books, authors, strict=True)
    ]


def report_unmatched(corpora: Sequence[Corpus]) -> None:
    """Say which rows of the metadata name no text in any of a command's corpora."""
    tables = [corpus.metadata for corpus in corpora if corpus.metadata]
    _require_label(corpora, {column for table in tables for column in table.columns})
    if not tables:
        return
    first = tables[0]
    rows = [
        row for line, row in first.unmatched.items() if all(line in t.unmatched for t in tables)
    ]
    if all(labels is None for table in tables for labels in table.labels):
        raise TextcodeError(
            f"No row of {first.name} names any of the texts, such as {corpora[0].names[0]}",
            "Give it a column of file names.",
        )
    if rows:
        caution(f"{first.name} has rows that match no text: {listed(rows)}.")


def _require_label(corpora: Sequence[Corpus], columns: set[str]) -> None:
    """Questioned texts may lack the label of --by, but some text must have it."""
    source = (corpora[0].author_source or "") if corpora else ""
    if not source.startswith(_BY_LABEL) or any(corpus.authors for corpus in corpora):
        return
    label = source.removeprefix(_BY_LABEL)
    known = columns.union(*(text.labels for corpus in corpora for text in corpus))
    if label not in known and not (label == "decade" and "year" in columns):
        remedy = nearest_names(label, sorted(known)) if known else "Give labels with --metadata."
        raise TextcodeError(f"No text has the label {label}", remedy)


def _labels(
    text: Text, entry: Entry, name: FileName | None, row: Mapping[str, str] | None
) -> dict[str, str]:
    labels = {key: value for key, value in (vars(name) if name else {}).items() if value}
    labels |= {"folder": entry.folders[-1]} if entry.folders else {}
    labels |= {"root": entry.root} if entry.root else {}
    labels |= {**text.labels, **(row or {})}
    if year := _YEAR.search(labels.get("year") or labels.get("date", "")):
        labels.setdefault("decade", f"{year[1]}0s")
    return labels


def _authors(
    texts: Sequence[Text], entries: Sequence[Entry], named: _FileNames
) -> tuple[str | None, Authors]:
    in_names = [name.author if name else None for name in named.names]
    own = [text.labels.get("author") for text in texts]
    below = _outer_folders(entries)
    holding = [_holding_folder(entry) for entry in entries]
    rows = [_is_row(*pair) for pair in zip(texts, entries, strict=True)]
    # One folder for all, or a stray one among loose files, says little about authors.
    sorted_into_folders = len(set(below)) > 1 and (
        mostly(below) or not (named.underscored or named.personal)
    )
    # Where several of the folders given hold texts themselves, a sub-folder is a part of one.
    if len({entry.root for entry in entries if entry.root and not entry.folders}) > 1:
        sorted_into_folders &= not all(holding)
    by_folder = len(set(holding)) > 1
    # Where names say little, or say only `Emma_ch01`, the folders given are the authors.
    telling = len(set(in_names)) > 1 or (named.personal and not any(each.root for each in entries))
    telling &= not mostly([name and not without_part(name.title) for name in named.names])
    agreeing = all(
        f and n and f.casefold() in n.casefold() for f, n in zip(holding, in_names, strict=True)
    )
    given = "the catalogue" if entries[0].path.startswith("@") else "the keys given"
    sources: list[tuple[str, Authors]] = [
        (given, [entry.author for entry in entries]),
        ("the author column", own if mostly(rows) else []),
        ("folder names", below if sorted_into_folders else []),
        ("file names", in_names if named.underscored and (telling or not by_folder) else []),
        (
            "the files' headers",
            own if mostly(own) and (len(set(own)) > 1 or not by_folder) else [],
        ),
        ("file names", in_names if named.personal and telling and not agreeing else []),
        ("folder names", holding if by_folder else []),
        ("file names", in_names if len(set(in_names)) > 1 or not any(below) else []),
        ("folder names", below),
        ("the files' headers", own),
    ]
    for source, authors in sources:
        if any(authors):
            # A row's own author is more exact than anything that its file's place can say.
            exact = zip(rows, own, authors, strict=True)
            return source, [(mine if row else None) or author for row, mine, author in exact]
    return None, own


def _outer_folders(entries: Sequence[Entry]) -> Authors:
    """Each text's outermost folder, below any that all the sub-folders lie in."""
    paths = [[name for name in entry.folders if not _SET.fullmatch(name)] for entry in entries]
    filed = list(filter(None, paths))
    levels = [set(names) for names in zip(*filed, strict=False)]
    depth = next((at for at, names in enumerate(levels) if len(names) > 1), len(levels))
    if len({path[depth] for path in filed if path[depth:]}) < 2:
        depth -= 1
    return [path[depth] if path[depth:] else None for path in paths]


def _offer_other_readings(
    authors: Authors, labels: Sequence[Mapping[str, str]], books: Sequence[str]
) -> None:
    """Nothing in `a/b/c_d.txt` says for certain which part is the author."""
    taken = listed(sorted(set(filter(None, authors))), 3)
    for label in _OTHER_READINGS[:-1]:
        others = [own.get(label, "") for own in labels]
        pairs = {
            ((author or "").casefold(), other)
            for author, other, book in zip(authors, others, books, strict=True)
            if (author or label == "root")
            and other
            and not _SET.fullmatch(other)
            # `Emma` is a title in `Emma_ch01` and `Emma/01`.
            and book.rpartition("/")[2] != other
        }
        names = sorted({other for author, other in pairs if other.casefold() not in author})
        if 1 < len(names) < len(labels):
            caution(
                f"The folders {taken} are taken for the authors. "
                f"If these are {listed(names, 3)}, give --by {label}."
            )
            return


def _groups(texts: Sequence[Text], labels: Sequence[dict[str, str]], by: str) -> Authors:
    key = label_of(by)
    groups = [{label_of(name): value for name, value in own.items()}.get(key) for own in labels]
    missing = [text.name for text, group in zip(texts, groups, strict=True) if not group]
    if missing and any(groups):
        caution(f"There is no {key} for {listed(missing)}.")
    return groups


def _usual_spellings(authors: Authors) -> dict[str, str]:
    """Names that differ only in case, spacing or typography are one, under the commonest."""
    alike = defaultdict(list)
    for author, _ in Counter(sorted(filter(None, authors))).most_common():
        plain = unicodedata.normalize("NFKC", author).casefold().translate(_TYPOGRAPHY)
        alike[" ".join(plain.strip(".").split())].append(author)
    for names in alike.values():
        if len(names) > 1:
            caution(f"{listed(names)} are taken to be one name.")
    return {name: names[0] for names in alike.values() for name in names}


def _holding_folder(entry: Entry) -> str | None:
    name = entry.root or (PurePath(entry.path).parent.name if entry.file else "")
    return name if name and not _SET.fullmatch(name) else None


def _is_row(text: Text, entry: Entry) -> bool:
    return text.name != entry.name
