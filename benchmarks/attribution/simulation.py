"""Random cases of every shape, on which the calibration is fitted."""

import math
import random
from dataclasses import replace

import numpy as np

from benchmarks.attribution import sources
from benchmarks.attribution.sources import STRANGER, Case, by_author, cut
from benchmarks.protocols import Text, novels

# Each genre's corpus, language, and share of the cases.
GENRES = {
    "english novels": ("english-novels", "en", 4),
    "french novels": ("french-novels", "fr", 4),
    "news": ("reuters", "en", 3),
    "fanfiction": ("pan", None, 4),
    "latin prose": ("caesar", "la", 2),
    "comedies": ("moliere", "fr", 1.5),
    "political essays": ("federalist", "en", 0.4),
}
VERIFICATION_SETS = (
    "du_essays",
    "du_reviews",
    "en_essays",
    "en_novels",
    "gr_articles",
    "sp_articles",
)
CANDIDATES = (1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30)
OTHER_METHODS = ("ridge", "cosine-delta", "burrows", "grammar", "impostors")
# These only keep a case cheap.
KNOWN_WORDS, QUESTIONED_WORDS, QUESTIONED_TEXTS = 500_000, 120_000, 64


def case(number):
    chance = random.Random(number)
    if number % 16 == 15:
        drawn = verification_case(chance.choice(VERIFICATION_SETS), chance)
    else:
        drawn = _attribution_case(chance)
    return replace(drawn, method=chance.choice(OTHER_METHODS)) if number % 5 == 4 else drawn


def control(number):
    """Cases in which a lead means little: among unrelated writers, or between equal ones."""
    chance = random.Random(f"control {number}")
    return (_padded_case, _one_writer_case, _invented_case)[number % 3](chance)


def shared_subject(number):
    """Cases in which each candidate has a subject, and so has each stranger: one of the same."""
    chance = random.Random(f"subject {number}")
    if number % 2:
        writers = _authors("news", "en", chance)
        names = chance.sample(sorted(writers), len(writers))
        candidates, most = names[: chance.choice((6, 8, 10, 12))], chance.choice((10, 25, 50))
        known = [work for name in candidates for work in writers[name][0][:most]]
        asked = chance.sample(sources.articles("test"), 3 * QUESTIONED_TEXTS)
        return Case(("reuters",), known, asked)
    # A problem's questioned texts are all of one fandom.
    language, known, asked = chance.choice(sources.FANFICTION_LANGUAGES[:4]), [], []
    problems = [*sources.fanfiction("pan19", language), *sources.fanfiction("pan18", language)[:1]]
    for place, (_, texts) in enumerate(problems):
        writers = by_author(replace(text, author=f"{text.author} {place}") for text in texts)
        able = [n for n in sorted(writers) if len(writers[n]) > 5 and STRANGER not in n]
        for name in chance.sample(able, min(len(able), chance.choice((1, 1, 2)))):
            own = writers.pop(name)
            known += own[: len(own) // 2][:20]
            asked += own[len(own) // 2 :][:10]
        others = [text for own in writers.values() for text in own]
        asked += chance.sample(others, min(len(others), 12))
    return Case(("pan",), known, asked)


def _padded_case(chance):
    while not (drawn := _attribution_case(chance, among_outsiders=(2, 3, 4))).outsiders:
        pass
    return drawn


def _one_writer_case(chance):
    """One writer's works, dealt out to several names."""
    genre = chance.choice(("news", "news", "latin prose", "political essays"))
    prolific = [[*a, *b] for a, b in _authors(genre, None, chance).values() if len(a) > 20]
    works, names = chance.choice(prolific), "ABCDEF"[: chance.choice((2, 2, 3, 4, 6))]
    works = [cut(work, 3000, chance.random()) for work in chance.sample(works, len(works))]
    known = works[: min(len(names) * chance.choice((1, 2, 2, 4)), len(works) // 2)]
    sides = ((known, names), (works[len(known) :][:42], [*names * 2, *[STRANGER] * len(names)]))
    dealt = ([replace(w, author=by[n % len(by)]) for n, w in enumerate(side)] for side, by in sides)
    return Case((GENRES[genre][0],), *dealt)


def _invented_case(chance):
    """Writers who draw their words at random, with habits from none to strong."""
    draw = np.random.default_rng(chance.getrandbits(32))
    words = sources.common_words(chance.choice((500, 2000)))
    habit, subject = chance.choice((0, 0, 0.1, 0.2, 0.4, 0.8)), chance.choice((0.02, 0.1, 0.2))
    count, books, size = (
        chance.choice(CANDIDATES[:-3]),
        chance.choice((1, 2, 2, 4)),
        300 << chance.randrange(5),
    )
    habits = habit * draw.normal(size=(2 * count + 3, len(words)))

    def write(author, length):
        weights = np.exp(habits[author] + subject * draw.normal(size=len(words)))
        weights /= np.arange(3, len(words) + 3)
        drawn = draw.choice(words, int(length), p=weights / weights.sum())
        sentences = np.split(drawn, np.flatnonzero(draw.random(len(drawn) - 1) < 0.07) + 1)
        return Text("", f"{author:02}", " ".join(" ".join(s).capitalize() + "." for s in sentences))

    known = [write(author, size) for author in range(count) for _ in range(books)]
    asked = [
        write(n % len(habits), _log_uniform(60, 5000, chance)) for n in range(QUESTIONED_TEXTS)
    ]
    return Case(("invented",), known, asked)


def _attribution_case(chance, among_outsiders=(1, 1, 1, 2)):
    genre = chance.choices(list(GENRES), [share for *_, share in GENRES.values()])[0]
    corpus, language, _ = GENRES[genre]
    language = language or chance.choice(sources.FANFICTION_LANGUAGES)
    corpora, authors = [corpus], _authors(genre, language, chance)
    # Candidates need a work to question, and somebody must be left to be the stranger.
    names = chance.sample(sorted(authors), len(authors))
    able = [name for name in names if name != STRANGER and sum(map(len, authors[name])) > 1]
    rivals = [g for g in GENRES if g != genre and GENRES[g][1] in (language, None)]
    lopsided = language in ("en", "fr") and chance.random() < 0.3
    count = chance.choice(among_outsiders) if lopsided else chance.choice(CANDIDATES)
    candidates = able[: min(count, max(1, len(names) * 3 // 4))]
    rest = [name for name in names if name not in candidates]
    spare = [name for name in rest[1:] if name != STRANGER]
    with_background = not lopsided and chance.random() < (0.6 if count == 1 else 0.15)
    background = spare[: min(chance.choice((2, 5, 10, 20)), len(spare) * 2 // 3)] * with_background
    outsiders = []
    if lopsided:
        other = chance.choice(rivals)
        theirs = _authors(other, language, chance)
        theirs.pop(STRANGER, None)
        outsiders = chance.sample(sorted(theirs), min(len(theirs), chance.choice((1, 3, 9, 15))))
        authors |= {name: theirs[name] for name in outsiders}
        corpora.append(GENRES[other][0])
        (background if chance.random() < 0.3 else candidates).extend(outsiders)

    most = chance.choice((1, 2, 2, 2) if "novels" in genre else (1, 2, 3, 5, 7, 20, 50))
    taught, unseen = {}, {name: [*authors[name][0], *authors[name][1]] for name in rest}
    for name in [*candidates, *background]:
        uneven = name in outsiders or chance.random() < 0.2
        count = chance.choice((1, 2, 7, 20)) if uneven else most
        taught[name], unseen[name] = _divide(*authors[name], count, chance)
    words = _log_uniform(2000, 200_000, chance) if chance.random() < 0.9 else 250
    limit = KNOWN_WORDS * chance.choice((1, 1, 1, 4))
    while sum(min(words, len(w.text) / 6) for own in taught.values() for w in own) > limit:
        words *= 0.8

    ours = [name for name in candidates if unseen[name] and name not in outsiders]
    strangers = [name for name in rest if unseen[name]]
    questioned, room = [], QUESTIONED_WORDS
    while room > 0 and len(questioned) < QUESTIONED_TEXTS:
        writers = ours if len(questioned) % 2 else strangers
        if len(questioned) % 8 == 7:
            writers = [name for name in outsiders if unseen[name]] or ours
        length = _log_uniform(30, 20_000, chance) if chance.random() < 0.4 else None
        length = length or _log_uniform(500, 6000, chance)
        questioned.append(
            cut(chance.choice(unseen[chance.choice(writers)]), length, chance.random())
        )
        room -= len(questioned[-1].text) / 6

    edits = [sources.bare, *([sources.masked] if language == "en" else [])]
    edit = chance.choice(edits) if chance.random() < 0.15 else lambda text: text
    known, others = (
        [edit(cut(work, words, chance.random())) for name in side for work in taught[name]]
        for side in (candidates, background)
    )
    return Case(tuple(corpora), known, list(map(edit, questioned)), others, frozenset(outsiders))


def _authors(genre, language, chance):
    """For each author, works that may be known, and later ones that may only be questioned."""
    corpus, later = GENRES[genre][0], []
    if genre == "news":
        works, later = sources.articles("train"), sources.articles("test")
    elif genre == "fanfiction":
        problems = [p for year in ("pan18", "pan19") for p in sources.fanfiction(year, language)]
        works, later = chance.choice(problems)
        # The later texts are of another fandom. Without them, subjects differ less.
        later = later if chance.random() < 0.6 else []
    elif genre == "political essays":
        works = [paper for paper in novels(corpus) if paper.author not in ("Disputed", "Joint")]
    elif "novels" in genre:
        works = sources.books(corpus)
    else:
        works = sources.folder(f"disputes/{corpus}/known")
    first, second = by_author(works), by_author(later)
    return {name: (first.get(name, []), second.get(name, [])) for name in first | second}


def _divide(works, later, count, chance):
    """Up to `count` works to know, and the others to question."""
    works = chance.sample(works, len(works))
    count = min(count, len(works) if later else max(1, len(works) - 1))
    return works[:count], later or works[count:]


def _log_uniform(low, high, chance):
    return math.exp(chance.uniform(math.log(low), math.log(high)))


def verification_case(name, chance):
    problems = sources.verification_problems(name)
    groups = disjoint_groups(chance.sample(problems, len(problems)), chance.choice((6, 21, 21)))
    return verification_group(groups[0])


def disjoint_groups(problems, size):
    """Problems in groups within which none shares a text with another."""
    groups = []
    for problem in problems:
        texts = {text.text[100:400] for text in [*problem[0], problem[1]]}
        fitting = (g for g in groups if len(g[0]) < size and not g[1] & texts)
        if (group := next(fitting, None)) is None:
            groups.append(group := ([], set()))
        group[0].append(problem)
        group[1].update(texts)
    return [members for members, _ in groups]


def verification_group(problems):
    """`verify` treats other known authors as background, so one fit serves all of the problems."""
    known = [text for texts, _ in problems for text in texts]
    claims = [texts[0].author for texts, _ in problems]
    return Case(("pan14",), known, [asked for _, asked in problems], claims=claims)
