"""How well `senses` finds senses.

    python -m benchmarks.models.elman.senses [known] [pseudo] [single] [codes] [networks]

known:  adjusted Rand index on Senseval's line and serve, beside k-means on skip-gram vectors.
pseudo: how often two unrelated words, merged into one, are divided; and how often one alone is.
single: how often a word is left whole when its occurrences come from one Senseval sense.
codes:  held-out prediction error with a code for each sense, and with one for each word.
networks: adjusted Rand index of senses chosen by an Elman model's predictions, trained or not.
"""

import re
import sys
import time
from collections import Counter, defaultdict

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import textcode
from benchmarks.models.elman.controls import UNTRAINED, elman_model
from benchmarks.models.elman.sense_protocols import (
    Instance,
    as_paragraphs,
    merge_pairs,
    random_pairs,
    senses_of_instances,
    senseval,
)
from benchmarks.protocols import data, novels

WORDS = ("line", "serve")
SEEDS = range(3)


def found_senses(instances, word, **options):
    result = textcode.senses({word: as_paragraphs(instances)}, word=word, **options)
    return senses_of_instances(result.tables["occurrences"], len(instances))


def senses_by_word(texts, **options):
    found = defaultdict(list)
    for row in textcode.senses(texts, **options).tables["occurrences"]:
        found[row["word"]].append(row["sense"])
    return found


def mean_index(truth, found, words):
    aligned = [word for word in words if len(truth[word]) == len(found[word])]
    return np.mean([adjusted_rand_score(truth[word], found[word]) for word in aligned])


def skip_gram_senses(instances, count):
    from gensim.models import Word2Vec

    sides = [[re.findall(r"\w+", side) for side in (i.before, i.word, i.after)] for i in instances]
    model = Word2Vec([[*a, *b, *c] for a, b, c in sides], sg=1, window=10, epochs=20, workers=2)
    means = [model.wv.get_mean_vector([*a[-10:], *c[:10], "the"]) for a, _, c in sides]
    means = np.array(means) / np.linalg.norm(means, axis=1, keepdims=True)
    return KMeans(count, n_init=10, random_state=0).fit_predict(means)


def known():
    print("word   textcode (3 seeds)  number not given  skip-gram  seconds: textcode  skip-gram")
    for word in WORDS:
        instances = senseval(word)
        truth = [each.sense for each in instances]
        count, start = len(set(truth)), time.perf_counter()
        given = [found_senses(instances, word, senses=count, seed=s, no_cache=True) for s in SEEDS]
        middle = time.perf_counter()
        peer = adjusted_rand_score(truth, skip_gram_senses(instances, count))
        seconds = (middle - start) / len(SEEDS), time.perf_counter() - middle
        scores = " ".join(f"{adjusted_rand_score(truth, each):.2f}" for each in given)
        free = found_senses(instances, word)
        chosen = f"{adjusted_rand_score(truth, free):.2f}, {len(set(free))} senses"
        print(f"{word:7}{scores:20}{chosen:18}{peer:<11.2f}{seconds[0]:17.1f}{seconds[1]:11.1f}")


def pseudo():
    """The method's settings were chosen on every tenth novel from the second, none of these."""
    print("novels  class  pairs  divided  into two  mean ARI  one word alone divided")
    for first, tag, count in ((6, "NN", 60), (3, "NN", 60), (6, "VB", 20), (6, "JJ", 20)):
        texts = {book.name: book.text for book in novels("english-novels")[first::10]}
        pairs = random_pairs(texts, tag, count)
        words = [word for word, _ in pairs]
        alone = np.array(textcode.senses(texts, word=words).tables["words"]["senses"])
        merged, truth = merge_pairs(texts, pairs)
        found = senses_by_word(merged, word=words)
        senses = np.array([len(set(found[word])) for word in words])
        score = mean_index(truth, found, words)
        print(
            f"{first}::10   {tag:7}{len(pairs):5}{np.mean(senses > 1):9.0%}"
            f"{np.mean(senses == 2):10.0%}{score:10.2f}{np.mean(alone > 1):24.0%}"
        )


def networks():
    """The number of senses is given. The pseudo-words are 30 pairs each of nouns and of verbs."""
    forms = {"two-way": {}, "one-way": {"preset": "paper", "epochs": 20}}
    variants = {"words around it": None}
    for name, options in forms.items():
        variants |= {name: options, f"{name}, untrained": options | UNTRAINED}
    texts = {book.name: book.text for book in novels("english-novels")[6::10]}
    pairs = {tag: random_pairs(texts, tag, 30) for tag in ("NN", "VB")}
    merged, truth = merge_pairs(texts, [*pairs["NN"], *pairs["VB"]])
    print(f"{'occurrence described by':24}  line  serve  nouns  verbs")
    for name, options in variants.items():

        def model(texts, options=options):
            return None if options is None else elman_model(texts, **options)

        scores = []
        for word in WORDS:
            instances = senseval(word)
            senses, own = (
                [each.sense for each in instances],
                model({word: as_paragraphs(instances)}),
            )
            found = found_senses(instances, word, senses=len(set(senses)), model=own)
            scores.append(adjusted_rand_score(senses, found))
        found = senses_by_word(merged, word=list(truth), senses=2, model=model(merged))
        scores += [mean_index(truth, found, [word for word, _ in each]) for each in pairs.values()]
        print(f"{name:23}", *(f"{score:6.2f}" for score in scores), flush=True)


def single():
    print("word   senses found: one sense's paragraphs | 300 of them | among the others")
    for word in WORDS:
        instances, root = senseval(word), re.compile(rf"\b{word[:-1]}(e|es|ed|ing)\b")
        trials = defaultdict(list)
        for sense in Counter(each.sense for each in instances):
            own = [each for each in instances if each.sense == sense]
            hidden = [
                each
                if each.sense == sense
                else Instance(
                    "", *(root.sub("other", s) for s in (each.before, each.word, each.after))
                )
                for each in instances
            ]
            for name, chosen in (("own", own), ("few", own[:300]), ("among", hidden)):
                result = textcode.senses({word: as_paragraphs(chosen)}, word=word)
                trials[name].append(len(result.tables["senses"]))
        print(f"{word:7}", *trials.values())


def codes():
    """The single codes are trained for twice the epochs, as the senses go on from them."""

    print("corpus          model   codes  effective rank  held-out error")
    english = {book.name: book.text for book in novels("english-novels")[6::20]}
    chinese = {
        n: data(f"chinese-novels/{n}.txt").read_text("utf-8")
        for n in ("red-chamber", "three-kingdoms")
    }
    for name, texts in (("English novels", english), ("Chinese novels", chinese)):
        train = textcode.load_corpus({n: t[: len(t) * 9 // 10] for n, t in texts.items()})
        test = textcode.load_corpus({n: t[len(t) * 9 // 10 :] for n, t in texts.items()})
        for model, epochs in (("elman", 24), ("senses", 12)):
            summary = textcode.train(model, train, test=test, epochs=epochs).summary
            print(
                f"{name:16}{model:7}{summary.get('codes', summary['roots']):6}"
                f"{summary['effective_rank']:16.2f}{summary['test_error']:16.4f}"
            )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["known"]:
        {"known": known, "pseudo": pseudo, "single": single, "codes": codes, "networks": networks}[
            part
        ]()
