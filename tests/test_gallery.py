"""The gallery's index follows its folder."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import files
from PIL import Image

import refsr
from refsr.core import gallery
from refsr.core.files import RefsrWarning
from refsr.core.pictures import to_pixels, to_tensor
from refsr.core.samples import sample, sample_path


@pytest.fixture(autouse=True)
def photos(own_folders, view):
    Path("photos/trip").mkdir(parents=True)
    shutil.copy(sample_path("cat"), "photos")
    Image.fromarray(view).save("photos/trip/view.png")


def found(small):
    return [Path(ref.name).name for ref in gallery.Gallery(Path("photos")).search(to_tensor(small))]


@pytest.mark.parametrize("method", ["hybrid", "maldec", "cimr"])
def test_any_method_uses_what_is_found(small, view, method):
    before = files()
    result = refsr.upscale(small, gallery="photos", method=method)
    assert np.array_equal(result, refsr.upscale(small, [view], method=method)) and files() == before


def test_it_follows_added_changed_and_removed_files(small, view):
    assert found(small) == ["view.png"]
    Image.fromarray(view[:, 40:]).save("photos/new.png")
    assert sorted(found(small)) == ["new.png", "view.png"]
    shutil.copy(sample_path("coffee"), "photos/new.png")
    assert found(small) == ["view.png"]
    Path("photos/trip/view.png").unlink()
    assert found(small) == []


def test_copies_count_once(small, view):
    shutil.copy("photos/trip/view.png", "photos/copy.png")
    Image.fromarray(view).save("photos/again.jpg", quality=90)
    assert len(found(small)) == 1


def test_an_unreadable_file_is_skipped_by_name(cli):
    Path("photos/broken.jpg").write_text("no picture")
    status, out, err = cli("index", "photos")
    assert status == 0 and "2 distinct pictures" in out and "broken.jpg" in err


def test_no_match_is_said():
    other = to_pixels(sample("astronaut"))[::8, ::8]
    with pytest.warns(RefsrWarning, match="nothing in .* matches"):
        assert np.array_equal(refsr.upscale(other, gallery="photos"), refsr.upscale(other))


def test_the_words_find_one_picture_among_many(small):
    rng, others = np.random.default_rng(0), [to_pixels(sample(n)) for n in ("astronaut", "coffee", "cat")]
    for n in range(2 * gallery.SHORTLIST):
        y, x = rng.integers(120, size=2)
        Image.fromarray(others[n % 3][y : y + 160, x : x + 200]).save(f"photos/{n}.jpg")
    assert found(small) == ["view.png"]


def test_it_survives_a_kill(small, monkeypatch):
    for n in range(15):  # with the cat, one whole batch before the view
        shutil.copy(sample_path("cat"), f"photos/cat{n}.png")
    program = """
import os, pathlib
from refsr.core import gallery
describe = gallery.describe
gallery.describe = lambda path: os.kill(os.getpid(), 9) if path.name == "view.png" else describe(path)
gallery.Gallery(pathlib.Path("photos"))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    read, describe = [], gallery.describe
    monkeypatch.setattr(gallery, "describe", lambda path: read.append(path.name) or describe(path))
    assert found(small) == read == ["view.png"]
