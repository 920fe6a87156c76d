"""What release 0.1.0 stored still opens. The file in `data` is the hybrid that it shipped."""

from pathlib import Path

import pytest
import torch
from helpers import ROOT, score

import refsr
from refsr.app.methods import load_method
from refsr.core.runs import Run, sample_data
from refsr.core.training import checkpoint_weights
from refsr.core.weights import read_tensors, save_weights, write_tensors
from refsr.hybrid.training import train_hybrid

OLD = ROOT / "tests/data/hybrid-version-1.safetensors"


def test_hybrid_weights_score_as_they_did(small, view, truth):
    assert read_tensors(OLD, "weights")[1]["version"] == 1
    # Measured with release 0.1.0.
    assert score(refsr.upscale(small, method=OLD), truth) == pytest.approx(24.245, abs=0.01)
    assert score(refsr.upscale(small, [view], method=OLD), truth) == pytest.approx(26.848, abs=0.1)


def test_they_can_be_saved_again(small, view):
    save_weights(load_method(OLD, 4), again := Path("again.safetensors"))
    assert (refsr.upscale(small, [view], method=again) == refsr.upscale(small, [view], method=OLD)).all()


def test_a_training_folder_goes_on_from_both_checkpoints():
    tensors = read_tensors(OLD, "weights")[0]
    for stage, steps, share in (("backbone", 1, 0.7), ("aggregator", 1, 0.3)):
        own = {
            n.replace(f"{stage}.", "model/", 1): t.float() for n, t in tensors.items() if n.startswith(stage)
        }
        plan = {"steps": steps, "lr": 1e-3, "minutes": 10 * share, "epoch_steps": 1}
        header = {"plan": plan, "step": steps, "seconds": 1, "history": []}
        write_tensors(Path(f"run/{stage}.checkpoint.safetensors"), "checkpoint", own, header)

    train_hybrid(Run(sample_data(Path("data")), Path("run"), minutes=10, length=1e-5, quiet=True))
    new = read_tensors(Path("run/hybrid.safetensors"), "weights")[0]
    weighing = checkpoint_weights(Path("run/weighing.checkpoint.safetensors"))
    name = "together.0.first.weight"
    assert torch.allclose(weighing[name], tensors[f"aggregator.{name}"].float(), atol=1e-3)
    name = "backbone.trunk.0.first.weight"
    assert torch.allclose(new[name][:48, :48], tensors[name], atol=1e-3)
