"""Two processes on loopback, started by the real launchers."""

import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

import refsr
from refsr.core.runs import sample_data
from refsr.core.weights import read_tensors

pytestmark = pytest.mark.slow
LAUNCHERS = {
    "torchrun": "torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --master-port",
    "accelerate": "accelerate.commands.launch --multi_gpu --num_processes 2 --main_process_port",
}


def launch(launcher, *arguments):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *LAUNCHERS[launcher].split(), port, *arguments]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600)


def test_weights_agree_across_ranks_that_saw_other_batches():
    done = launch("torchrun", Path(__file__).with_name("two_ranks.py"))
    assert done.returncode == 0, done.stderr
    for job in ("backbone", "adversarial"):
        start, first, second = (load_file(f"{job}-{n}.safetensors") for n in ("start", 0, 1))
        del start["batch"]
        assert not torch.equal(first.pop("batch"), second.pop("batch"))
        assert all(torch.equal(first[name], second[name]) for name in start)
        moved = {name.split(".")[0] for name in start if not torch.equal(start[name], first[name])}
        assert moved == ({"stems", "trunk", "heads"} if job == "backbone" else {"network", "critic"})


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_recipe_runs_under_a_launcher_and_resumes_without(launcher, cli, small, view):
    job = ["train", "hybrid", "--data", sample_data(Path("data")), "--length", 1e-4, "--device", "cpu"]
    done = launch(launcher, "-m", "refsr", *job)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("wrote runs") == 1
    weights = Path("runs/hybrid/hybrid.safetensors")
    together = read_tensors(weights, "weights")[0]
    assert refsr.upscale(small, [view], method=weights).shape == (192, 256, 3)

    assert cli(*job).status == 0  # finds every stage finished
    assert all(torch.equal(together[name], t) for name, t in read_tensors(weights, "weights")[0].items())


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_each_picture_of_a_folder_is_written_once(launcher, cli, small, view):
    Path("in").mkdir()
    Path("photos").mkdir()
    Image.fromarray(view).save("photos/view.png")
    Path("in/0-broken.png").write_text("not a picture")  # must not stop the other process
    for n in range(1, 6):
        Image.fromarray(small[n:]).save(f"in/{n}.png")
    job = ["upscale", "in", "-o", "out", "--gallery", "photos", "--device", "cpu"]

    done = launch(launcher, "-m", "refsr", *job)
    assert done.returncode != 0 and done.stdout == "5 written to out, 0 done before, 1 failed\n", done.stderr
    assert len(Path("out/.refsr-ledger").read_text().split("\n1 ")) - 1 == 5
    for n in range(1, 6):
        alone = refsr.upscale(f"in/{n}.png", gallery="photos", device="cpu")
        assert np.abs(np.asarray(Image.open(f"out/{n}.png"), int) - alone).mean() < 0.1
    assert cli(*job).out == "0 written to out, 5 done before, 1 failed\n"
