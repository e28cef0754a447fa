"""The cases of each test protocol, and of the disputes that the field has settled."""

import random
from dataclasses import replace
from functools import partial

from benchmarks.attribution import simulation, sources
from benchmarks.attribution.sources import STRANGER, Case, by_author, cut
from benchmarks.protocols import DRAWS, absent_authors, held_out_books, novels, passages

NOVELS = ("english-novels", "french-novels")
FLETCHER = ("1.3", "1.4", "2.1", "2.2", "3.1", "4.1", "4.2", "5.2", "5.3", "5.4")


def few_authors(corpus, known_books, draws=20):
    """Two or three novelists; two passages of another book by each, and half as many by others."""
    for draw in range(draws):
        chance, works = random.Random(draw), by_author(sources.books(corpus))
        names = chance.sample(sorted(works), len(works))
        count, shuffled = 2 + draw % 2, {name: chance.sample(works[name], 3) for name in names}
        known = [cut(b, 60_000) for name in names[:count] for b in shuffled[name][:known_books]]
        # Four times the protocol's passages, in its proportions, steady the figure at little cost.
        writers = names[:count] * 8 + names[count:][: 4 * count]
        yield Case((corpus,), known, [cut(shuffled[n][2], 5000, chance.random()) for n in writers])


def lone_novelist(draws=14):
    works, news = by_author(sources.books(NOVELS[0])), by_author(sources.articles("train"))
    for draw, name in enumerate(random.Random(0).sample(sorted(works), draws)):
        chance = random.Random(draw)
        journalists = chance.sample(sorted(news), 9)
        known = works[name][:2] + [article for each in journalists for article in news[each][:20]]
        others = [works[each][2] for each in chance.sample(sorted(works.keys() - {name}), 12)]
        asked = [cut(book, 5000, chance.random()) for book in [works[name][2]] * 8 + others]
        yield Case((NOVELS[0], "reuters"), known, asked, outsiders=frozenset(journalists))


def same_beat():
    works = by_author(sources.articles("train"))
    for half in (0, 1):
        known = [article for name in sorted(works)[half::2] for article in works[name]]
        yield Case(("reuters",), known, sources.articles("test"))


def mixed_editions(corpus, edit, draws=2):
    for draw in range(draws):
        chance, works = random.Random(draw), by_author(sources.books(corpus))
        names = chance.sample(sorted(works), 12)
        known = [cut(book, 12_000, 0.3) for name in names for book in works[name][:2]]
        asked = [cut(works[name][2], 2000, chance.random()) for name in names * 6]
        if edit:
            known = [edit(book) if book.author in names[::2] else book for book in known]
            asked = list(map(edit, asked))
        yield Case((corpus,), known, asked)


def fanfiction(year):
    return (Case(("pan",), *problem) for problem in sources.fanfiction(year))


def verification():
    for name in simulation.VERIFICATION_SETS:
        problems = sources.verification_problems(name)
        for group in simulation.disjoint_groups(problems, 21):
            # A short group is filled with background from problems that share no text with it.
            others = [problem for problem in problems if problem not in group]
            filled = simulation.disjoint_groups(group + others, 21)[0]
            background = [text for known, _ in filled[len(group) :] for text in known]
            yield replace(simulation.verification_group(group), background=background)


def masked_messages(method="witnesses"):
    """Stands in for masked e-mails: four known texts of 200 words each, and one questioned."""
    problems = [(sources.articles("train")[::3], sources.articles("test")[::5], "reuters")]
    problems += [(*problem, "pan") for problem in sources.fanfiction("pan18", "en")[:1]]
    for known, asked, corpus in problems:
        known = [text for own in by_author(known).values() for text in own[:4]]
        sides = ([sources.masked(cut(text, 200)) for text in side] for side in (known, asked))
        yield Case((corpus,), *sides, method=method)


def federalist():
    papers = novels("federalist")
    known = [paper for paper in papers if paper.author in ("Hamilton", "Madison")]
    disputed = [replace(paper, author="Madison") for paper in papers if paper.author == "Disputed"]
    yield Case(("federalist",), known, disputed)


def henry_viii():
    scenes = [
        replace(scene, author="Fletcher" if scene.name in FLETCHER else "Shakespeare")
        for scene in sources.folder("disputes/henry-viii/scenes")
    ]
    yield Case(("henry-viii",), sources.folder("disputes/henry-viii/known"), scenes)


def settled(name, truths=()):
    asked = [
        replace(text, author=dict(truths).get(text.name, STRANGER))
        for text in sources.folder(f"disputes/{name}/questioned")
    ]
    yield Case((name,), sources.folder(f"disputes/{name}/known"), asked)


def held_out(corpus):
    known, questioned = held_out_books(corpus)
    yield Case((corpus,), known, [t for n in range(DRAWS) for t in passages(questioned, 1000, n)])


def absent(corpus):
    return (Case((corpus,), *absent_authors(corpus, 1000, draw)) for draw in range(DRAWS))


EDITIONS = {"clean": None, "no accents": sources.without_accents, "bare": sources.bare}
CASES = {
    **{f"few {n} {name}": partial(few_authors, name, n) for n in (2, 1) for name in NOVELS},
    "lone": lone_novelist,
    "beat": same_beat,
    "pan19": partial(fanfiction, "pan19"),
    "pan14": verification,
    **{f"masked {name}": partial(masked_messages, name) for name in ("witnesses", "grammar")},
    "federalist": federalist,
    "henry-viii": henry_viii,
    "oz": partial(settled, "oz", [("royal-book", "Thompson")]),
    "caesar": partial(settled, "caesar"),
    **{f"edition {n}": partial(mixed_editions, NOVELS[1], edit) for n, edit in EDITIONS.items()},
    **{f"held out {name}": partial(held_out, name) for name in NOVELS},
    "absent": partial(absent, NOVELS[0]),
}
