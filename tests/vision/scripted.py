"""A table whose sightings are scripted, so that no model runs."""

import numpy as np

from cardedge import Card
from cardedge.practice.playbook import choose_playbook
from cardedge.vision.sightings import Corner, SeenCard
from cardedge.vision.watcher import Watcher

NEAR, FAR = 360, 110


def at(code, x, y=NEAR, confidence=0.99):
    outline = ((x - 45, y - 65), (x + 45, y - 65), (x + 45, y + 65), (x - 45, y + 65))
    corners = (Corner(x - 35, y - 45, 0, -28), Corner(x + 35, y + 45, 0, 28))
    return SeenCard(Card.parse(code), confidence, x, y, outline, corners)


class Table:
    def __init__(self, rules="6D", **options):
        self.watcher, self.seconds = Watcher(choose_playbook(rules, **options)), 0.0
        self.show()

    def show(self, *cards, seconds=0.5, covered=()):
        frame = np.full((480, 640, 3), 60, np.uint8)
        for shade, things in ((150, covered), (240, cards)):
            for (left, top), _, (right, bottom), _ in (each.outline for each in things):
                frame[top:bottom, left:right] = shade
        for _ in range(round(seconds * 10)):
            self.seconds += 0.1
            self.watcher.follow(frame, cards, self.seconds)
        return self

    @property
    def state(self):
        return self.watcher.state()

    @property
    def seen(self):
        return " ".join(card.code for card in self.state.seen)
