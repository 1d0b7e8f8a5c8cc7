"""What goes wrong through no fault of the code. Each is shown as its message, never as a traceback."""


class BadInput(Exception):
    """A file, name or setting that cannot be used. The message names the cause."""


class Refusal(BadInput):
    """An event that breaks a rule. `rule` is a stable name; the message is for the players."""

    def __init__(self, rule: str, message: str, conflicts: tuple[int, ...] | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.conflicts = conflicts  # Positions of the earlier events that it clashes with.
