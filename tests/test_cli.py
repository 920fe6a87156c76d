"""Each command does its job, and bad input ends in one line and writes nothing."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import METHODS, files, score
from PIL import Image

import refsr
from refsr.core.runs import sample_data
from refsr.core.samples import sample_path


@pytest.fixture(autouse=True)
def pictures(own_folders, small, view, truth):
    Image.fromarray(small).save("small.png")
    Image.fromarray(view).save("view.png")
    Path("suite/one").mkdir(parents=True)
    Image.fromarray(truth).save("suite/one/target.png")
    shutil.copy("view.png", "suite/one/ref1.png")


@pytest.mark.parametrize("command", "demo upscale index pool evaluate bench report train".split())  # noqa: SIM905
def test_help(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0 and f"Usage: refsr {command}" in out


@pytest.mark.parametrize("method", METHODS)
def test_command_and_function_agree(cli, method):
    assert cli("upscale", "small.png", "-r", "view.png", "-o", "out.png", "--method", method).status == 0
    assert np.array_equal(Image.open("out.png"), refsr.upscale("small.png", ["view.png"], method=method))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("upscale gone.png -o out.png", "No such file"),
        ("upscale empty.png -o out.png", "is empty"),
        ("upscale text.png -o out.png", "not a picture"),
        ("upscale cut.png -o out.png", "cut short"),
        ("upscale small.png -r text.png -o out.png", "text.png"),
        ("upscale small.png -r gone.png -o out.png", "gone.png"),
        ("upscale small.png -o out.png --method magic", "unknown method"),
        ("upscale small.png -o out.png --method text.png", "not a refsr weights file"),
        ("upscale small.png -o out.png --scale 5", "unsupported scale"),
        ("upscale small.png -o out.png --scale 2 --method cimr", "cimr offers 4"),
        ("upscale small.png -o out.png --method cimr --pool text.png", "not a refsr pool file"),
        ("upscale small.png -o out.png --gallery gone", "no such folder"),
        ("upscale small.png -o out.png --device abacus", "cannot use device"),
        ("upscale small.png -o out.xyz", "must end in"),
        ("upscale small.png -o text.png", "--overwrite"),
        ("upscale small.png -o text.png/out.png", "not a writable folder"),
        ("upscale small.png -o small.png --overwrite", "is an input"),
        ("upscale small.png -r view.png -o view.png --overwrite", "or a reference"),
        ("upscale small.png -o out.png --explain small.png --overwrite", "is an input"),
        ("upscale text.mp4 -o out.mp4", "cannot enlarge text.mp4"),
        ("pool suite -o view.png --overwrite", "is a picture"),
        ("evaluate gone", "no such folder"),
        ("evaluate suite --setting I", "trained for Setting II"),
        ("train hybrid", "--data"),
        ("train hybrid --data suite", "at least two scenes"),
        ("report magic --data suite", "unknown table"),
    ],
)
def test_bad_input(cli, arguments, cause):
    Path("empty.png").touch()
    for name in ("text.png", "text.mp4"):
        Path(name).write_text("plain words")
    Path("cut.png").write_bytes(Path("small.png").read_bytes()[:2000])
    before = files()
    status, _, err = cli(*arguments.split())
    assert status == 1 and cause in err and err.count("\n") == 1
    assert files() == before


def test_an_unused_reference_is_named(cli):
    cat = sample_path("cat")
    status, _, err = cli(
        "upscale", "small.png", "-r", "view.png", "-r", cat, "-o", "a.png", "--explain", "b.png"
    )
    assert status == 0 and f"{cat} went unused" in err and "view.png" not in err
    assert Image.open("b.png").width > 600


@pytest.mark.parametrize("options", [[], ["--method", "maldec-degree", "--setting", "I", "--scale", "3"]])
def test_evaluate(cli, options):
    status, out, _ = cli("evaluate", "suite", "-o", "scores.csv", *options)
    [row] = csv.DictReader(Path("scores.csv").read_text().splitlines())
    assert status == 0 and "median" in out and "worst" in out
    assert float(row["bicubic"]) < float(row["alone"]) < float(row["psnr"])


def test_evaluate_keeps_the_truth_out_of_a_gallery(cli):
    cli("evaluate", "suite", "-o", "listed.csv")
    cli("evaluate", "suite", "-o", "found.csv", "--gallery", "suite")
    assert Path("found.csv").read_text() == Path("listed.csv").read_text()


def test_a_pool_of_the_scene_helps(cli, truth):
    Path("photos").mkdir()
    shutil.copy("view.png", "photos")
    Path("photos/broken.jpg").touch()
    status, _, err = cli("pool", "photos", "-o", "pool.safetensors")
    assert status == 0 and "broken.jpg" in err
    cli("upscale", "small.png", "-o", "out.png", "--method", "cimr", "--pool", "pool.safetensors")
    assert score(Image.open("out.png"), truth) > score(refsr.upscale("small.png", method="cimr"), truth)


def test_trained_weights_can_be_used(cli):
    assert cli("train", "maldec", "--data", sample_data(Path("data")), "--length", "0.0005").status == 0
    assert (
        cli("upscale", "small.png", "-o", "out.png", "--method", "runs/maldec/maldec.safetensors").status == 0
    )
    assert Image.open("out.png").size == (256, 192)


def test_loading_a_method_does_not_import_the_compiler():
    """PyTorch's compiler takes a second to import, and some operations on shapes alone pull it in."""
    program = "import sys; from refsr.app.methods import NAMED; [load() for load in NAMED.values()];"
    subprocess.run([sys.executable, "-c", program + "assert 'torch._dynamo' not in sys.modules"], check=True)
