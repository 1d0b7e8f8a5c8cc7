from hardware.sound import player
from tests.support.sound_cards import plug_in

__all__ = ["plug_in"]


def test_a_usb_speaker_is_taken_by_its_id_as_soon_as_it_is_plugged_in(plug_in, program):
    program("aplay", "")
    plug_in("vc4hdmi0")
    plug_in("Headphones")
    plug_in("C920", "usb", stream="c")
    assert player()[-1] == "--device=plughw:CARD=Headphones,DEV=0"
    plug_in("UACDemoV10", "usb")
    assert player()[-1] == "--device=plughw:CARD=UACDemoV10,DEV=0"


def test_hdmi_plays_only_where_a_screen_is_connected(plug_in, program, tmp_path):
    program("aplay", "")
    plug_in("vc4hdmi0")
    plug_in("vc4hdmi1")
    assert player() == ["aplay", "--quiet"]
    (port := tmp_path / "drm/card1-HDMI-A-2").mkdir(parents=True)
    (port / "status").write_text("connected\n")
    (port / "modes").write_text("1024x600\n")
    assert player()[-1] == "--device=sysdefault:CARD=vc4hdmi1"


def test_the_owners_own_default_stands(plug_in, program, tmp_path):
    program("aplay", "")
    plug_in("Speaker", "usb")
    (tmp_path / "asound.conf").touch()
    assert player() == ["aplay", "--quiet"]
