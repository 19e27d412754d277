import re
import subprocess
import sys

import pytest

from bentcoin.outputs.shared import base, volumes
from bentcoin.publish.handouts import write_handouts
from bentcoin.publish.secrecy import refuse_handouts_within
from bentcoin.reading.problems import InputError
from bentcoin.render.pdf import Booklet
from tests.helpers import ROOT, pdf_text, snapshot, write

LESSON = {"coins": [0.3, 0.7], "data": {"heads": 30, "tails": 20}, "questions": ["most_likely"]}
VOLUMES = ["01-04", "05-08", "09-10"]


@pytest.fixture
def source(tmp_path):
    return write(tmp_path, {"scenarios/a.yaml": LESSON}) / "scenarios/a.yaml"


@pytest.fixture
def four_to_a_volume(monkeypatch):
    monkeypatch.setattr(base, "_ORDINARY_CLASS", 5)
    monkeypatch.setattr(Booklet, "megabytes", volumes._VOLUME_MB / 4)


def variants_in(path):
    return [int(number) for number in re.findall(r"T \(Variant (\d+)\)", pdf_text(path))]


@pytest.mark.usefixtures("four_to_a_volume")
def test_volumes_hold_what_one_file_would(source, monkeypatch):
    parted = write_handouts(source, None, 10, 0)
    assert parted.names() == [
        "worksheet-01-04.pdf to worksheet-09-10.pdf",
        "key-01-04.pdf to key-09-10.pdf",
        "short-key.pdf",
        "answers.csv",
    ]
    assert variants_in(parted.folder / "key-05-08.pdf") == [5, 6, 7, 8]
    monkeypatch.undo()
    whole = write_handouts(source, source.parents[1] / "whole", 10, 0).folder
    for stem in ("worksheet", "key"):
        texts = [pdf_text(path) for path in sorted(parted.folder.glob(f"{stem}-*.pdf"))]
        assert " ".join(texts).split() == pdf_text(whole / f"{stem}.pdf").split()
    for name in ("short-key.pdf", "answers.csv"):
        assert (parted.folder / name).read_bytes() == (whole / name).read_bytes()


@pytest.mark.usefixtures("four_to_a_volume")
def test_an_ordinary_class_gets_one_file_and_the_volumes_are_kept(source):
    folder = write_handouts(source, None, 10, 0).folder
    before = snapshot(folder)
    write_handouts(source, None, 5, 0)
    names = {path.name for path in folder.glob("*.pdf")}
    assert names == {"worksheet.pdf", "key.pdf", "short-key.pdf"}
    [earlier] = (folder / "earlier").iterdir()
    for name in (f"{stem}-{span}.pdf" for stem in ("worksheet", "key") for span in VOLUMES):
        assert (earlier / name).read_bytes() == before[name]


@pytest.mark.usefixtures("four_to_a_volume")
def test_volumes_copied_into_a_site_are_known_as_handouts(source):
    folder = write_handouts(source, None, 6, 0).folder
    (folder / ".bentcoin.json").unlink()
    with pytest.raises(InputError, match="holds handouts"):
        refuse_handouts_within(folder.parent)


@pytest.mark.usefixtures("four_to_a_volume")
def test_slides_come_in_volumes_too(source):
    delivered = write_handouts(source, None, 6, 0, "slides")
    assert delivered.files == ["slides-1-4.pdf", "slides-5-6.pdf"]
    assert variants_in(delivered.folder / "slides-5-6.pdf") == [5, 6]


def test_sixty_variants_of_the_sample_exam_are_one_file(tmp_path, monkeypatch):
    [exam] = ROOT.glob("scenarios/*/*sample-exam.yaml")
    sizes, measure = [], volumes._volume_size

    def stop(*arguments):
        sizes.append(measure(*arguments))
        raise InterruptedError

    monkeypatch.setattr(volumes, "_volume_size", stop)
    with pytest.raises(InterruptedError):
        write_handouts(exam, tmp_path, 60, 0)
    assert sizes == [60]


def test_spawned_workers_make_the_same_volumes(source, monkeypatch):
    code = (
        "import multiprocessing as m, bentcoin.cli as c, bentcoin.publish.workers as w\n"
        "from bentcoin.outputs.shared import volumes as v\n"
        "m.set_start_method('spawn'); w.cores = lambda: 2; v._volume_size = lambda *_: 2; c.main()"
    )
    spawned = source.parents[1] / "spawned"
    arguments = ["handouts", source, "--variants", "3", "--out", spawned]
    subprocess.run([sys.executable, "-c", code, *arguments], check=True)
    monkeypatch.setattr(volumes, "_volume_size", lambda *_: 2)
    assert snapshot(write_handouts(source, None, 3, 0).folder) == snapshot(spawned)
