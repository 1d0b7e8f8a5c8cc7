"""Mends a TOML file line by line. TOML's parsers refuse a whole file for one slip, which would cost every setting."""

import re
import tomllib

from companion.words import N_, _


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _as_meant(line: str) -> str:
    """Mend the slips that have only one reading: odd spaces, curly quotes, a closing semicolon and True for true."""
    words = "".join(sign if sign.isprintable() else " " for sign in line).strip()
    if _is_toml(words):
        return words
    words = re.sub("[“”„«»]", '"', re.sub("[‘’‚`´]", "'", words)).rstrip("; ")
    return re.sub(r"(?i)=\s*(true|false)\b", lambda found: found[0].lower(), words)


def without_broken_lines(text: str) -> tuple[str, list[str]]:
    """Valid TOML, in which each line that was not has become a comment; and a message for each such line."""
    if _is_toml(text):
        return text, []
    kept, mistakes = [], []
    sound = ""  # The lines so far that set something.
    lost_heading = False  # The lines below a broken heading must not fall under the one before it.
    for number, line in enumerate(text.split("\n"), 1):
        words = _as_meant(line)
        is_heading = words.startswith("[")
        if not words or words.startswith("#"):
            kept.append(words)
        elif (is_heading or not lost_heading) and _is_toml(f"{sound}{words}\n"):
            kept.append(words)
            sound += f"{words}\n"
            lost_heading = False
        else:
            kept.append(f"# {words}")
            key = words.partition("=")[0].strip()[:40]
            if lost_heading and not is_heading:
                complaint = N_("Line {line} ({key}) is skipped, since the heading above it is.")
            elif _is_toml(words):
                complaint = N_("Line {line} ({key}) is skipped, since that is already set.")
            else:
                complaint = N_('Line {line} ({key}) is skipped. Write like this: language = "en", or sounds = true.')
            mistakes.append(_(complaint, line=number, key=key))
            lost_heading |= is_heading
    return "\n".join(kept), mistakes
