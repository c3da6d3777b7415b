"""Gives a UID its name, and reports the strangers."""

from collections.abc import Mapping

from controller.engine.verdicts import UnknownTag
from controller.sensing.outbox import Outbox

STRANGERS_REMEMBERED = 256


class Tags:
    def __init__(self, names: Mapping[str, str], outbox: Outbox) -> None:
        self._names = names
        self._outbox = outbox
        self._reported: set[str] = set()

    def name(self, uid: str, reader: int) -> str | None:
        name = self._names.get(uid)
        if name is None and uid not in self._reported:
            if len(self._reported) == STRANGERS_REMEMBERED:
                self._reported.clear()
            self._reported.add(uid)
            self._outbox.report(UnknownTag(uid, reader))
        return name
