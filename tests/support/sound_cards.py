"""Sound cards, as a Pi's kernel lays them out."""

import pytest

from hardware import screen, sound_cards


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Adds a card by its id. It plays, unless its `stream` is c, for capture."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(screen, "DEVICE_CLASSES", tmp_path)
    monkeypatch.setattr(sound_cards, "OWN_CHOICES", (tmp_path / "asound.conf",))

    def add(name, bus="platform", stream="p"):
        number = len(list(tmp_path.glob("sound/card*")))
        card, pcm = tmp_path / f"sound/card{number}", f"pcmC{number}D0{stream}"
        for folder in (card / "device", card / pcm, tmp_path / "snd" / pcm):
            folder.mkdir(parents=True)
        (card / "device/subsystem").symlink_to(tmp_path / "bus" / bus)
        (card / "id").write_text(f"{name}\n")

    return add
