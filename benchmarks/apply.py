"""Time `k8scdk apply` of fleet.py, its plan included, against one `kubectl apply --server-side` of the same objects.

    python benchmarks/apply.py [--objects 1000] [--runs 3]

It starts a throwaway API server on loopback, as the tests do, and uses no other cluster. So it needs etcd,
kube-apiserver, kubectl and openssl on PATH. Each figure is the median of whole processes, run in turn. CPU time is
that of the command and its children, without the server's.
"""

from __future__ import annotations

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import apiserver  # type: ignore[import-not-found]

FLEET = Path(__file__).with_name("fleet.py")
K8SCDK = [sys.executable, "-m", "k8scdk"]

JOBS = {"first deploy": "1", "every object changes": "2", "nothing changes": "2"}
"""The value of a label that is on all objects."""

RULES = """
from k8scdk import Overlay

metadata = {"namespace": os.environ["NAMESPACE"], "labels": {"release": os.environ["RELEASE"]}}
Overlay(app).add_merge_patch({"metadata": metadata})
app.synth()
"""


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds(command: list[str], folder: Path, variables: dict[str, str]) -> tuple[float, float]:
    """Return the wall time and the CPU time."""
    start, used = time.perf_counter(), cpu_seconds()
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, cpu_seconds() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--objects", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    times: dict[tuple[str, str], list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as scratch, apiserver.running(folder := Path(scratch)) as server:
        (folder / "app.py").write_text(FLEET.read_text().replace("app.synth()", RULES))
        common = server.env | {"KUBECACHEDIR": str(folder / "cache"), "OBJECTS": str(options.objects)}
        for run in range(options.runs):
            (folder / "k8scdk.yaml").write_text(f"name: fleet-{run}\n")
            for tool in ("kubectl", "k8scdk"):
                server.kubectl("create", "namespace", f"{tool}-{run}")
            for job, release in JOBS.items():
                theirs, ours = (
                    common | {"NAMESPACE": f"{tool}-{run}", "RELEASE": release} for tool in ("kubectl", "k8scdk")
                )
                seconds([*K8SCDK, "synth", "-o", "dist"], folder, theirs)
                kubectl = seconds(["kubectl", "apply", "--server-side", "-f", "dist"], folder, theirs)
                times.setdefault((job, "kubectl"), []).append(kubectl)
                times.setdefault((job, "k8scdk"), []).append(
                    seconds([*K8SCDK, "apply", "--yes", "--no-wait"], folder, ours)
                )
    for job in JOBS:
        for index, measure in enumerate(("wall", "CPU")):
            peer, own = (statistics.median(run[index] for run in times[job, tool]) for tool in ("kubectl", "k8scdk"))
            print(f"{job:22} {measure:4} kubectl {peer:6.2f} s   k8scdk {own:6.2f} s   ratio {own / peer:.2f}")


if __name__ == "__main__":
    main()
