import re

import k8scdk
from support import ROOT


def test_every_public_name_is_there_and_documented():
    manual = " ".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert [name for name in k8scdk.__all__ if getattr(k8scdk, name) is None] == []
    assert [name for name in k8scdk.__all__ if not re.search(rf"\b{name}\b", manual)] == []


def test_type_checkers_see_the_same_names():
    source = (ROOT / "k8scdk/__init__.py").read_text("utf-8")
    imports = source.partition("if TYPE_CHECKING:")[2].partition("__all__")[0]
    assert set(re.findall(r"\w+", re.sub(r"from \S+ import", "", imports))) == set(k8scdk.__all__)
