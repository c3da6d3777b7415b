"""Cards and calls."""

from controller.engine.acts import CardRead, Spoke
from controller.sensing.senses import Senses
from hardware.signals import Call, Read, Signal


class CardSenses(Senses):
    def feed(self, signal: Signal) -> None:
        if isinstance(signal, Read):
            if signal.tag and (face := self._tags.name(signal.tag, signal.reader)):
                self.outbox.add(CardRead(signal.t, signal.tag, face))
        elif isinstance(signal, Call):
            self.outbox.add(Spoke(signal.t, signal.word))
        else:
            super().feed(signal)
