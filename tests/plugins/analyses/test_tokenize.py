import textcode


def listed(text, **options):
    table = textcode.tokenize({"text": text}, **options).tables["words"]
    return [(row["line"], row["word"], row["tokens"]) for row in table]


def test_each_word_has_its_line_and_tokens():
    assert listed("Mr. Hook turned.\n\nThe children’s\nlights, playing!", tokenizer="english") == [
        (1, "Mr", "mr"),
        (1, "Hook", "hook"),
        (1, "turned", "turn Ved"),
        (1, ".", "</s>"),
        (3, "The", "the"),
        (3, "children's", "children 's"),
        (4, "lights", "light NVs"),
        (4, "playing", "play ING"),
        (4, "!", "</s>"),
    ]


def test_chinese_is_shown_as_written():
    assert listed("他說。") == [(1, "他", "他"), (1, "說", "說"), (1, ".", "</s>")]


def test_the_summary_counts_what_the_table_lists(cli):
    printed = cli("tokenize", "@sample", "--format", "json").json
    tokens = [token for row in printed["tables"]["words"] for token in row["tokens"].split()]
    counted = {"tokens": len(tokens), "sentences": tokens.count("</s>"), "roots": len(set(tokens))}
    assert counted.items() <= printed["summary"].items()


def test_peter_pan_is_near_the_papers_size_and_lines_are_the_files(data):
    result = textcode.tokenize(data / "peter-pan.txt")
    assert abs(result.summary["tokens"] / 54_999 - 1) < 0.05
    lines = (data / "peter-pan.txt").read_text().split("\n")
    for row in result.tables["words"][::500]:
        assert row["word"] in lines[row["line"] - 1]
