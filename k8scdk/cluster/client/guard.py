"""A program that runs the proxy for as long as k8scdk lives: `guard.py FOLDER COMMAND...`.

Its descriptor 1 is the reading end of a pipe, which closes when k8scdk ends, even by a kill. That leaves stdin and
stderr to a login plugin. It imports nothing of k8scdk, and so starts at once.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading


def main(folder: str, command: list[str]) -> None:
    # A signal to the whole process group must not end the guard before it has cleaned up.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    try:
        with open(os.path.join(folder, "stdout"), "wb") as stdout:
            proxy = subprocess.Popen(command, stdout=stdout)

        def kill_once_orphaned() -> None:
            os.read(1, 1)
            proxy.kill()

        threading.Thread(target=kill_once_orphaned, daemon=True).start()
        proxy.wait()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
