import hashlib
import shutil
import ssl
import subprocess
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import textcode
from textcode.corpus import catalogue
from textcode.storage import download

TALE = b"The ferry waited by the bank."


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A server on loopback that stands in for every address in the catalogue."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

        def do_GET(self):
            if not server.refusals:
                return super().do_GET()
            self.send_response(server.refusals.pop())
            self.send_header("Retry-After", "3600")
            self.end_headers()

        def log_error(self, *_):
            pass

    folder = tmp_path / "served"
    folder.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.refusals, server.folder = [], [], folder
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TEXTCODE_MIRROR", server.address)
        monkeypatch.setenv("TEXTCODE_CORPORA", str(tmp_path / "kept"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def tale(mirror, monkeypatch):
    checksum = hashlib.sha256(TALE).hexdigest()
    listing = catalogue.Listing("tale", "", "", "", "", f"{mirror.address}/1.txt", checksum)
    monkeypatch.setattr(catalogue, "catalogue", lambda: {"tale": listing})
    return listing


def test_a_corpus_is_downloaded_once(mirror, tale):
    (mirror.folder / "tale.txt").write_bytes(TALE)
    assert [textcode.load_corpus("@tale")[0].string() for _ in range(2)] == [TALE.decode()] * 2
    assert mirror.asked == ["/tale.txt"]


def test_a_wrong_download_is_not_kept(mirror, tale):
    (mirror.folder / "tale.txt").write_bytes(TALE[:-1])
    with pytest.raises(textcode.TextcodeError, match="wrong checksum"):
        textcode.load_corpus("@tale")
    assert not list(tale.file.parent.iterdir())


@pytest.mark.parametrize("offline", [True, False])
def test_a_failed_download_says_where_to_put_the_file(mirror, tale, cli, offline):
    if offline:
        mirror.shutdown()
        mirror.server_close()
    outcome = cli("check", "@tale")
    assert outcome.status == 1
    assert f"{mirror.address}/tale.txt" in outcome.err
    assert str(tale.file) in outcome.err
    tale.file.write_bytes(TALE)
    assert cli("check", "@tale").status == 0


@pytest.mark.parametrize(
    ("refusals", "cause"), [([429, 503], None), ([503] * 9, "503"), ([404], "404")]
)
def test_a_busy_server_is_asked_again(mirror, tale, cli, monkeypatch, refusals, cause):
    monkeypatch.setattr(download, "LONGEST_WAIT_SECONDS", 0.01)
    (mirror.folder / "tale.txt").write_bytes(TALE)
    mirror.refusals += refusals
    outcome = cli("check", "@tale")
    assert (outcome.status, len(mirror.asked)) == {None: (0, 3), "503": (1, 5), "404": (1, 1)}[
        cause
    ]
    assert (cause or "") in outcome.err


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_and_the_remedy_works(mirror, tale, cli, monkeypatch):
    (mirror.folder / "tale.txt").write_bytes(TALE)
    key, certificate = mirror.folder / "key.pem", mirror.folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    (settings := mirror.folder / "openssl.cnf").write_text("[req]\ndistinguished_name = req\n")
    files = ["-config", settings, "-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), *files], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    mirror.socket = context.wrap_socket(mirror.socket, server_side=True)
    monkeypatch.setenv("TEXTCODE_MIRROR", mirror.address.replace("http:", "https:"))
    assert "certificate is not trusted; REQUESTS_CA_BUNDLE" in cli("check", "@tale").err
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    assert cli("check", "@tale").status == 0


def test_another_file_in_its_place_is_neither_used_nor_replaced(tale):
    tale.file.parent.mkdir()
    tale.file.write_bytes(b"Mine.")
    with pytest.raises(textcode.TextcodeError, match="checksum differs"):
        textcode.load_corpus("@tale")
    assert tale.file.read_bytes() == b"Mine."


@pytest.mark.parametrize(
    ("given", "meant"), [("@peterpan", "@peter-pan"), ("@federalist/know", "@federalist/known")]
)
def test_an_unknown_name_gets_the_nearest(mirror, given, meant):
    with pytest.raises(textcode.TextcodeError, match=f"Did you mean {meant}"):
        textcode.load_corpus(given)
    assert not mirror.asked


def test_parts_of_the_sample():
    assert [len(textcode.load_corpus(f"@sample/{p}")) for p in ("known", "questioned")] == [8, 4]
    assert textcode.load_corpus("@sample/gossip").authors == ["Gossip"]
    assert textcode.load_corpus("@sample/Gossip_Clock").names == ["Gossip_Clock"]


def test_corpora_lists_sources_and_terms_without_downloading(mirror, cli):
    rows = {
        row["name"]: row for row in cli("corpora", "--format", "json").json["tables"]["corpora"]
    }
    assert (rows["@sample"]["status"], rows["@brown"]["status"]) == ("bundled", "online")
    assert all(row["source"] and row["terms"] for row in rows.values())
    assert not mirror.asked


@pytest.mark.parametrize(
    ("file", "texts"),
    [
        ("peter-pan.txt", 1),
        ("chinese-novels/red-chamber.txt", 1),
        ("chinese-novels/three-kingdoms.txt", 1),
        ("chinese-novels/journey-to-the-west.txt", 1),
        ("raw/brown.zip", 500),
    ],
)
def test_the_real_downloads(mirror, data, file, texts):
    shutil.copy(data / file, mirror.folder)
    corpus = textcode.load_corpus(f"@{(data / file).stem}")
    assert (len(corpus), corpus.skipped) == (texts, ())


def test_the_federalist_comes_in_parts_without_bylines(mirror, data):
    shutil.copy(data / "raw/federalist.txt", mirror.folder)
    ours, theirs = (
        [(text.name, text.author, text.string().split()) for text in textcode.load_corpus(source)]
        for source in ("@federalist", data / "federalist")
    )
    assert ours == theirs
    parts = [textcode.load_corpus(f"@federalist/{part}") for part in ("known", "disputed", "joint")]
    assert [len(part) for part in parts] == [70, 12, 3]
    assert parts[0].authors == ["Hamilton", "Jay", "Madison"]
    for author, count in (("Hamilton", 51), ("Madison", 14), ("Jay", 5)):
        papers = textcode.load_corpus(f"@federalist/{author}")
        assert [text.author for text in papers] == [author] * count
