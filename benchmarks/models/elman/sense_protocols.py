"""Texts whose senses are known: Senseval's *line* and *serve*, and pseudo-words in novels."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache

import textcode
from benchmarks.protocols import data

INSTANCE = re.compile(
    r'senseid="([^"]+)"/>\s*<context>(.*?)<head>(.*?)</head>(.*?)</context>', re.S
)


@dataclass(frozen=True)
class Instance:
    sense: str
    before: str
    word: str
    after: str


@cache
def senseval(word: str) -> list[Instance]:
    """The instances without their tags, shuffled because the file is sorted by sense."""
    markup = data(f"senseval/{word}.pos").read_text("latin-1")
    instances = [
        Instance(sense, *(" ".join(re.sub("<[^>]+>", "", part).split()) for part in parts))
        for sense, *parts in INSTANCE.findall(markup)
    ]
    random.Random(0).shuffle(instances)
    return instances


def as_paragraphs(instances: list[Instance]) -> str:
    """Instance n has its tagged word at the start of line 3n + 2."""
    return "\n\n".join(f"{each.before or '.'}\n{each.word} {each.after}" for each in instances)


def senses_of_instances(occurrences, count: int) -> list[int]:
    first = {row["line"]: row["sense"] for row in reversed(list(occurrences))}
    return [first.get(3 * number + 2, 0) for number in range(count)]


@cache
def word_classes() -> dict[str, str]:
    """NN, VB or JJ, for the words that Brown tags so nine times in ten."""
    tags = defaultdict(Counter)
    for path in sorted(data("brown").glob("c???")):
        for (word, _, tag), count in Counter(
            t.rpartition("/") for t in path.read_text().split()
        ).items():
            tags[word.lower()][tag[:2].upper()] += count
    commonest = {word: counts.most_common(1)[0] for word, counts in tags.items()}
    return {
        word: tag
        for word, (tag, count) in commonest.items()
        if count >= max(10, 0.9 * tags[word].total())
    }


def random_pairs(
    texts: dict[str, str], tag: str, count: int, seed: int = 0
) -> list[tuple[str, str]]:
    """Pairs of words of one class, each with 150 to 1,200 occurrences."""
    tokens = textcode.load_corpus(texts).tokens
    words = sorted(
        word
        for word, total in zip(tokens.vocabulary, tokens.totals, strict=True)
        if 150 <= total <= 1200 and word_classes().get(word) == tag
    )
    random.Random(seed).shuffle(words)
    return list(zip(words[::2], words[1::2], strict=False))[:count]


def merge_pairs(texts: dict[str, str], pairs) -> tuple[dict[str, str], dict[str, list[bool]]]:
    """Write each pair's second word as its first; say for each occurrence which it had been."""
    tokenizer = textcode.load_corpus(texts).tokenizer
    root = cache(tokenizer.root)
    merged = {word: pair[0] for pair in pairs for word in pair}
    truth = defaultdict(list)

    def replace(match: re.Match) -> str:
        word = root(match[0])
        if word not in merged:
            return match[0]
        truth[merged[word]].append(word != merged[word])
        return merged[word]

    letters = re.compile(r"[^\W\d_]+")
    return {name: letters.sub(replace, texts[name]) for name in sorted(texts)}, truth
