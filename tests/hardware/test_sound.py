import time
import wave

import pytest

from hardware.sound import Speaker

# Each engine "speaks" by writing down its name, its voice and its text, into the file named last.
ESPEAK = 'for out; do :; done; echo "espeak $5 $(cat)" >"$out"'
PIPER = 'echo "piper $(basename "$2") $(cat)" >"$4"'


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def speaker(program, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "bin/python"))
    monkeypatch.setattr("os.get_exec_path", lambda env=None: [str(tmp_path / "bin")])
    program("espeak-ng", ESPEAK)
    program("aplay", "cat >>heard; while [ -e busy ]; do sleep 0.01; done")
    speaker = Speaker(voices=tmp_path)
    yield speaker
    speaker.close()


@pytest.fixture
def heard(tmp_path):
    def heard(count):
        file = tmp_path / "heard"
        until(lambda: file.exists() and file.read_text().count("\n") >= count)
        return file.read_text().splitlines()

    return heard


def test_newer_speech_replaces_what_is_waiting(speaker, heard, tmp_path):
    (tmp_path / "busy").touch()
    speaker.say("one", "en")
    heard(1)
    speaker.say("two", "en")
    speaker.say("tre blå", "sv")
    (tmp_path / "busy").unlink()
    assert heard(2) == ["espeak en one", "espeak sv tre blå"]


def test_a_name_is_spoken_as_text_whatever_is_in_it(speaker, heard):
    speaker.say("--help $(id) [[a]]\x01!", "en")
    assert heard(1) == ["espeak en --help $(id)   a   !"]


def test_piper_speaks_the_languages_that_it_has_a_voice_for(speaker, heard, program, tmp_path):
    program("piper", PIPER)
    (tmp_path / "no_NO-voice.onnx").touch()
    speaker.say("hei", "nb")
    heard(1)
    speaker.say("hej", "sv")
    assert heard(2) == ["piper no_NO-voice.onnx hei", "espeak sv hej"]


def test_espeak_takes_over_from_a_broken_piper(speaker, heard, program, tmp_path):
    program("piper", "exit 1")
    (tmp_path / "en_GB-voice.onnx").touch()
    speaker.say("hello", "en")
    assert heard(1) == ["espeak en hello"]


@pytest.mark.parametrize("name", ["reading", "refusal", "win"])
def test_a_chime_is_a_short_sound_and_needs_no_engine(speaker, program, tmp_path, name):
    (tmp_path / "bin/espeak-ng").unlink()
    program("aplay", "cat >part; mv part chime.wav")
    speaker.say("unheard", "en")
    speaker.chime(name)
    until((tmp_path / "chime.wav").exists)
    with wave.open(str(tmp_path / "chime.wav")) as sound:
        assert 0.1 < sound.getnframes() / sound.getframerate() < (2 if name == "win" else 1)
        assert any(sound.readframes(500))


def test_a_player_that_fails_is_tried_again_with_the_next_sentence(speaker, heard, program):
    program("aplay", "cat >>heard; exit 1")
    speaker.say("one", "en")
    heard(1)
    speaker.say("two", "en")
    assert heard(2)[1] == "espeak en two"
