"""Babel's extractor for our source. Unlike Babel's own on Python 3.11, it finds the messages inside f-strings."""

import ast


def extract(source, keywords, _comment_tags, options):
    calls = [node for node in ast.walk(ast.parse(source.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
        if texts and getattr(call.func, "id", None) in keywords:
            yield call.lineno, call.func.id, texts, []
