"""Running `helm template` for one release, unless the cache has its output."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from k8scdk.base import decrypted
from k8scdk.base.system import cache
from k8scdk.helm.flags import Flag
from k8scdk.helm.inputs import input_files, reads_clock
from k8scdk.helm.installation import has_secret
from k8scdk.helm.program import HelmProgram, Rendered


class Renders:
    """A render is cached only if two runs agree on it. They run at once, and the second also serves to compare."""

    def __init__(self, helm: HelmProgram, release: str, values: bytes | None, *, may_cache: bool) -> None:
        self._helm, self._release, self._values = helm, release, values
        self._may_cache = may_cache and cache.is_on()
        self._second_runs: dict[tuple[str, *tuple[Flag, ...]], Rendered] = {}
        self.is_steady = False
        """Whether the last render is known to be the same on every run."""

    def template(self, chart: str, flags: Sequence[Flag], *, quiet: bool) -> bytes:
        """Return a chart's manifests, and unless `quiet` show helm's warnings."""
        self.is_steady = False
        second_run = self._second_runs.pop((chart, *flags), None)
        output, warnings = second_run or self._cached(chart, flags) or self._run(chart, flags)
        if warnings and not quiet:
            print(warnings, file=sys.stderr)
        return output

    def _run(self, chart: str, flags: Sequence[Flag]) -> Rendered:
        return self._helm.template(self._release, chart, flags, self._values)

    def _cached(self, chart: str, flags: Sequence[Flag]) -> Rendered | None:
        """Return the render through the cache, or `None` if it is not one for the cache."""
        if not self._may_cache or (files := input_files(chart, flags)) is None:
            return None
        words, values = repr([self._release, *map(str, flags)]), self._values or b""
        settings = repr(sorted(item for item in os.environ.items() if item[0].startswith("HELM_")))
        contents = [repr([*files]).encode(), *files.values()]
        entry = cache.Entry("helm template", self._helm.identity(), settings, words, values, *contents)
        if stored := entry.read():
            self.is_steady = True
            return Rendered(*stored)
        given = [values, *(data for name, data in files.items() if name.startswith("flag/"))]
        if any(decrypted.may_be_in(data.decode(errors="replace")) for data in given):
            return None
        if any(map(reads_clock, [words.encode(), values, *files.values()])):
            return None
        with ThreadPoolExecutor(1) as pool:
            second = pool.submit(self._run, chart, flags)
            first = self._run(chart, flags)
        # A file that was saved meanwhile would leave its new output under the key of its old content.
        if first.output == second.result().output and input_files(chart, flags) == files:
            entry.write(tuple(first), is_secret=has_secret(first.output))
            self.is_steady = True
        else:
            self._second_runs[chart, *flags] = second.result()
        return first
