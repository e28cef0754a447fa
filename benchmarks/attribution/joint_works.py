"""Works whose hands are known, made by joining pieces of novels.

Each author has two known books, and writes from a third. Pieces start and end at any word, and
nothing marks the joints. Books are clear of their first and last 300 words.

Turns: two novelists take twelve turns of 400 to 2,500 words.
One hand: a whole novel, with a second novelist as a candidate.
Stranger: 3,000 words by a sixth novelist, inside 20,000 by one of five candidates.
Guest: the same, but the 3,000 words are another candidate's.
"""

import random
from collections import defaultdict
from dataclasses import dataclass

from benchmarks.protocols import MARGIN, Text, novels, word_starts

STRANGER = "someone else"


@dataclass(frozen=True)
class Work:
    known: list[Text]
    # The pieces in order, each under its true author or STRANGER.
    pieces: list[Text]

    @property
    def text(self):
        return " ".join(piece.text for piece in self.pieces)


def turns(corpus, draw, known_books=2):
    chance = random.Random(f"turns {draw}")
    known, unseen = _authors(corpus, 2, chance, known_books)
    lengths = [chance.randint(400, 2500) for _ in range(12)]
    sides = [_pieces(book, lengths[side::2], chance) for side, book in enumerate(unseen)]
    return Work(known, [piece for pair in zip(*sides, strict=True) for piece in pair])


def one_hand(corpus, draw, known_books=2):
    chance = random.Random(f"one hand {draw}")
    known, (book, _) = _authors(corpus, 2, chance, known_books)
    return Work(known, _pieces(book, [len(word_starts(book.text)) - 2 * MARGIN - 1], chance))


def stranger(corpus, draw, known_books=2):
    chance = random.Random(f"stranger {draw}")
    known, (host, *_, other) = _authors(corpus, 6, chance, known_books)
    known = [book for book in known if book.author != other.author]
    return _inserted(known, host, Text(other.name, STRANGER, other.text), chance)


def guest(corpus, draw, known_books=2):
    chance = random.Random(f"guest {draw}")
    known, (host, *_, other) = _authors(corpus, 5, chance, known_books)
    return _inserted(known, host, other, chance)


def _inserted(known, host, other, chance):
    before = chance.randint(3000, 17_000)
    first, last = _pieces(host, [before, 20_000 - before], chance)
    return Work(known, [first, *_pieces(other, [3000], chance), last])


def _authors(corpus, count, chance, known_books):
    """The known books of some authors, and an unseen book by each."""
    written = defaultdict(list)
    for book in novels(corpus):
        written[book.author].append(book)
    eligible = [author for author, books in written.items() if len(books) > 2]
    drawn = [chance.sample(written[author], 3) for author in chance.sample(eligible, count)]
    return [book for books in drawn for book in books[:known_books]], [books[2] for books in drawn]


def _pieces(book, lengths, chance):
    """Consecutive pieces from a random place in a book. A short book shortens them all."""
    starts = word_starts(book.text)
    room = len(starts) - 2 * MARGIN - 1
    lengths = [length * min(room, sum(lengths)) // sum(lengths) for length in lengths]
    first, pieces = MARGIN + chance.randint(0, room - sum(lengths)), []
    for length in lengths:
        pieces.append(
            Text(book.name, book.author, book.text[starts[first] : starts[first + length]])
        )
        first += length
    return pieces
