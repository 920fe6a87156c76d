"""Outputs appear whole or not at all, and limits are met from the header."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import pyvips
from helpers import REFSR, files
from PIL import Image

import refsr
from refsr.core import weights
from refsr.core.samples import ASSETS

UPSCALE = ["upscale", "in.png", "-o", "out.png", "--overwrite"]


@pytest.fixture(autouse=True)
def pictures(own_folders, small):
    Image.fromarray(small).save("in.png")
    Path("out.png").write_text("an earlier result")


def test_a_full_disk_keeps_the_old_file():
    before = files()
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))  # noqa: E731
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run([REFSR, *UPSCALE], preexec_fn=limit, env=environment, capture_output=True, text=True)
    assert run.returncode == 1 and "cannot write out.png" in run.stderr
    assert files() == before


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_while_writing_keeps_the_old_file(ending):
    program = f"""
import os, signal
from refsr.app.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C
os.fsync = lambda _: os.kill(os.getpid(), {ending:d})
main()
"""
    before, run = files(), subprocess.run([sys.executable, "-c", program, *UPSCALE], capture_output=True)
    assert run.returncode != 0 and b"Traceback" not in run.stderr
    left = {
        path: data for path, data in files().items() if ending != signal.SIGKILL or path.suffix != ".part"
    }
    assert left == before


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_under_another_name_is_not_replaced(cli, link):
    link("in.png", "other.png")
    assert "is an input" in cli("upscale", "in.png", "-o", "other.png", "--overwrite").err


@pytest.mark.parametrize(("name", "side"), [("huge.png", 6000), ("huge.tif", 6000), ("huge.png", 20_000)])
def test_too_large_a_result_is_refused_under_a_cap_on_memory(name, side):
    pyvips.Image.black(side, side).write_to_file(name + ("[compression=deflate]" if "tif" in name else ""))
    cap = lambda: resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)  # noqa: E731
    run = subprocess.run(
        [REFSR, "upscale", name, "-o", "new.png"], preexec_fn=cap, capture_output=True, text=True
    )
    assert run.returncode == 1 and "500 megapixels" in run.stderr and run.stderr.count("\n") == 1


def test_a_file_of_a_later_format_is_refused():
    tensors, header = weights.read_tensors(ASSETS / "weights/hybrid.safetensors", "weights")
    weights.write_tensors(Path("later.safetensors"), "weights", tensors, header | {"version": 99})
    with pytest.raises(refsr.RefsrError, match="needs a newer refsr"):
        refsr.upscale("in.png", method="later.safetensors")
