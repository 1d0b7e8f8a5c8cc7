"""The steps in which a set of Something Wild is taught."""

from calibration.games.something_wild import WildSet
from companion.games.something_wild.prompts.figures import icon_of
from companion.games.something_wild.rules.cards import DECK, NUMBERS, Card, is_card
from companion.games.something_wild.rules.powers import PILE_SIZE, Power
from companion.words import _, capital
from ui.games.something_wild.figure import ChooseFigure
from ui.games.something_wild.teaching import CaptureColours, FigureIcons, TellPower
from ui.screens.navigator import Screen
from ui.screens.teaching.capture import cards_with_meanings
from ui.screens.teaching.teacher import Teacher, TeachingStep, so_far
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action
from ui.toolkit.pictures import Photo


class WildTeacher(Teacher[WildSet]):
    """Teaches the 45 cards, the powers, the figure and the figure icons."""

    columns, deck = len(NUMBERS), DECK

    def steps(self) -> list[TeachingStep]:
        box = self.box
        cards, powers, numbers = len(box.known), len(box.contents.powers), box.contents.figure_numbers
        teach = cards_with_meanings(self, TellPower, _("Powers"), _("Lay out the power cards"))
        whole = powers >= PILE_SIZE and not self.cards_left
        icons = ", ".join(map(str, numbers)) or _("None")
        photo, toy = box.figure_photo, box.contents.figure
        figure = Photo(photo) if photo else icon_of(toy) if toy else "unsure"
        chosen = bool(photo or toy)
        return [
            TeachingStep(
                "figure", _("The figure"), figure, "" if chosen else _("If you like"), self.opening(ChooseFigure)
            ),
            TeachingStep(
                "cards",
                _("The 45 cards"),
                DECK[:3],
                so_far(cards, len(DECK)) if cards else _("Read in play"),
                self.filming(CaptureColours),
                cards == len(DECK),
            ),
            TeachingStep("powers", _("Powers"), "power", self.cards_left or so_far(powers, PILE_SIZE), teach, whole),
            TeachingStep("figures", _("Figure icons"), "figure:0", icons, self.opening(FigureIcons), bool(numbers)),
        ]

    def missing_step(self, boxes: int, then: Action) -> Screen | None:
        """Only among several sets does it matter which figure is which."""
        known = self.box.contents.figure or self.box.figure_photo
        return None if known or boxes == 1 else ChooseFigure(self, then)

    def caption(self, label: str) -> str:
        return (
            capital(Card(label).spoken) if is_card(label) and label not in self.box.meanings else super().caption(label)
        )

    def caption_of(self, meaning: Power) -> str:
        return meaning.effect.spoken

    def drawing(self, label: str) -> object:
        return self.box.meanings.get(label) or (Card(label) if is_card(label) else "card")

    def drawn_as_caption(self, label: str) -> bool:
        return label in DECK or (label in self.box.meanings and self.photo(label) is not None)

    def edit_tool(self, label: str) -> Tile | None:
        return (
            None
            if label in DECK
            else Tile("retell", _("Change what it says"), "pencil", self.opening(TellPower, label))
        )
