import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.text import decode_text

TEXT = '{"name": "Åsa Bjørk 🎲"}\r\nsecond line\n'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_every_unicode_form_reads_the_same(encoding, mark):
    assert decode_text((mark + TEXT).encode(encoding)) == TEXT


@given(st.text(st.characters(codec="cp1252", min_codepoint=32)).map(lambda text: " ".join(text)))
def test_windows_text_is_read_where_it_is_allowed_also_within_utf_8(text):
    assert decode_text("Vår ".encode() + text.encode("cp1252"), or_windows=True) == "Vår " + text


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("one\ntwo\nÅsa".encode("cp1252"), "Line 3 is neither"),
        (b"\xef\xbb\xbfa\n\xff", "Line 2 is neither"),
        ("one\ntwo".encode("utf-16")[:-1], "Line 2 is neither"),
        (b"a file that was cut short\0", "zero bytes"),
    ],
)
def test_anything_else_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode_text(data)


@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_refusal(data):
    try:
        text = decode_text(data)
    except BadInput as error:
        assert "UTF-8" in str(error)
    else:
        assert "\0" not in text and not text.startswith("\ufeff")
