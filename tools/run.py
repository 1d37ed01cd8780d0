"""Run a job in the checkout's own virtual environment, which is made on first use. It needs only Python 3.11+.

python tools/run.py example         import a CRD and synthesize examples/shop
python tools/run.py test [ARGS]     run the tests; ARGS go to pytest
python tools/run.py lint            run ruff, mypy and import-linter
python tools/run.py site            build the manual and the API reference in site/
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def run(program: str, *arguments: str, folder: Path = ROOT) -> None:
    """Run one of the environment's programs, and stop if it fails."""
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=folder, env=os.environ | {"PATH": path}):
        sys.exit(status)


def install(target: str, *, with_validate: bool = False) -> None:
    """Install the checkout, unless that was done for this pyproject.toml."""
    digest = hashlib.sha256(f"{ROOT} {target}".encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f".installed-{digest[:16]}"
    if not stamp.exists():
        print(f"installing k8scdk into {ENVIRONMENT}", file=sys.stderr)
        if not any(ENVIRONMENT.glob(".installed-*")):
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        run("python", *PIP_INSTALL, "--editable", target)
        if with_validate:
            install_validate_extra()
        stamp.touch()


def install_validate_extra() -> None:
    """Install RE2 and CEL if there are wheels for this Python. Building them from source takes a C++ toolchain."""
    arguments = [*PIP_INSTALL, "--only-binary=google-re2,cel-expr-python", "--editable", f"{ROOT}[validate]"]
    if subprocess.run([str(PROGRAMS / "python"), *arguments], capture_output=True).returncode:
        print("the validate extra could not be installed on this Python; its tests will skip", file=sys.stderr)


def main(job: str = "", *arguments: str) -> None:
    if job == "example":
        install(".")
        for command in ("import", "synth"):
            run("k8scdk", command, folder=ROOT / "examples" / "shop")
        print("the manifests are in examples/shop/dist", file=sys.stderr)
    elif job == "test":
        install(".[dev]", with_validate=True)
        run("python", "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)
    elif job == "lint":
        install(".[dev]", with_validate=True)
        run("ruff", "check", ".")
        run("ruff", "format", "--check", ".")
        run("mypy")
        run("mypy", "tools", "benchmarks")
        run("lint-imports")
    elif job == "site":
        install(".[dev]", with_validate=True)
        run("mkdocs", "build", "--strict")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before pip can say so
        sys.exit("k8scdk needs Python 3.11 or later")
    main(*sys.argv[1:])
