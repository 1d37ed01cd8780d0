import pytest


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("k8scdk sy", "synth"),
        ("k8scdk synth --st", "--stdout --strict"),
        ("k8scdk synth -e ", "dev pr-7"),
        ("k8scdk ls -c ta", "tag="),
    ],
)
def test_a_shell_gets_completions(project, line, expected):
    project.write("k8scdk.yaml", "environments: {dev: {context: {tag: a}}, pr-*: {}}")
    project.write("dist/pr-7/a.k8s.yaml", "")
    asking = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    project.cli(env=asking | {"_ARGCOMPLETE_STDOUT_FILENAME": "answer"})
    assert project.read("answer").split() == expected.split()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script(project, shell):
    script = project.cli("completion", shell).stdout
    assert "_ARGCOMPLETE" in script and "k8scdk" in script


def test_a_plain_synth_loads_neither_argcomplete_nor_cattrs(project):
    loaded = "print({'argcomplete', 'cattrs'} & sys.modules.keys())"
    project.write("app.py", f"import sys, k8scdk\nk8scdk.App().synth()\n{loaded}")
    assert project.cli("synth").stdout == "set()\n"
