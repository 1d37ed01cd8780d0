"""Syntax errors in words that name the cause. Neither these nor the C parser's own ever quote the input."""

from __future__ import annotations

import re

import yaml

from k8scdk.base.limits import MAX_DEPTH, MAX_FILE_VALUES

TOO_DEEP = f"maps and lists are nested more than {MAX_DEPTH} levels deep, which is the limit"
TOO_MANY = f"the file holds more than {MAX_FILE_VALUES:,} values, which is the limit; split it"

_HINTS_BY_TEXT = {
    r"^ *\t": "indent with spaces, not tabs",
    r"^```": "remove the Markdown fence around the text",
    r"(?:^ *|:)[^\S\0-\x7f]": "replace the no-break or other special space here or just above with an ordinary one",
    r"^ */[/*]": "comments start with '#', and JSON has none",
    r"^(?:<{7}|={7}|>{7})": "resolve the merge conflict",
    r"(?i)^ *<(?:!doctype|html)": "this is a web page; use the address of the raw file",
    r"\{\{": "if this is a {{ template }}, render or quote it",
}
_HINTS_BY_PROBLEM = {
    "<document start>": "start each document with a '---' line",
    "mapping values": "check the indentation, and quote text that holds ': '",
    "cannot start any token": "quote text that starts with '@', '%' or '`'",
    "unknown escape": "put text with backslashes in single quotes",
    "expected key": "check the indentation",
    "'-' indicator": "check the indentation",
}


def explained(error: yaml.MarkedYAMLError, text: str) -> tuple[str, int]:
    """Return the message for an error in a text, and its line, counted from 0."""
    problem = error.problem or ""
    lines = text.removesuffix("\n").split("\n")
    mark = error.problem_mark
    # The parser notices an unclosed quote or bracket only further down, so point at where it opened.
    if mark and (mark.line >= len(lines) or "expected ':'" in problem):
        mark = error.context_mark or mark
    line = min(mark.line if mark else 0, len(lines) - 1)
    if "nesting depth" in problem:
        return TOO_DEEP, line
    # The parser often stumbles one line after the cause.
    suspects = [lines[line], lines[max(line - 1, 0)], lines[0]]
    hints = [hint for suspect in suspects for pattern, hint in _HINTS_BY_TEXT.items() if re.search(pattern, suspect)]
    hints += [hint for words, hint in _HINTS_BY_PROBLEM.items() if words in problem]
    context = f" {error.context}" if error.context and "next token" not in error.context else ""
    return "; ".join([f"not valid YAML: {problem}{context}", *hints[:1]]), line
