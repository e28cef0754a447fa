"""What the attributor's witnesses say in a case. It is kept on disk, so a refit takes seconds.

Delete the folder `hearings` in textcode's cache after changing a witness or a case.
"""

import pickle
from dataclasses import dataclass

import numpy as np

import textcode
from benchmarks.attribution.sources import by_author
from textcode.api import running
from textcode.plugin import Source, cache_folder
from textcode.session import Session
from textcode_plugins.attribution.attributor import Attributor


@dataclass(frozen=True)
class Heard:
    """Arrays have a row for each questioned text, in the order of the hearings."""

    corpora: frozenset[str]
    method: str
    candidates: list[str]
    hearings: list
    # The true author's place among the candidates and then the background, or -1.
    truths: np.ndarray
    sound: np.ndarray
    # For each author, whether a claim that they wrote the text is a fair trial for `verify`.
    claims: np.ndarray
    # Whether it is known which candidate, if any, wrote each text.
    is_attribution: bool


def corpus_by_author(texts):
    written = {name: [text.text for text in own] for name, own in by_author(texts).items()}
    return textcode.load_corpus(written, jobs=1, no_cache=True)


def hear(case):
    numbered = {f"{number:06}": text.text for number, text in enumerate(case.questioned)}
    questioned = textcode.load_corpus(numbered, jobs=1, no_cache=True)
    known = Source("known", corpus_by_author(case.known))
    background = corpus_by_author(case.background) if case.background else None
    with running(Session(jobs=1, use_cache=False)):
        attributor = Attributor(case.method).of(known, background)
        texts, notes, _ = attributor.screened(questioned)
        sittings = list(attributor.sittings(texts))
        hearings = [attributor.hear(sitting) for sitting in sittings]
    rows = [row for sitting in sittings for row in sitting.rows]
    numbers = [int(texts.names[row]) for row in rows]
    authors = np.array(attributor.authors + attributor.state["background"])
    writers = np.array([case.questioned[number].author for number in numbers])
    if case.claims:
        claims = np.array(case.claims)[numbers, None] == authors
    else:
        genres = (np.isin(side, list(case.outsiders)) for side in (writers, authors))
        claims = np.equal.outer(*genres) & np.isin(authors, writers)
    is_right = writers[:, None] == authors
    truths = np.where(is_right.any(axis=1), is_right.argmax(axis=1), -1)
    sound = np.array([notes[row] is None for row in rows])
    described = frozenset(case.corpora), case.method, attributor.authors
    return Heard(*described, hearings, truths, sound, claims, not case.claims)


def kept(name, cases):
    """Each of the cases that the function gives, heard."""
    path = cache_folder() / "hearings" / f"{name}.pickle"
    if not path.exists():
        heard = pickle.dumps([hear(case) for case in cases()])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(heard)
    return pickle.loads(path.read_bytes())
