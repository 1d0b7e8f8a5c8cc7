"""The colours that the screen and the demo cards share."""

Rgb = tuple[int, int, int]

PALETTE: dict[str, Rgb] = {
    "yellow": (246, 201, 69),
    "green": (70, 192, 122),
    "blue": (76, 157, 245),
    "red": (240, 96, 93),
    "purple": (176, 124, 240),
    "orange": (252, 150, 58),
    "pink": (255, 143, 198),
    "brown": (160, 106, 66),
    "black": (44, 42, 56),
    "white": (255, 255, 255),
    "grey": (160, 164, 176),
}
YELLOW, GREEN, BLUE, RED, PURPLE, ORANGE, PINK, BROWN, BLACK, WHITE, GREY = PALETTE.values()

INK = (24, 20, 42)
PANEL = (38, 34, 66)
CREAM = (239, 231, 212)
BUTTER = (255, 233, 168)
TAN = (222, 174, 118)
SLATE = (112, 108, 140)
MIST = (206, 208, 224)


def mix(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(ours + (theirs - ours) * share) for ours, theirs in zip(colour, other, strict=True))
    return red, green, blue


def darker(colour: Rgb, share: float = 0.28) -> Rgb:
    return mix(colour, INK, share)


def paler(colour: Rgb, share: float = 0.5) -> Rgb:
    return mix(colour, WHITE, share)


def is_dark(colour: Rgb) -> bool:
    return max(colour) < 100
