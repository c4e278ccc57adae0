"""Getting kernels' compiled forms, from the cache or the compiler, and who waits for them."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from types import FunctionType
from typing import Any, Literal

from game.util.garbage import without_collections
from game.util.kernel_cache import cache_key, read_cached, write_cached
from game.util.kernel_process import CompilerProcess
from game.util.kernel_source import KernelError, source_of
from game.util.kernel_types import Signature

# Processor seconds of interpreting, which is about what importing numba takes. A shorter run never
# does, and a longer one goes on interpreted while the compiler works on another core.
_WORTH_LOADING = 1.0
_LARGE_ARRAY = 2_000  # items; a single interpreted call on more can take seconds
_COMPILER_IDLE = 5.0  # s for which it stays, since starting it again takes a second


@dataclass(eq=False)
class Build:
    """One kernel, for one combination of argument types."""

    function: FunctionType
    signature: Signature
    checks_indexes: bool
    compiled: Callable[..., Any] | None = None
    error: KernelError | None = None
    is_called: bool = False
    urgency: float = 0.0  # the s for which it has been interpreted; endless while a call waits
    is_cached: bool | None = None  # None until it has been looked for
    settled: threading.Event = field(default_factory=threading.Event)  # also if it failed


def _place_in_line(build: Build) -> tuple[bool, bool, float]:
    return build.is_cached is False, not build.is_called, -build.urgency


def _print_warning(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


class Loader:
    def __init__(self) -> None:
        # Whether a call waits for its compiled form. In a window, none waits for a compiler.
        self.patience: Literal["never", "when it pays", "always"] = "when it pays"
        self.interpreted_seconds = 0.0
        self.expects_much = False  # a long run is ahead, so loading pays from its first call
        self.warn: Callable[[str], None] = _print_warning  # called on the loader's thread
        self.type_code: Callable[[tuple[Any, ...]], bytes] = lambda args: b""
        self._is_off = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
        self._wanted: list[Build] = []
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._process: CompilerProcess | None = None
        self._held_until = 0.0

    def compiled_form(self, build: Build, size: int) -> Callable[..., Any] | None:
        """For a call on `size` things. None if that call is to be interpreted."""
        build.is_called = True
        pays = self.expects_much or self.interpreted_seconds > _WORTH_LOADING
        if self.patience == "never":
            is_next = self.is_idle
            self.request([build])
            if is_next and size > _LARGE_ARRAY:
                self.hold_back(0.0)
                self._wait_for_cache(build)
        elif self.patience == "always" or size > _LARGE_ARRAY:
            build.urgency = inf
            self.wait_for([build])
        elif pays and build.is_cached is None:
            self.request([build])
            self._wait_for_cache(build)
        if build.error:
            raise KernelError(*build.error.args)
        return build.compiled

    def _wait_for_cache(self, build: Build) -> None:
        """But not if that is behind the compiler."""
        with self._changed:
            while not (self._process or build.settled.is_set() or build.is_cached is False):
                self._changed.wait()

    def request(self, builds: Iterable[Build]) -> None:
        """Get them in the background: first those that have cost the most, and then in order."""
        with self._changed:
            for build in builds:
                if self._is_off:
                    build.settled.set()
                elif not build.settled.is_set() and build not in self._wanted:
                    self._wanted.append(build)
                    self._changed.notify_all()
            if self._wanted and self._thread.ident is None:
                self._thread.start()
                atexit.register(self.stop)

    def wait_for(self, builds: list[Build]) -> None:
        self.request(builds)
        for build in builds:
            while not build.settled.wait(0.1):  # on Windows, Ctrl+C cannot break an endless wait
                pass

    @property
    def is_idle(self) -> bool:
        return not self._wanted

    def hold_back(self, seconds: float) -> None:
        """Keep the loader's thread still for this long, or let it go on with 0.

        A window gives up the interpreter at every OpenGL call. If another thread wants it, getting
        it back takes milliseconds each time. There is a limit because whoever holds the loader
        back may come to wait for one of its imports.
        """
        self._held_until = time.monotonic() + seconds if seconds else 0.0

    def _give_way(self, *_: object) -> None:
        while self._held_until and time.monotonic() < self._held_until:
            time.sleep(0.001)

    def _work(self) -> None:
        try:
            if self.patience == "never":
                sys.settrace(self._give_way)  # at each call of a Python function on this thread
            while build := self._next():
                self._advance(build)
        except Exception as error:
            if not self._is_off:
                self.warn(f"the game runs slowly, without compiled code: {error!r}")
        finally:
            self._close_compiler()
            with self._changed:
                self._is_off = True
                self.request(self._wanted)
                self._wanted.clear()
                self._changed.notify_all()

    def _next(self) -> Build | None:
        with self._changed:
            while not (self._wanted or self._is_off):
                if not self._changed.wait(_COMPILER_IDLE if self._process else None):
                    self._close_compiler()
            if self._is_off:
                return None
            return min(self._wanted, key=_place_in_line)

    def _advance(self, build: Build) -> None:
        """Look for it in the cache or, if that has been done, compile it."""
        try:
            request = source_of(build.function), build.signature, build.checks_indexes
            key = cache_key(build.function.__name__, request)
            if machine_code := read_cached(key):  # another game may have compiled it meanwhile
                build.compiled = self._link(machine_code)
            if build.compiled is None and build.is_cached is False:
                if not (compiler := self._compiler()).is_ready:
                    compiler.wait_until_ready()
                    return  # by now another may be more urgent
                machine_code = compiler.compile(*request)
                write_cached(key, machine_code)
                build.compiled = self._link(machine_code)
                if build.compiled is None:
                    raise ChildProcessError("the compiler took this for another processor")
        except KernelError as error:
            build.error = error
        with self._changed:
            build.is_cached = build.compiled is not None
            if build.compiled or build.error:
                self._wanted.remove(build)
                build.settled.set()
            self._changed.notify_all()

    def _link(self, machine_code: bytes) -> Callable[..., Any] | None:
        """Only now is numba imported. On a first start the compiler has made its bytecode."""
        with without_collections():
            from game.util import kernel_compiler

            self.type_code = kernel_compiler.type_code
            return kernel_compiler.link(machine_code)

    def _compiler(self) -> CompilerProcess:
        with self._changed:
            if self._is_off:
                raise ChildProcessError("the game is ending")
            self._process = self._process or CompilerProcess(gives_way=self.patience == "never")
            self._changed.notify_all()
            return self._process

    def _close_compiler(self) -> None:
        with self._changed:
            if self._process:
                self._process.close()
            self._process = None

    def stop(self) -> None:
        """The interpreter cannot shut down safely while a thread is inside LLVM."""
        with self._changed:
            self._is_off, self._held_until = True, 0.0
            if self._process:
                self._process.kill()
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join()


LOADER = Loader()
