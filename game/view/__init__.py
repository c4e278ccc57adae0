"""All of arcade: the window, drawing, sound and the screens. It only reads a World."""

import os
import sys

# Sound is played by game.view.audio. As it is imported, pyglet would open the device too.
os.environ["PYGLET_AUDIO"] = "silent"
# It would also search the system for FFmpeg, and load that.
sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
# pyglet would ask for errors after every OpenGL call, which is a twentieth of a lit frame's work.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")
