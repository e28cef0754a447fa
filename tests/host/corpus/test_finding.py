import zipfile

import pytest

import textcode
from textcode.corpus.catalogue import bundled_folder


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("The ferry waited.")
    return folder


def test_litter_is_passed_over_and_foreign_files_are_named(tmp_path):
    litter = (".DS_Store", "Thumbs.db", "~$draft.docx", ".git/a.txt", "README.md", "a.txt~")
    write(tmp_path, "A b.TXT", "Zoe\u0308.txt", "Mr. Smith", "paper.01", "cover.jpg", *litter)
    corpus = textcode.load_corpus(tmp_path)
    assert corpus.names == ["A b", "Mr. Smith", "Zoë", "paper.01"]
    assert len(corpus.cautions) == 1
    assert "cover.jpg" in corpus.cautions[0]


def test_a_saved_page_is_read_without_its_folder_of_frames(tmp_path):
    write(tmp_path, "a.html", "a_files/frame.html", "b_files/b.txt", "Read me.txt", "license.txt")
    assert textcode.load_corpus(tmp_path).names == ["a", "b_files/b"]


def test_links_neither_loop_nor_rename_and_a_broken_one_is_named(tmp_path, links):
    folder = write(tmp_path / "corpus", "Smith/a.txt")
    write(tmp_path, "elsewhere/b.txt", "unrelated.txt")
    targets = {"Alias": "Smith", "Smith/up": "../..", "Jones": "../elsewhere", "self": "self"}
    for link, target in (targets | {"gone.txt": "nowhere"}).items():
        (folder / link).symlink_to(target)
    corpus = textcode.load_corpus(folder)
    assert corpus.names == ["Jones/b", "Smith/a"]
    assert [each.name for each in corpus.skipped] == [str(folder / "gone.txt")]


def test_namesakes_go_by_what_tells_them_apart(tmp_path):
    write(tmp_path, "x/1.txt", "y/1.txt", "y/2.txt", "y/2.md")
    corpus = textcode.load_corpus([tmp_path / "x", tmp_path / "y", tmp_path / "x/1.txt"])
    assert corpus.names == ["x/1", "y/1", "2.md", "2.txt"]


def test_a_zip_is_a_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in ("top/Ann/a.txt", "top/Ben/b.txt", "top/.hidden/c.txt", "../top/Ben/d.txt"):
            archive.writestr(name, "The ferry waited.")
    corpus = textcode.load_corpus(tmp_path / "all.zip")
    assert [(t.name, t.author) for t in corpus] == [
        ("Ann/a", "Ann"),
        ("Ben/b", "Ben"),
        ("Ben/d", "Ben"),
    ]
    assert corpus.files == {tmp_path / "all.zip"}
    assert textcode.load_corpus(tmp_path).names[0] == "all/Ann/a"
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_a_glob_names_texts_below_their_common_folder(tmp_path):
    write(tmp_path, "Ann/a.txt", "Ben/b.txt", "Ben/c.md")
    assert textcode.load_corpus(f"{tmp_path}/*/*.txt").names == ["Ann/a", "Ben/b"]


def test_nothing_to_read(tmp_path):
    with pytest.raises(textcode.TextcodeError, match="no file or folder"):
        textcode.load_corpus(tmp_path / "missing")
    with pytest.raises(textcode.TextcodeError, match="has no files"):
        textcode.load_corpus(write(tmp_path, ".DS_Store"))


def test_brown_is_its_500_texts(data):
    corpus = textcode.load_corpus(data / "brown")
    assert len(corpus) == 500
    assert "cats.txt" in corpus.cautions[0]


def test_namesakes_far_apart_as_on_two_drives(tmp_path):
    bundled = bundled_folder() / "sample" / "Gossip_Clock.txt"
    (tmp_path / bundled.name).write_text("The clock was slow.")
    assert len(set(textcode.load_corpus([bundled, tmp_path / bundled.name]).names)) == 2
