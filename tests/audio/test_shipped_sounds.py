"""The files in `sounds/`, as the game decodes them."""

import functools
import itertools

import numpy as np
import pytest

from engine.assets.sound import load_sound
from engine.core.errors import UserError
from engine.core.files import asset_path
from game.crawl.view import sounds as crawl
from game.forge import sounds as forge
from game.forge.sounds.mastering import write_sound
from game.house.plan import STYLES
from game.house.view.sound_bank import BANK, BREEDS
from tests.audio.listening import decibels, power_spectrum

FAMILY = {family.name: family for family in forge.ALL_FAMILIES}
PLAYED = {*BANK.sounds, *crawl.BANK.sounds}
LOOPS = sorted(sound.path.name for sound in PLAYED if sound.loop)


@functools.cache
def decoded(file):
    return load_sound(asset_path("sounds", file))


def timbre(file):
    """The share of the power in each octave, in decibels, down to -30."""
    hertz, power = power_spectrum(np.pad(decoded(file)[0], 32_000), decoded(file)[1])
    octaves, _ = np.histogram(hertz, 62.5 * 2.0 ** np.arange(9), weights=power)
    return 10 * np.log10(np.maximum(octaves / octaves.sum(), 0.001))


def test_the_folder_the_bank_and_the_recipes_agree():
    files = {file for family in FAMILY.values() for file in family.files}
    assert {path.name for path in asset_path("sounds").glob("*.ogg")} == files
    assert {sound.path.name for sound in PLAYED} == {file for file in files if not file.startswith("menu_")}
    assert set(forge.RECIPES) == set(FAMILY)
    assert sum(sound.path.stat().st_size for sound in PLAYED) < 5e6


@pytest.mark.parametrize("name", FAMILY)
def test_a_family_is_clean_and_its_variants_differ(name):
    variants = [decoded(file)[0] for file in FAMILY[name].files]
    for samples in variants:
        assert 0.2 < np.abs(samples).max() < 0.98
        assert -30 < decibels(samples) < -14
        assert abs(samples.mean()) < 0.002
        if not FAMILY[name].loop:
            assert max(abs(samples[0]), abs(samples[-1])) < 0.01
    for first, second in itertools.combinations(variants, 2):
        length = min(len(first), len(second))
        assert np.corrcoef(first[:length], second[:length])[0, 1] < 0.9


@pytest.mark.parametrize("file", LOOPS)
def test_a_loop_has_no_click_at_its_seam(file):
    samples, _ = decoded(file)
    bends = np.abs(np.diff(np.concatenate((samples[-3000:], samples[:3000])), n=2))
    assert bends[2998:3000].max() <= max(np.percentile(bends, 99.5), 0.0005)


@pytest.mark.parametrize(
    "names", [[f"step_{style}" for style in STYLES], [f"groan_{breed}" for breed in BREEDS]]
)
def test_floors_and_breeds_each_have_their_own_timbre(names):
    timbres = [np.mean([timbre(file) for file in FAMILY[name].files], axis=0) for name in names]
    for first, second in itertools.combinations(timbres, 2):
        assert np.abs(first - second).max() > 5


@pytest.mark.parametrize("name", ["step_cellar", "groan_master", "hit", "rewind"])
def test_a_recipe_rebuilds_its_file(name, tmp_path):
    write_sound(forge.synthesise(name, 0), False, tmp_path / "new.ogg")
    shipped, rebuilt = decoded(FAMILY[name].files[0])[0], load_sound(tmp_path / "new.ogg")[0]
    assert decibels(rebuilt - shipped) < decibels(shipped) - 15


def test_an_unknown_recipe_is_refused():
    with pytest.raises(UserError, match="no sound called 'beep'"):
        forge.build(["groan", "beep"])
