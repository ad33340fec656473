"""Commands for people to paste: into PowerShell on Windows, and into a POSIX shell elsewhere."""

import re
import shlex
import sys


def shell_word(text: str) -> str:
    """Text as one argument. Double quotes are preferred, since every shell takes them."""
    on_windows = sys.platform == "win32"
    if re.fullmatch(r"[\w:/.\\-]+" if on_windows else r"[\w:/.-]+", text):
        return text
    if not re.search(r'["“”„$`]' if on_windows else r'["$`!\\]', text):
        return f'"{text}"'
    # PowerShell takes curly quotes for straight ones.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'" if on_windows else shlex.quote(text)


def shell_command(program: str, *arguments: str) -> str:
    line = " ".join(map(shell_word, [program, *arguments]))
    is_taken_for_text = sys.platform == "win32" and shell_word(program) != program
    return f"& {line}" if is_taken_for_text else line
