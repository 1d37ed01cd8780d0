import io
import sys

import pytest

from k8scdk.cli import reporter


def test_a_name_cannot_steer_the_terminal_or_forge_a_line(capsys):
    reporter.say("wrote a\x1b[2J\nb", "done")
    assert capsys.readouterr() == ("", "wrote a\\x1b[2J\\nb\ndone\n")


@pytest.mark.parametrize(("is_terminal", "expected"), [(True, "reading\n1 of 2\r      \rend\n"), (False, "end\n")])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, is_terminal, expected):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    reporter.step("reading")
    reporter.progress("1 of 2")
    reporter.clear("1 of 2")
    reporter.say("end")
    assert capsys.readouterr().err == expected


@pytest.mark.parametrize(("typed", "expected"), [("y\n", True), (" YES\n", True), ("n\n", False), ("", False)])
def test_only_yes_confirms(capsys, monkeypatch, typed, expected):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert (reporter.confirm("Apply?"), capsys.readouterr().err) == (expected, "Apply? [y/N] ")
