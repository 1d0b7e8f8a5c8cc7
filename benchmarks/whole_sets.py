"""What a wholly taught set settles on other people's tables: python -m benchmarks.whole_sets tables/*"""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from calibration.labels import load_labels
from companion.core.likelihood import RIVAL, reading_costs
from companion.core.observations import Thing
from companion.core.sightings import CardObservation
from companion.core.snapshots import TrackedCard
from companion.tracking.votes import probabilities_of, voted
from companion.vision.cards import CardReader
from companion.vision.cards.outlines import lone_card
from companion.vision.pictures import load_picture
from companion.vision.readings import CardReading

SCALES = (1, 0.8, 0.65, 0.5)


def _is_unrivalled(card: CardReading) -> bool:
    look = TrackedCard(
        0, card.label, card.sure, card.box, np.float32(card.corners), card.face, 0, probabilities=probabilities_of(card)
    )
    thing = Thing(0, "", 0, CardObservation(card.label, False, probabilities=voted(look, [look]).probabilities), 0)
    return [label for label, cost in reading_costs(thing, True, bool).items() if cost < RIVAL] == [card.label]


def counted(folder: Path) -> dict[float, Counter[str]]:
    """A picture with a card that was not taught is left out, since its set is not whole."""
    reader, lessons = CardReader(), load_labels(folder / "teach.csv")
    for lesson in lessons:
        reader.teach(lesson.label, lone_card(load_picture(lesson.file)).face)
    taught, counts = {lesson.label for lesson in lessons}, {scale: Counter() for scale in SCALES}
    for row in load_labels(folder):
        lying = f"{row.label} {row.partly}".split()
        if not taught.issuperset(lying):
            continue
        picture = load_picture(row.file)
        for scale in SCALES:
            for card in reader.read(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)):
                if card.label is not None:
                    settled = _is_unrivalled(card)
                    kind = "sure" if card.sure else "settled" if settled else "asked"
                    counts[scale][f"{kind}, {'right' if card.label in lying else 'wrong'}"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+", help="folders with teach.csv and show.csv")
    cv2.setNumThreads(1)
    sets = [counted(folder) for folder in parser.parse_args().sets]
    for scale in SCALES:
        total = sum((counts[scale] for counts in sets), Counter())
        print(f"at {scale:.0%}: {dict(sorted(total.items()))}")


if __name__ == "__main__":
    main()
