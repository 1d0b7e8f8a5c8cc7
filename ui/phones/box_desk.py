"""Where photos and box files from a phone arrive."""

from collections.abc import Callable
from pathlib import Path

from companion.errors import BadInput
from companion.store import Store
from companion.store.faults import NotSaved
from companion.vision.pictures import MAX_PIXELS, load_picture
from companion.words import _
from ui.parts.phone_photos import PhonePhotos
from ui.parts.store_jobs import StoreJobs
from ui.phones.admission import Admission
from ui.phones.devices import Reason
from ui.phones.link import Role
from ui.toolkit.mailbox import Mailbox

_PHOTO_SIDE = 2400  # Pixels. More than the camera's frames have, so a tableful of cards loses nothing.


class BoxDesk:
    """Takes photos to teaching and box files to the store, and remembers what to tell the phone.

    What takes a file is slow, and is for a worker thread.
    """

    def __init__(
        self, store: Store, admission: Admission, photos: PhonePhotos, mailbox: Mailbox, changed: Callable[[], object]
    ) -> None:
        self._boxes, self._jobs, self._admission, self._photos = store.boxes, StoreJobs(store), admission, photos
        self._post, self._changed = mailbox.post, changed
        self.is_open: Callable[[], bool] = lambda: False  # Whether “Our boxes” is open on the kiosk.
        self.news = ""

    @property
    def boxes(self) -> dict[str, str | None]:
        """The owner's, each with its game."""
        return {name: box.game for name, box in self._boxes.all().items() if not box.demo}

    def tick(self) -> None:
        """The phone's leave ends when “Our boxes” is closed."""
        if not self.is_open():
            self._admission.revoke(*self._admission.keys_of(Role.BOXES), reason=Reason.BOXES_CLOSED)
        if (in_use := bool(self._admission.keys_of(Role.BOXES))) != self._photos.in_use:
            self._photos.in_use, self._photos.newest, self.news = in_use, None, ""

    def take_photo(self, file: Path) -> None:
        try:
            photo = load_picture(file, _PHOTO_SIDE)
        except BadInput:  # In the decoder's words.
            refusal = _("The kiosk cannot read that photo. It takes JPEG, HEIC and PNG, up to {count} million pixels.")
            raise BadInput(refusal.format(count=MAX_PIXELS // 1_000_000)) from None
        self._post(lambda: setattr(self._photos, "newest", photo if self._photos.in_use else None))
        self.tell(_("The photo has arrived. Go on at the kiosk."))

    def take_box(self, file: Path) -> None:
        try:
            name = self._jobs.import_box(file).name
        except BadInput as error:
            if isinstance(error, NotSaved) or not _is_a_decoders(error):
                raise
            raise BadInput(_("That file is damaged, or is no box file.")) from None
        self.tell(_("“{name}” is on the kiosk now.", name=name))

    def give_box(self, name: str, file: Path) -> None:
        self._jobs.export_box(name, file)

    def tell(self, news: str) -> None:
        """From any thread."""
        self._post(lambda: setattr(self, "news", news))
        self._post(self._changed)


def _is_a_decoders(error: BaseException | None) -> bool:
    """Whether it began as a library's own error. Its message then quotes that, in English."""
    return error is not None and (not isinstance(error, BadInput) or _is_a_decoders(error.__context__))
