import io
import os
import pickle
import sys
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from handlab.files import limits, list_files, sources, sources_in, sources_of
from handlab.model.problem import HandlabError, Problem
from tests.files.hands import GG, stars

HAND = stars(name="Zoë", symbol="€")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Writes files into a folder, and tells what is found there."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = tmp_path / "club" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return described(sources("club"))

    return write


def described(found):
    return [
        (each.file.replace(os.sep, "/"), each.kind if isinstance(each, Problem) else each.format)
        for each in found
    ]


def test_folders_and_zips_nest_whatever_they_are_called(club):
    inner = zipped({"gg/b.txt": GG, "a": HAND})
    assert club(
        {"z.log": HAND, "march/download.txt": zipped({"old.dat": inner}), "not.zip": GG}
    ) == [
        ("club/march/download.txt/old.dat/a", "pokerstars"),
        ("club/march/download.txt/old.dat/gg/b.txt", "ggpoker"),
        ("club/not.zip", "ggpoker"),
        ("club/z.log", "pokerstars"),
    ]


def test_system_litter_is_not_mentioned(club):
    archive = zipped({"__MACOSX/._a.txt": b"\0\5\26\7", "a.txt": GG, "empty folder/": ""})
    litter = dict.fromkeys(
        [".DS_Store", "Thumbs.db", "desktop.ini", "._a.zip", ".git/HEAD", "README.md"], "x"
    )
    assert club({"a.zip": archive, **litter}) == [("club/a.zip/a.txt", "ggpoker")]


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    with pytest.raises(HandlabError, match=r"no such file or folder: .*nowhere"):
        list_files([tmp_path, tmp_path / "nowhere"])


@pytest.mark.skipif(sys.platform == "win32", reason="links and pipes as Unix has them")
def test_a_loop_of_links_ends_and_a_pipe_is_not_waited_for(club):
    club({"a.txt": HAND})
    Path("club/up").symlink_to("..")
    Path("club/self").symlink_to("self")
    os.mkfifo("club/pipe")
    assert club({}) == [
        ("club/a.txt", "pokerstars"),
        ("club/pipe", "no_hands"),
        ("club/self", "bad_file"),
    ]


def test_a_listed_file_can_be_read_elsewhere_and_its_signature_follows_its_content(
    club, monkeypatch
):
    club({"a.txt": HAND, "b.zip": zipped({"c.zip": zipped({"d": GG, "e": HAND})})})
    before = list(list_files("club"))
    assert [each.size for each in before] == [len(HAND.encode()), len(GG), len(HAND.encode())]
    club(
        {
            "a.txt": HAND * 2,
            "b.zip": zipped({"c.zip": zipped({"d": GG.replace("7s", "8s"), "e": HAND})}),
        }
    )
    after = pickle.loads(pickle.dumps(list(list_files("club"))))
    assert [old.signature == new.signature for old, new in zip(before, after, strict=True)] == [
        False,
        False,
        True,
    ]
    monkeypatch.chdir("club")
    assert [each.text for each in sources_of(after[2:])] == [HAND]


def test_a_file_that_goes_missing_after_the_listing_is_a_problem(club):
    club({"a.txt": HAND, "b.zip": zipped({"c": GG})})
    files = list(list_files("club"))
    for each in files:
        Path(each.path).unlink()
    assert described(sources_of(files)) == [
        ("club/a.txt", "bad_file"),
        ("club/b.zip/c", "bad_file"),
    ]


@pytest.mark.parametrize(
    ("data", "name"),
    [(HAND.encode("utf-16"), "<stdin>"), (zipped({"a": HAND}), "<stdin>/a")],
    ids=["text", "zip"],
)
def test_standard_input(monkeypatch, data, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [(each.file, each.text) for each in sources("-")] == [(name, HAND)]


def test_a_damaged_member_costs_only_itself(club):
    archive = zipped({"a": HAND, "b": GG}, zipfile.ZIP_STORED).replace(b"Lyra", b"Lyre")
    assert club({"x.zip": archive}) == [("club/x.zip/a", "bad_file"), ("club/x.zip/b", "ggpoker")]


def encrypted(archive):
    flags = archive.index(b"PK\1\2") + 8
    return archive[:flags] + b"\1" + archive[flags + 1 :]


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (zipped({"a": HAND})[:-40], "damaged or not fully downloaded"),
        (encrypted(zipped({"a": HAND})), "encrypted"),
        (zipped({}), "empty"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": HAND}), "Office"),
    ],
    ids=["cut", "encrypted", "empty", "office"],
)
def test_a_zip_that_gives_nothing_says_why(archive, reason):
    (problem,) = sources_in(archive)
    assert reason in problem.message


def test_zips_nest_up_to_the_limit():
    archive = HAND
    for _ in range(limits.NESTING):
        archive = zipped({"a": archive})
    assert [each.text for each in sources_in(archive)] == [HAND]
    assert [each.kind for each in sources_in(zipped({"a": archive}))] == ["too_large"]


def test_the_limit_on_expansion_holds_across_nested_zips(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED", 1_000_000)
    inner = zipped({"zeros": bytes(700_000)})
    assert described(sources_in(zipped({"a": inner, "b": inner, "c": HAND}), "x")) == [
        ("x/a/zeros", "no_hands"),
        ("x/b/zeros", "too_large"),
        ("x/c", "pokerstars"),
    ]


@pytest.mark.parametrize("packing", ["quoted-printable", "base64"])
def test_saved_mail_is_unpacked_with_its_attachments(packing):
    message = EmailMessage()
    message["Subject"] = "Friday"
    message.set_content(f"Hello,\n\n{HAND}\nAnn\n", cte=packing)
    message.add_alternative(f"<pre>{HAND}</pre>", subtype="html")
    message.add_attachment(zipped({"a": GG}), "application", "zip", filename="gg.zip")
    message.add_attachment(b"\x89PNG", "image", "png", filename="logo.png")
    found = [(each.file, each.line, each.text) for each in sources_in(bytes(message), "m.eml")]
    assert found == [("m.eml/part 1", 3, HAND), ("m.eml/gg.zip/a", 1, GG)]
