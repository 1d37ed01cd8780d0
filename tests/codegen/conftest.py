import importlib.util
import itertools
import warnings

import pytest
import yaml

from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.crd import read_crd
from k8scdk_codegen.generate import render_module


class Workshop:
    """Generates modules in one folder and loads them."""

    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count()

    @staticmethod
    def kinds(properties, *, kind="Thing", versions=("v1",), **keywords):
        """Return a CRD's kinds. `properties` are the top-level fields, as data or YAML."""
        properties = yaml.safe_load(properties) if isinstance(properties, str) else properties
        schema = {"openAPIV3Schema": {"type": "object", "properties": properties, **keywords}}
        listed = [{"name": name, "served": True, "storage": name == "v1", "schema": schema} for name in versions]
        names = {"kind": kind, "plural": "things"}
        return read_crd({"spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": listed}})

    @staticmethod
    def joined(sources):
        facts = [one for source in sources for one in source.facts.values()]
        definitions = {name: one for source in sources for name, one in source.definitions.raw.items()}
        return KindSet(facts, definitions, stored.bundled().definitions)

    def write(self, text, kinds=None, name=None):
        package = self.folder / (name or f"module{next(self._numbers)}")
        package.mkdir()
        (package / "__init__.py").write_text(text, "utf-8")
        if kinds:
            (package / stored.FILE_NAME).write_text(stored.dumps(kinds), "utf-8")
        return package

    def load(self, package):
        spec = importlib.util.spec_from_file_location(package.name, package / "__init__.py")
        module = importlib.util.module_from_spec(spec)
        with warnings.catch_warnings(action="error"):
            spec.loader.exec_module(module)
        return module

    def bind(self, kinds):
        return self.load(self.write(render_module(kinds), kinds))

    def crd(self, properties, **options):
        return self.bind(self.kinds(properties, **options))


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("bindings"))
