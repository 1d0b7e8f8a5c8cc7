"""A phone in the camera's place, while a box is taught."""

from dataclasses import dataclass

from companion.vision.readings import Picture


@dataclass
class PhonePhotos:
    """Whether the owner has let a phone send photos, and the last one that it sent."""

    in_use: bool = False
    newest: Picture | None = None
