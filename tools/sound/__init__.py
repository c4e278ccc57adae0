"""Synthesises assets/sounds and assets/music: `python -m tools.sound [SONG...]`.

songs/ ─► score ─► sequencer ─► mixdown ─► Ogg
          harmony   instruments, drums
"""
