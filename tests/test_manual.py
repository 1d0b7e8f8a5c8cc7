"""The manual's links lead somewhere, and it names every command and flag."""

import re
from pathlib import Path

import pytest

from ui.cli import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted((*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_dead(page):
    links = re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_every_command_and_flag_is_named(capsys):
    def usage(*command):
        main([*command, "--help"])
        return capsys.readouterr().out

    commands = re.findall(r"^ {4}([a-z-]+)", usage(), re.MULTILINE)
    flags = re.findall(r"--[a-z]+", usage() + "".join(map(usage, commands)))
    named = set(re.findall(r"[a-z-]+", " ".join((ROOT / "docs/commands.md").read_text("utf-8").split("`")[1::2])))
    assert "replay" in commands
    assert {*commands, *flags} - named == set()
