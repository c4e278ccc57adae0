"""The window's end of the pipe to the speaker. No call here waits or raises."""

import json
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

import game
from game.view.audio.messages import Ambience, Effect, Preload

_COMMAND = [sys.executable, "-m", "game.view.audio.speaker"]
_MOST_WAITING = 64  # messages; the oldest are dropped
_CHECK_EVERY = 0.5  # s
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 16.0  # s before another speaker is started


class Link:
    """Keeps a speaker running, from the first message until it is closed."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.ambience = Ambience()
        self._warn = warn
        self._waiting: deque[Effect | Preload] = deque(maxlen=_MOST_WAITING)
        self._has_news, self._is_closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_a_speaker, daemon=True)

    def send(self, message: Ambience | Effect | Preload) -> None:
        if message == self.ambience:
            return
        if isinstance(message, Ambience):
            self.ambience = message
        else:
            self._waiting.append(message)
        self._has_news.set()
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._is_closed.set()
        self._has_news.set()

    def _keep_a_speaker(self) -> None:
        pause = _FIRST_PAUSE
        while not self._is_closed.is_set():
            began = time.monotonic()
            with suppress(OSError):  # it could not start, or its pipe broke as it ended
                self._run_a_speaker()
            has_lasted = time.monotonic() - began > _LONGEST_PAUSE
            pause = _FIRST_PAUSE if has_lasted else min(2 * pause, _LONGEST_PAUSE)
            self._is_closed.wait(pause)

    def _run_a_speaker(self) -> None:
        with subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # without a sound card, ALSA complains at length
            cwd=Path(game.__file__).parent.parent,  # -m imports from there, before anywhere else
        ) as speaker:
            assert speaker.stdin and speaker.stdout
            listener = threading.Thread(target=self._relay, args=[speaker.stdout], daemon=True)
            listener.start()
            try:
                self._feed(speaker.stdin, lambda: speaker.poll() is None)
            finally:
                with suppress(OSError):
                    speaker.stdin.close()
                listener.join()

    def _feed(self, pipe: IO[bytes], is_alive: Callable[[], bool]) -> None:
        told = None
        while is_alive() and not self._is_closed.is_set():
            self._has_news.clear()
            if told != self.ambience:
                told = self.ambience
                pickle.dump(told, pipe)
            while self._waiting:
                pickle.dump(self._waiting.popleft(), pipe)
            pipe.flush()
            self._has_news.wait(_CHECK_EVERY)

    def _relay(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            with suppress(ValueError):  # a driver may print there too
                self._warn(json.loads(line))
