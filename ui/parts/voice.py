"""What the kiosk says aloud. It reads out the public prompt, and so can give nothing away."""

from companion.host.host import Change, Host
from companion.settings import Settings
from hardware.sound import Speaker


class Voice:
    def __init__(self, speaker: Speaker, host: Host) -> None:
        self._speaker = speaker
        self._host = host
        self._last_id = host.journal.last_id
        self._said = self._news = ""

    def follow(self, change: Change, settings: Settings) -> None:
        host = self._host
        if change in (Change.NOTED, Change.HELD):
            return
        entered, self._last_id = host.journal.last_id > self._last_id, host.journal.last_id
        if settings.sounds:
            if change is Change.REFUSED:
                self._speaker.chime("refusal")
            elif entered and host.game.winner is not None:
                self._speaker.chime("win")
            elif change is Change.SEEN:
                self._speaker.chime("reading")
        if not settings.speech:
            return
        if host.refusal is not None:
            self._speaker.say(host.refusal.message, settings.language)
        elif entered or host.prompt.text != self._said:
            news = host.journal.ruleset.news(host.position) if entered else ""
            news, self._news = "" if news == self._news else news, news
            self._said = host.prompt.text
            self._speaker.say(f"{news} {self._said}".strip(), settings.language)
