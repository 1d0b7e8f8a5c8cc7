"""What goes wrong through no fault of the code. Each is shown as its message, never as a traceback."""


class BadInput(Exception):
    """A file, name or setting that cannot be used. The message names the cause."""


class Refusal(BadInput):
    """An event that breaks a rule. `rule` is a stable name; the message is for the players."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message

    def conflicts(self, for_screen: bool = False) -> tuple[int, ...] | None:
        """Positions of the earlier events that it clashes with. For the screen, they may not be the very fewest."""
        return None
