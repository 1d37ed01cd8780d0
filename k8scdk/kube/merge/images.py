"""References to container images: `[REGISTRY[:PORT]/]PATH[:TAG][@DIGEST]`."""

from __future__ import annotations

import re
from typing import NamedTuple

_HOST_LABEL = r"[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?"
_HOST = rf"(?:{_HOST_LABEL}(?:\.{_HOST_LABEL})*|\[[0-9a-fA-F:]+\])(?::[0-9]+)?"
_PATH_PART = r"[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*"

NAME = re.compile(rf"(?:{_HOST}/)?{_PATH_PART}(?:/{_PATH_PART})*")
TAG = re.compile(r"\w[\w.-]{0,127}", re.ASCII)
DIGEST = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_+.][A-Za-z][A-Za-z0-9]*)*:[0-9a-fA-F]+")
_MIRROR = re.compile(rf"{_HOST}(?:/{_PATH_PART})*")

_DOCKER_HUB = "docker.io"


class Image(NamedTuple):
    """A reference in its three parts, as they were written. A part that is absent is empty."""

    name: str
    tag: str = ""
    digest: str = ""

    @classmethod
    def parse(cls, text: str) -> Image:
        """Split any text. A part may hold another program's placeholder, so none is checked."""
        rest, _, digest = text.partition("@")
        name, colon, tag = rest.rpartition(":")
        # A colon ahead of a slash comes before the registry's port.
        return cls(name, tag, digest) if colon and "/" not in tag else cls(rest, "", digest)

    def __str__(self) -> str:
        return self.name + (f":{self.tag}" if self.tag else "") + (f"@{self.digest}" if self.digest else "")

    @property
    def repository(self) -> tuple[str, str]:
        """The registry and the path there, spelt out: `nginx` is `docker.io` and `library/nginx`."""
        first, slash, rest = self.name.partition("/")
        registry, path = (first, rest) if slash and _is_host(first) else (_DOCKER_HUB, self.name)
        if registry not in (_DOCKER_HUB, "index.docker.io"):
            return registry, path
        return _DOCKER_HUB, path if "/" in path else f"library/{path}"

    def fits(self, pattern: Image) -> bool:
        """Tell whether this is the repository that `pattern` names, with the tag and digest that it has, if any."""
        same_version = pattern.tag in ("", self.tag) and pattern.digest in ("", self.digest)
        return same_version and self.repository == pattern.repository

    def changed(self, new: Image) -> Image:
        """Take the parts that `new` has. As in kustomize, a new tag or digest takes the place of both old ones."""
        version = new if new.tag or new.digest else self
        return Image(new.name or self.name, version.tag, version.digest)

    def mirrored(self, mirror: str) -> Image:
        """Return the same path, tag and digest under a registry, or under a path in one."""
        return self if self.name.startswith(f"{mirror}/") else self._replace(name=f"{mirror}/{self.repository[1]}")


def is_mirror(text: str) -> bool:
    """Tell whether a text is a registry's host, with an optional port and path."""
    return bool(_MIRROR.fullmatch(text)) and _is_host(text.partition("/")[0])


def _is_host(first_part: str) -> bool:
    """Tell a registry from the name of a Docker Hub user, as container runtimes do."""
    return "." in first_part or ":" in first_part or first_part == "localhost" or first_part != first_part.lower()
