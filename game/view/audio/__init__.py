"""Music, effects and the engine's note.

    Audio ─► Link ─► a pipe ─► Speaker ─► Mixer ─► the device
    the window's process       a process of its own

A device must be fed every few milliseconds, and the window's process cannot promise that: a
thread there would wait for Python's lock whenever a level loads or a kernel compiles.
This file imports nothing, so that the speaker starts without the engine.
"""
