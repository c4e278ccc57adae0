"""Taking up saved files while a level is played, and telling the player how that went."""

import sys
import time

from game.replay.session import Session
from game.view.pace import Pace
from game.view.ui.notices import Notices

_EVERY = 0.25  # s between looks at the files, or up to twice that in heavy frames


class Reloader:
    def __init__(self, session: Session, notices: Notices, pace: Pace) -> None:
        self._session, self._notices, self._pace = session, notices, pace
        self._looked_at = time.monotonic()

    @property
    def warning(self) -> str:
        """Stands for as long as the files on disk are broken."""
        broken = self._session.broken_save
        return broken and f"The last good version is still running.\n{broken}"

    def poll(self) -> bool:
        """Whether the session has another world now."""
        wait = 2 * _EVERY if self._pace.is_late_at("files", margin=0.0) else _EVERY
        if time.monotonic() - self._looked_at <= wait:
            return False
        self._looked_at = time.monotonic()
        session = self._session
        was_broken, old_world = session.broken_save, session.world
        if news := session.reload():
            self._notices.clear()
            self._notices.tell(news)
        if session.broken_save not in ("", was_broken):
            print(session.broken_save, file=sys.stderr, flush=True)
        return session.world is not old_world
