"""What the default method promises about awkward inputs and references."""

import cv2
import numpy as np
import pytest
from helpers import score

import refsr
from refsr.core.degradation import degrade
from refsr.core.pictures import to_pixels
from refsr.core.samples import sample
from refsr.hybrid.model import shipped_hybrid
from refsr.hybrid.real_inputs import History


@pytest.mark.parametrize(
    "history", [History(quality=70), History(kernel="box"), History(blur=1.8), History(noise=6)], ids=repr
)
def test_real_inputs_need_no_option(history, truth, view):
    small = history(truth, 4, np.random.default_rng(0))
    bicubic, alone = (score(refsr.upscale(small, method=method), truth) for method in ("bicubic", "hybrid"))
    assert bicubic + 0.4 < alone < score(refsr.upscale(small, [view]), truth) - 0.5


def test_a_blur_is_undone_even_in_tiles_that_no_reference_shows():
    truth, model = to_pixels(sample("motorcycle_left")), shipped_hybrid()
    small, model.tile = History(blur=1.8)(truth, 4, np.random.default_rng(0)), 48
    left = to_pixels(sample("motorcycle_right"))[:, :300]
    alone, helped = (refsr.upscale(small, refs, method=model)[:, 560:] for refs in ([], [left]))
    assert score(helped, truth[:, 560:]) > score(alone, truth[:, 560:]) + 0.3


def test_a_cut_out_object_helps(small, truth, view):
    background = cv2.resize(to_pixels(sample("coffee")), view.shape[1::-1])
    mask = cv2.ellipse(np.zeros_like(view), (165, 125), (90, 70), 0, 0, 360, (1, 1, 1), -1)
    pasted = np.where(mask, view, background)
    assert score(refsr.upscale(small, [pasted]), truth) > score(refsr.upscale(small), truth) + 0.3


@pytest.mark.parametrize("size", [0.6, 1, 1.6])
@pytest.mark.parametrize(("now", "then"), [("38", "83"), ("60", "68"), ("15", "16")])
def test_a_changed_sign_follows_the_input(truth, now, then, size):
    def signed(text):
        picture = truth.copy()
        picture[60:124, 80:170] = 235
        return cv2.putText(
            picture, text, (90, 108), cv2.FONT_HERSHEY_SIMPLEX, size, (20, 20, 20), 2, cv2.LINE_AA
        )

    present, past = signed(now), signed(then)
    changed = (present != past).any(2)
    result, alone = (refsr.upscale(degrade(present, 4), refs).astype(float) for refs in ([past], []))

    def error(picture, other):
        return np.sqrt(np.square(picture - other)[changed].mean())

    assert error(result, present) < error(result, past)
    assert error(result, present) < 1.1 * error(alone, present)
    assert np.abs(result - present)[:50].mean() < 0.6 * np.abs(alone - present)[:50].mean()  # it was used
