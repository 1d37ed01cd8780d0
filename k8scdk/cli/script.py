"""Running the app's file as `python` would, with short errors.

As a program, `python -m k8scdk.cli.script FILE PROJECT` does that in a process of its own.
"""

from __future__ import annotations

import os
import sys
import threading
import types

from k8scdk.base.places import failure_place
from k8scdk.base.system import console
from k8scdk.base.system.fetch import read_bytes
from k8scdk.cli.mistakes import shortened, why_no_script
from k8scdk.errors import K8sCdkError, Place


def run_script(script: str, project: str) -> None:
    """Run a file as `python` would, in this process."""
    path = os.path.abspath(script)
    if not os.path.isfile(path):
        raise K8sCdkError(why_no_script(script), Place(script))
    module = types.ModuleType("__main__")
    module.__file__ = path
    # Python then clears its globals at exit as it would a script's, and so flushes the files that it left open.
    sys.modules["__k8scdk_app__"] = module
    saved = sys.modules["__main__"], sys.argv, sys.path[:]
    sys.modules["__main__"], sys.argv = module, [script]
    sys.path[:0] = dict.fromkeys([os.path.dirname(path), project])
    threads = set(threading.enumerate())
    try:
        exec(compile(read_bytes(path), path, "exec", dont_inherit=True), vars(module))
    except SystemExit as stop:
        if stop.code:
            reason = f"exited with status {stop.code}" if isinstance(stop.code, int) else f"exited: {stop.code}"
            raise K8sCdkError(f"the app {reason}", failure_place(stop)) from stop
    except K8sCdkError:
        raise
    except Exception as error:
        raise shortened(error, script) from error
    finally:
        if any(not thread.daemon for thread in set(threading.enumerate()) - threads):
            # This is how Python waits for threads at exit. Joining them would hang on a pool's idle workers.
            threading._shutdown()  # type: ignore[attr-defined]  # noqa: SLF001
        sys.modules["__main__"], sys.argv, sys.path[:] = saved


if __name__ == "__main__":
    console.install()
    try:
        run_script(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
