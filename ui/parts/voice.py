"""What the kiosk says aloud."""

from companion.host.host import Change, Host
from companion.host.viewer import Viewer
from hardware.sound import Chime, Speaker
from ui.parts.preferences import Preferences


class Voice:
    """Reads out the table's view, and so can give nothing away."""

    def __init__(self, speaker: Speaker, preferences: Preferences) -> None:
        self._speaker, self._preferences = speaker, preferences
        self._last_id = 0
        self._said = self._news = ""

    def say(self, text: str, asked: bool = False) -> None:
        """If speech is on, or somebody has `asked` to hear just this."""
        settings = self._preferences.settings
        if settings.speech or asked:
            self._speaker.say(text, settings.language)

    def chime(self, name: Chime) -> None:
        """If sounds are on."""
        if self._preferences.settings.sounds:
            self._speaker.chime(name)

    def follow(self, host: Host, viewer: Viewer) -> None:
        self._last_id, self._said, self._news = host.journal.last_id, "", ""
        host.listeners.append(lambda change: self._heard(change, host, viewer))

    def close(self) -> None:
        self._speaker.close()

    def _heard(self, change: Change, host: Host, viewer: Viewer) -> None:
        if change in (Change.NOTED, Change.HELD):
            return
        entered, self._last_id = host.journal.last_id > self._last_id, host.journal.last_id
        if change is Change.REFUSED:
            self.chime("refusal")
        elif change is Change.SEEN and not (entered and viewer.table().moments):  # A scene has a sound of its own.
            self.chime("reading")
        if not self._preferences.settings.speech:
            return
        view = viewer.table()
        if view.refusal:
            self.say(view.refusal)
        elif entered or view.prompt.text != self._said:
            news = view.news if entered and view.news != view.prompt.text else ""
            news = view.prompt.why if change is Change.ASKED and host.asks == view.prompt.text else news
            news, self._news = "" if news == self._news else news, news
            self._said = view.prompt.text
            self.say(f"{news} {self._said}".strip())
