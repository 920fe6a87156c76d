"""Pictures as people really save them."""

import io
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
import pyvips
from helpers import METHODS, difference, score
from PIL import ExifTags, Image, ImageCms, ImageOps

import refsr
from refsr.core.pictures import read_picture

Tag = ExifTags.Base
P3 = pyvips.Image.black(1, 1, bands=3).icc_transform("p3", input_profile="srgb").get("icc-profile-data")


def save(pixels, name, **options):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    if not name.endswith(".tif"):
        options["quality"] = 98
    if name.lower().endswith(".heic"):
        pillow_heif.from_pillow(image).save(name, chroma=444, **options)
    else:
        image.save(name, **options)
    return name


def exif_with(**tags):
    exif = Image.Exif()
    exif.update({Tag[name]: value for name, value in tags.items()})
    return exif


@pytest.mark.parametrize("suffix", [".jpg", ".JPEG", ".png", ".WebP", ".tif", ".avif", ".bmp", ".HEIC"])
def test_each_format_as_input_and_reference(cli, small, view, truth, suffix):
    source, reference = save(small, f"été 小{suffix}"), save(view, f"a view{suffix}")
    assert cli("upscale", source, "-r", reference, "-o", "ü ber.png") == (0, "", "")
    assert score(Image.open("ü ber.png"), truth) > score(refsr.upscale(small), truth) + 0.3


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".TIFF", ".avif", ".bmp"])
def test_each_output_format(cli, small, suffix):
    cli("upscale", save(small, "in.png"), "-o", f"out{suffix}")
    assert Image.open(f"out{suffix}").format == Image.registered_extensions()[suffix.lower()]
    assert difference(Image.open(f"out{suffix}"), refsr.upscale(small)) < 3


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
def test_orientation_is_applied_and_reset(cli, small, orientation, suffix):
    name = save(small, f"in{suffix}", exif=exif_with(Orientation=orientation))
    stored = Image.fromarray(small)
    stored.getexif()[Tag.Orientation] = orientation
    upright = refsr.upscale(ImageOps.exif_transpose(stored), method="bicubic")

    cli("upscale", name, "-o", "out.jpg", "--method", "bicubic")
    for result in (Image.open("out.jpg"), refsr.upscale(Image.open(name), method="bicubic")):
        assert result.getexif().get(Tag.Orientation, 1) == 1
        assert difference(result, upright) < 6


def test_a_phones_heic_is_turned_once(small):
    save(small, "in.heic", exif=exif_with(Orientation=6).tobytes())
    assert difference(refsr.upscale("in.heic"), refsr.upscale(np.rot90(small, -1))) < 4


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".avif"])
def test_metadata_is_the_inputs_and_not_stale(cli, small, view, suffix):
    exif = exif_with(Model="Our camera")
    exif.get_ifd(ExifTags.IFD.Exif).update({Tag.ExifImageWidth: 64, Tag.ExifImageHeight: 48})
    save(small, "in.jpg", exif=exif, icc_profile=P3)
    save(view, "view.jpg", exif=exif_with(Artist="Somebody else"))
    cli("upscale", "in.jpg", "-r", "view.jpg", "-o", f"out{suffix}")
    for result in (Image.open(f"out{suffix}"), refsr.upscale(Image.open("in.jpg"), "view.jpg")):
        assert result.info["icc_profile"] == P3 and result.getexif()[Tag.Model] == "Our camera"
        assert result.getexif().get_ifd(ExifTags.IFD.Exif)[Tag.ExifImageWidth] == 256
        assert Tag.Artist not in result.getexif()


def test_the_old_thumbnail_is_dropped(cli, small):
    thumbnail = io.BytesIO()
    Image.new("RGB", (16, 12), "red").save(thumbnail, "JPEG")
    image = pyvips.Image.new_from_file(save(small, "plain.jpg", exif=exif_with(Model="Our camera"))).copy()
    image.set_type(pyvips.GValue.blob_type, "jpeg-thumbnail-data", thumbnail.getvalue())
    image.write_to_file("in.jpg")
    cli("upscale", "in.jpg", "-o", "out.jpg")
    assert thumbnail.getvalue() in Path("in.jpg").read_bytes()
    assert thumbnail.getvalue() not in Path("out.jpg").read_bytes()


def test_a_profile_is_applied_where_it_cannot_be_kept(cli):
    flat = Image.new("RGB", (16, 16), (200, 60, 40))
    expected = ImageCms.profileToProfile(flat, io.BytesIO(P3), ImageCms.createProfile("sRGB"))
    assert "converted to sRGB" in cli("upscale", save(flat, "in.png", icc_profile=P3), "-o", "out.bmp").err
    assert difference(Image.open("out.bmp").getpixel((32, 32)), expected.getpixel((0, 0))) < 2


@pytest.mark.parametrize("method", ["hybrid", "maldec", "cimr"])
def test_a_reference_lends_no_colour(small, view, method):
    grey = view @ np.array([0.299, 0.587, 0.114]) / 255  # the same luma
    alone, by_colour, by_grey = (refsr.upscale(small, refs, method=method) for refs in ([], [view], [grey]))
    assert difference(alone, by_colour) > 1 and difference(by_grey, by_colour) < 0.1


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_16_bits_stay(cli, suffix, channels):
    ramp = np.tile(np.linspace(20_000, 21_000, 24).astype(np.uint16)[None, :, None], (8, 1, channels))
    pyvips.Image.new_from_array(ramp, interpretation="rgb16" if channels > 2 else "grey16").write_to_file(
        f"in{suffix}"
    )
    assert cli("upscale", f"in{suffix}", "-o", f"out{suffix}").err == ""
    result = read_picture(f"out{suffix}").pixels
    assert (result.dtype, result.shape) == (np.uint16, (32, 96, channels))
    assert len(np.unique(result[..., 0])) > 50 and abs(result.mean() - 20_500) < 130


def test_grey_stays_grey(cli, small, view):
    cli(
        "upscale",
        save(Image.fromarray(small).convert("L"), "in.jpg"),
        "-r",
        save(view, "v.png"),
        "-o",
        "out.jpg",
    )
    assert Image.open("out.jpg").mode == "L"


@pytest.mark.parametrize("name", ["in.jpg", "in.tif"])
def test_cmyk(name):
    orange = Image.new("RGB", (8, 8), (230, 120, 30))
    for source in (save(orange.convert("CMYK"), name), Image.open(name)):
        assert difference(refsr.upscale(source), orange.resize((32, 32))) < 2


def test_cmyk_with_a_profile():
    colour = pyvips.Image.new_from_array(np.full((8, 8, 3), (180, 120, 80), np.uint8), interpretation="srgb")
    colour.icc_transform("cmyk", input_profile="srgb").write_to_file("in.tif")
    assert difference(refsr.upscale("in.tif"), (180, 120, 80)) < 6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("palette", [False, True])
def test_hidden_colours_leave_no_fringe(method, palette):
    image = Image.new("P", (16, 16), 0)
    image.putpalette([0, 255, 0, 200, 30, 30])
    image.paste(1, (4, 4, 12, 12))
    image.info["transparency"] = 0
    result = refsr.upscale(save(image if palette else image.convert("RGBA"), "in.png"), method=method)
    assert (result[0, 0, 3], result[32, 32, 3]) == (0, 255)
    assert np.abs(result[result[..., 3] > 0][:, :3] - np.array([200, 30, 30])).max() <= 6


def test_what_a_format_cannot_hold_is_converted_and_said(cli):
    clear = np.zeros((4, 4, 4), np.uint16)
    pyvips.Image.new_from_array(clear, interpretation="rgb16").write_to_file("in.png")
    status, _, err = cli("upscale", "in.png", "-o", "out.jpg")
    assert status == 0 and "laid on white" in err and "rounded to 8" in err
    assert np.array(Image.open("out.jpg")).min() == 255


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp", ".tif", ".avif"])
def test_many_frames_are_refused(small, suffix):
    save(small, f"in{suffix}", save_all=True, append_images=[Image.fromarray(255 - small)])
    for source in (f"in{suffix}", Image.open(f"in{suffix}")):
        with pytest.raises(refsr.RefsrError, match="2 frames"):
            refsr.upscale(source)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.full((4, 4, 3), np.nan), "NaN"),
        (np.zeros((3, 20, 20), np.uint8), "channels last"),
        (np.zeros((0, 4), np.uint8), "shape"),
        (np.zeros(5, np.uint8), "shape"),
        (np.full((4, 4), 200.0), "from 0 to 1"),
        (np.zeros((4, 4), np.int64), "int64"),
    ],
)
def test_bad_arrays(small, array, cause):
    for arguments in ([array], [small, [array]]):
        with pytest.raises(refsr.RefsrError, match=cause):
            refsr.upscale(*arguments)
