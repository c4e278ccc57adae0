"""Taking up saved files while a level is played, and telling the player how that went."""

import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor

from game.replay.session import Session
from game.view.ui.notices import Notices

_EVERY = 0.25  # s between looks at the files
_WATCHER = ThreadPoolExecutor(max_workers=1)  # a mod of many files takes much of a frame


class Reloader:
    def __init__(self, session: Session, notices: Notices) -> None:
        self._session, self._notices = session, notices
        self._looked_at = time.monotonic()
        self._has_changed: Future[bool] | None = None

    @property
    def warning(self) -> str:
        """Stands for as long as the files on disk are broken."""
        broken = self._session.broken_save
        return broken and f"The last good version is still running.\n{broken}"

    def look_if_due(self) -> None:
        """In the background, so it suits the end of a frame."""
        if not self._has_changed and time.monotonic() - self._looked_at > _EVERY:
            self._has_changed = _WATCHER.submit(self._session.has_changed_on_disk)

    def poll(self) -> bool:
        """Whether the session has another world now."""
        if not ((look := self._has_changed) and look.done()):
            return False
        self._has_changed, self._looked_at = None, time.monotonic()
        if not look.result():
            return False
        session = self._session
        was_broken, old_world = session.broken_save, session.world
        if news := session.reload():
            self._notices.clear()
            self._notices.tell(news)
        if session.broken_save not in ("", was_broken):
            print(session.broken_save, file=sys.stderr, flush=True)
        return session.world is not old_world
