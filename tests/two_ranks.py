"""What each process of `test_processes.py` runs: two short trainings, whose weights it saves."""

import torch
from safetensors.torch import save_file

from refsr.cimr.losses import Adversarial, Critic, Gammas
from refsr.cimr.model import shipped_cimr
from refsr.cimr.training import result_psnr, search_all
from refsr.core.datasets import patch_loaders
from refsr.core.pictures import to_pixels
from refsr.core.processes import rank_and_count
from refsr.core.samples import sample
from refsr.core.training import Plan, train
from refsr.hybrid.backbone import Backbone

rank = rank_and_count()[0]


def run(job, model, dls, plan, **options):
    def save(name):
        tensors = model.state_dict() | {"batch": dls.train.dataset[0][0]}
        save_file({key: tensor.contiguous().clone() for key, tensor in tensors.items()}, name)

    if rank == 0:
        save(f"{job}-start.safetensors")
    train(model, dls, plan, device="cpu", quiet=True, **options)
    save(f"{job}-{rank}.safetensors")


torch.manual_seed(rank)  # the ranks start apart
groups = [[to_pixels(sample(name))[:200, :200]] for name in ("coffee", "cat", "astronaut")]

# Three scales leave layers unused, and a budget must end both ranks at one step.
patches = patch_loaders(groups, groups[:1], scales=(2, 3, 4), side=16)
run("backbone", Backbone(8, 1), patches, Plan(10**6, minutes=0.04, epoch_steps=20))

# The critic is used by the loss alone.
cimr = shipped_cimr()
cimr.extractor.requires_grad_(False)
both = Adversarial(cimr.network, cimr.extractor, cimr.extractor, Critic(8, 2), Gammas())
examples = search_all(groups, groups[:1], cimr.extractor, quiet=True).loaders(size=1, side=16)
run("adversarial", both, examples, Plan(3, epoch_steps=3), loss=both.loss, metric=result_psnr)
