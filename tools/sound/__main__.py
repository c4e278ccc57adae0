"""With names, renders those songs. Without, every song and every effect."""

import sys

from game.util.folders import ASSETS
from tools.sound.effects import EFFECTS
from tools.sound.engine import engine
from tools.sound.files import write_effect, write_music, write_wav
from tools.sound.mixdown import at_loudness, render
from tools.sound.songs import SONGS
from tools.sound.synth import stereo

ENGINE_LUFS = -27.0  # at its own pitch; higher, it seems louder


def main(names: list[str]) -> None:
    if not names:
        for effect, trim in EFFECTS.items():
            write_effect(ASSETS / "sounds" / f"{effect.__name__}.wav", effect(), trim)
        hum = engine()
        write_wav(ASSETS / "engine.wav", at_loudness(stereo(hum, hum), ENGINE_LUFS)[:, 0])
    for name in names or SONGS:
        write_music(path := ASSETS / "music" / f"{name}.ogg", render(SONGS[name]))
        print(f"Wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
