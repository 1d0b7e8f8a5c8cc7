"""The describer and the judge, which are trained together."""

from argparse import Namespace

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.cards.judge import FACE, FEATURES, SKETCH, SKETCH_SHARPNESS
from training.cards import views
from training.cards.decks import CARDS_IN_DECK
from training.cards.stock import Deck
from training.learning import Residual, export, layer, tensor, train
from training.shapes import Rng

_WIDTH = 32


class Describer(nn.Module):
    """A face's features for the judge, and its sketch for the shortlist."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(layer(4, 16, 2, 4), layer(16, _WIDTH, 2), Residual(_WIDTH))
        self.sketch = nn.Sequential(layer(_WIDTH, 32, 2), layer(32, 64, 2), Residual(64), nn.Conv2d(64, 16, 1))

    def forward(self, face: Tensor) -> tuple[Tensor, Tensor]:
        features = self.features(face)
        return features, self.sketch(features)


class Judge(nn.Module):
    """Each cell's log odds of a difference. The pair is the same print only if every cell is."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Sequential(layer(2 * _WIDTH, 48, 2), Residual(48))
        self.shown = nn.Conv2d(1, 48, 4, 2, 1)
        self.unexplained = nn.Sequential(layer(2, 16), layer(16, 32, 2), nn.Conv2d(32, 48, 1))
        self.wide = nn.Sequential(layer(48, 48, 2), Residual(48))
        self.whole = nn.Sequential(nn.Conv2d(96, 48, 1), nn.ReLU(), nn.Conv2d(48, 48, 1))
        self.cells = nn.Sequential(Residual(48), layer(48, 32, kernel=1), nn.Conv2d(32, 2, 1))

    def by_cell(self, seen: Tensor, taught: Tensor, shown: Tensor, unexplained: Tensor) -> tuple[Tensor, Tensor]:
        """The verdict, and a map of where the prints differ, which is only there to be taught faster."""
        near = self.mix(torch.cat([(seen - taught) * shown, taught], 1)) + self.shown(1 - shown)
        near = near + self.unexplained(unexplained * shown)
        wide = self.wide(near)
        # Light and focus are those of the whole card, and one odd corner means less if the numeral agrees.
        whole = torch.cat([wide.mean((2, 3), keepdim=True), functional.max_pool2d(wide, SKETCH[::-1])], 1)
        wide = wide + self.whole(whole)
        cells = self.cells(near + functional.interpolate(wide, scale_factor=2.0)).float()
        return -(2 * cells[:, 0] - 6).flatten(1).logsumexp(1, keepdim=True), 2 * cells[:, 1] - 3

    def forward(self, seen: Tensor, taught: Tensor, shown: Tensor, unexplained: Tensor) -> Tensor:
        return self.by_cell(seen, taught, shown, unexplained)[0]


def losses(describer: Describer, judge: Judge, batch: views.Batch) -> dict[str, Tensor]:
    features, sketches = describer(tensor(batch.views))
    shown, cards = tensor(batch.shown), torch.from_numpy(batch.cards)
    seen, taught = torch.from_numpy(batch.pairs).T
    same, cells = judge.by_cell(_rows(features, seen), _rows(features, taught), shown[seen], tensor(batch.unexplained))
    differs = torch.from_numpy(batch.differs)
    by_cell = functional.binary_cross_entropy_with_logits(cells, differs.clamp(min=0), reduction="none")
    in_view = functional.avg_pool2d(shown[seen].float(), 2)[:, 0] > 0.7
    marked = (differs == 1) & in_view
    missed = ((by_cell * marked).sum((1, 2)) / (marked.sum((1, 2)) + 2)).mean()
    return {
        "same": 2 * functional.binary_cross_entropy_with_logits(same[:, 0], (cards[seen] == cards[taught]).float()),
        "cells": missed + 12 * (by_cell * (differs == 0)).mean(),
        "sketch": 0.6 * _sketch_loss(sketches, shown, cards),
    }


def _rows(features: Tensor, rows: Tensor) -> Tensor:
    return features.permute(0, 2, 3, 1).index_select(0, rows).permute(0, 3, 1, 2)


def _sketch_loss(sketches: Tensor, shown: Tensor, cards: Tensor) -> Tensor:
    """Each view must pick its own card among all that are taught in the batch."""
    with torch.autocast("cpu", enabled=False):
        is_taught = torch.arange(len(cards)) % views.VIEWS < CARDS_IN_DECK
        weight = functional.adaptive_avg_pool2d(shown[~is_taught].float(), SKETCH[::-1])
        seen, taught = sketches[~is_taught].float(), sketches[is_taught].float()
        products = (seen * weight).flatten(1) @ taught.flatten(1).T
        own = (seen.square() * weight).sum((1, 2, 3))[:, None]
        theirs = weight.flatten(1) @ taught.square().sum(1).flatten(1).T
        return functional.cross_entropy(SKETCH_SHARPNESS * products / (own * theirs + 1e-6).sqrt(), cards[~is_taught])


def learn(decks: list[Deck], options: Namespace, rng: Rng) -> None:
    describer, judge = both = nn.ModuleList([Describer(), Judge()])
    train(both, lambda: losses(describer, judge, views.batch(decks, 4, rng)), options.cache / "card_judge.pt", options)
    export(describer, options.out / "card_describer.onnx", (4, *FACE[::-1]))
    export(
        judge,
        options.out / "card_judge.onnx",
        *[(_WIDTH, *FEATURES[::-1])] * 2,
        (1, *FEATURES[::-1]),
        (2, *FEATURES[::-1]),
    )
