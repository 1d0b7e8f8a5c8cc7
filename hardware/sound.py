"""Speech and short chimes. Without a speaker or an engine, nothing is heard and nothing else changes."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from hardware.sound_cards import chosen_output

Chime = Literal["reading", "refusal", "peek", "right", "wrong", "out", "figure", "power", "score", "win"]

PIPER_VOICES = Path("/usr/local/share/piper-voices")
PIPER_LANGUAGES = {"nb": "no"}  # Where Piper's name for a language is not ours.
WORDS_A_MINUTE = 150  # Slower than espeak-ng's own pace, for children.
LONGEST_TEXT = 400
PATIENCE = 40.0  # Seconds for an engine or the player.
TRIAL_PATIENCE = 5.0
RATE = 22_050
TUNES: dict[Chime, tuple[tuple[int, float], ...]] = {  # Hertz and seconds.
    "reading": ((880, 0.07), (1319, 0.14)),
    "refusal": ((392, 0.14), (311, 0.26)),
    "peek": ((784, 0.18), (659, 0.3)),
    "right": ((784, 0.08), (988, 0.08), (1175, 0.08), (1568, 0.1), (1976, 0.4)),
    "wrong": ((494, 0.2), (466, 0.2), (440, 0.42)),
    "out": ((659, 0.22), (587, 0.22), (523, 0.22), (392, 0.5)),
    "figure": ((392, 0.08), (587, 0.08), (784, 0.2)),
    "power": ((440, 0.05), (554, 0.05), (659, 0.05), (880, 0.05), (1109, 0.05), (1319, 0.25)),
    "score": ((659, 0.12), (659, 0.12), (659, 0.12), (1047, 0.4)),
    "win": ((523, 0.13), (659, 0.13), (784, 0.13), (1047, 0.3), (784, 0.13), (1047, 0.13), (1319, 0.7)),
}


def player() -> list[str] | None:
    """The command that plays a WAV file from its standard input. A speaker may be plugged in at any time."""
    if not shutil.which("aplay"):
        return None
    output = chosen_output()
    return ["aplay", "--quiet", *([f"--device={output.device}"] if output else [])]


def play_trial() -> str | None:
    """Plays a chime and waits for it. Gives the player's complaint, if it has one."""
    try:
        done = subprocess.run(
            player() or ["aplay"], input=_tune("reading"), capture_output=True, timeout=TRIAL_PATIENCE, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (complaint or f"aplay: {done.returncode}") if done.returncode else None


def engine(language: str, voices: Path = PIPER_VOICES) -> list[str] | None:
    """The command that speaks its standard input into the WAV file whose name is added to it."""
    piper = shutil.which("piper", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]))
    voice = min(voices.glob(f"{PIPER_LANGUAGES.get(language, language)}_*.onnx"), default=None)
    if piper and voice:
        return [piper, "--model", str(voice), "--output_file"]
    return _espeak(language)


def _espeak(language: str) -> list[str] | None:
    if not shutil.which("espeak-ng"):
        return None
    return ["espeak-ng", "--stdin", "-b", "1", "-v", language, "-s", str(WORDS_A_MINUTE), "-w"]  # -b 1: UTF-8


class Speaker:
    """Chimes and speech. One sound at a time, a chime before speech. No call waits for a sound."""

    def __init__(self, voices: Path = PIPER_VOICES) -> None:
        self._voices = voices
        self._changed = threading.Condition()
        self._chime: Chime | None = None
        self._speech: tuple[str, str] | None = None
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self._spoken = lru_cache(maxsize=24)(self._synthesise)  # The same few sentences come round every turn.

    def say(self, text: str, language: str) -> None:
        """Say this after the sentence under way, instead of any that is still waiting."""
        # Both engines read [[this]] as phonemes, and espeak-ng takes control characters for commands.
        plain = "".join(sign if sign.isprintable() and sign not in "[]" else " " for sign in text[:LONGEST_TEXT])
        with self._changed:
            self._speech = (plain, language) if plain.strip() else None
            self._wake()

    def chime(self, name: Chime) -> None:
        with self._changed:
            self._chime = name
            self._wake()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._process is not None:
                self._process.kill()
        if self._thread is not None:
            self._thread.join(1.0)

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._chime or self._speech)
                if self._closed:
                    return
                chime, self._chime = self._chime, None
                speech = None
                if chime is None:
                    speech, self._speech = self._speech, None
            if play := player():
                with contextlib.suppress(OSError):
                    if chime:
                        self._run(play, _tune(chime))
                    elif speech and (sound := self._spoken(*speech)) and self._speech is None:  # Else it is old news.
                        self._run(play, sound)

    def _synthesise(self, text: str, language: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "speech.wav")
            for command in (engine(language, self._voices), _espeak(language)):  # A Piper voice may be broken.
                if command and self._run([*command, str(file)], text.encode()):
                    return file.read_bytes()
        return b""

    def _run(self, command: Sequence[str], given: bytes) -> bool:
        with self._changed:
            if self._closed:
                return False
            process = self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        with process:
            try:
                process.communicate(given, timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()
        return process.returncode == 0


@cache
def _tune(name: Chime) -> bytes:
    notes = []
    for hertz, seconds in TUNES[name]:
        moments = np.arange(int(seconds * RATE)) / RATE
        loudness = np.minimum(moments / 0.005, 1) * (1 - moments / seconds)  # From and to silence, or it clicks.
        notes.append(12_000 * loudness * np.sin(2 * np.pi * hertz * moments))
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(np.concatenate(notes).astype("<i2").tobytes())
    return file.getvalue()
