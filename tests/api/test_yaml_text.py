import datetime
import json
from pathlib import Path, PurePosixPath

import pytest

from k8scdk.api.yaml_text import Yaml
from k8scdk.base.values.cron import CronOptions
from k8scdk.base.values.lazy import NULL, Lazy
from k8scdk.base.values.size import Size
from k8scdk.errors import K8sCdkError
from support import DATA

# What Yaml.stringify of cdk8s 2.70.115 returned.
RECORDED = [json.loads(line) for line in (DATA / "yaml" / "cdk8s-stringify.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: ascii(case["documents"])[:40])
def test_text_is_that_of_cdk8s(case):
    assert Yaml.stringify(*case["documents"]) == Yaml.format_objects(case["documents"]) == case["text"]


@pytest.mark.parametrize(
    ("document", "text"),
    [
        ({"k": "0o17"}, 'k: "0o17"\n'),
        ({"<<": 1}, '"<<": 1\n'),
        ({"k": "a\x85b"}, 'k: "a\\u0085b"\n'),
        ({"k": "\ta\nb"}, "k: |2-\n  \ta\n  b\n"),
        ({"k": 2**53 + 1}, "k: 9007199254740993\n"),
        ("a\nb", "|-\n  a\n  b\n"),
    ],
)
def test_text_differs_where_that_of_cdk8s_is_misread(document, text):
    assert Yaml.stringify(document) == text


def test_wrappers_are_written_as_in_a_manifest():
    document = {
        "struct": CronOptions(week_day="Mon"),
        "lazy": Lazy(lambda: (Size.gibibytes(1), Lazy(lambda: NULL))),
        "unset": Lazy(lambda: None),
        "wait": datetime.timedelta(seconds=90),
        "at": datetime.datetime(2024, 1, 2, tzinfo=datetime.UTC),
        "path": PurePosixPath("/data"),
    }
    assert Yaml.stringify(document) == (
        'struct:\n  weekDay: Mon\nlazy:\n  - 1Gi\n  - null\nwait: 1m30s\nat: "2024-01-02T00:00:00Z"\npath: /data\n'
    )


def test_refusals_name_the_line():
    loop, lazy, nested = [], Lazy(lambda: lazy), Lazy(lambda: [nested])
    loop.append(loop)
    for document, message in [({"a": [{1}]}, r"a\[0\]: "), (loop, "itself"), (lazy, "cycle"), (nested, "limit")]:
        with pytest.raises(K8sCdkError, match=rf"test_yaml_text\.py:\d+: .*{message}"):
            Yaml.stringify(document)
    with pytest.raises(K8sCdkError, match="expected a list of documents"):
        Yaml.tmp({"a": 1})


def test_files(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    documents = [{"a": ["é"]}, {}, [1], None, [], "text"]
    Yaml.save(tmp_path / "new" / "saved.yaml", documents)
    assert Path(Yaml.tmp(documents)).read_bytes() == (tmp_path / "new" / "saved.yaml").read_bytes()
    assert Yaml.load(tmp_path / "new" / "saved.yaml") == [{"a": ["é"]}, [1], "text"]
