"""The games that a table can offer."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from controller.files.errors import BadValueError
from controller.files.models import folded
from controller.files.table_file import TableFile, with_remedy
from controller.games import GAMES, GameConfig
from controller.service import lobby_options

CANNOT_HEAR = 'this table has no [microphone]; set calls = "honour"'


class Menu:
    def __init__(self, table: TableFile, *, hears: bool = False) -> None:
        self.table = table
        self._hears = hears
        game = table.document.game
        self._file_game = hashlib.sha256(game.model_dump_json().encode()).hexdigest()[:12] if game else "none"
        self.is_for_children = table.document.lobby is not None
        """Whether the lobby has the gestures and the level that children need."""
        self._lobby = table.document.lobby or {}
        try:
            self._check_lobby()
        except BadValueError as error:
            raise table.error_at(tuple(map(str, error.path)), str(error)) from None
        self.games = [name for name in GAMES if not self._obstacle_to(name)]

    def readers(self, config: GameConfig) -> tuple[int, ...]:
        return GAMES[config.game].fit(config.options, self.table.wiring).readers

    def from_file(self) -> GameConfig | None:
        """Raises BadInputError if `[game]` or `[lobby]` names a game that cannot be played."""
        if self.table.document.game is None:
            self._check_the_lobby_offers_its_games()
            return None
        try:
            return self._issue(self.table.config(secrets.randbits(64)))
        except BadValueError as error:
            raise self.table.error_at(("game", "options", "calls"), str(error)) from None

    def usual_options(self, game: str, seats: Sequence[int] | None = None) -> dict[str, Any]:
        """A clock that `[lobby]` gives by seat is for every seat, unless `seats` names those that play."""
        written, kind = self.table.document.game, GAMES[game]
        own = written.options if written and folded(written.name) == game else None
        wiring = self.table.wiring
        options = kind.options_for(wiring, self.table.tags) if own is None else kind.best_checks(wiring) | own
        options |= lobby_options.lobby_options(self._lobby, game)
        for name in kind.options.by_seat:
            if seats is not None and isinstance(clocks := options.get(name), list):
                # The list of a [game] can be shorter than the row of seats.
                options[name] = [clocks[min(seat, len(clocks) - 1)] for seat in seats] if clocks else clocks
        return options

    def options_again(self, previous: GameConfig, *, same_party: bool, same_level: bool) -> dict[str, Any]:
        """What the lobby keeps of the last game's options. `[lobby]` rules all but the level."""
        kind, kept = GAMES[previous.game], previous.options.model_dump(exclude_none=True)
        of_a_level = {name for level in (*kind.levels, kind.gentle) for name in level}
        dropped = lobby_options.lobby_options(self._lobby, previous.game).keys() - of_a_level
        if self.is_for_children and not same_level:
            dropped |= of_a_level
        if not same_party:
            dropped |= {name for name in kind.options.by_seat if isinstance(kept[name], list)}
        return {name: value for name, value in kept.items() if name not in dropped}

    def offer(
        self, game: str, players: Sequence[str], options: Mapping[str, Any], seats: Sequence[int] = ()
    ) -> GameConfig:
        """Raises BadValueError if this table cannot play it."""
        config = self.table.config_for(game, players, options, secrets.randbits(64))
        count = len(self.table.document.seats)
        if seats and not len(players) == len(seats) == len(set(seats) & set(range(count))):
            raise BadValueError(("seats",), f"each player needs a seat of their own, from 0 to {count - 1}")
        in_order = list(seats) == list(range(len(seats)))
        return self._issue(replace(config, seats=() if in_order else tuple(seats)))

    def again(self, config: GameConfig) -> GameConfig:
        options = config.options.model_dump(exclude_none=True)
        return self.offer(config.game, config.players, options, config.seats)

    def can_resume(self, config: GameConfig) -> bool:
        """Whoever has changed the file's `[game]` wants that game, and not the old one."""
        try:
            fits = self.again(config).sensors == config.sensors
        except BadValueError:
            return False
        return fits and config.file_game == self._file_game

    def _issue(self, config: GameConfig) -> GameConfig:
        kind, options = GAMES[config.game], config.options
        if kind.needs_hearing(options) and not self._hears:
            raise BadValueError(("options", "calls"), CANNOT_HEAR)
        named = options.model_dump(exclude_unset=True)
        implied = {name: value for name, value in kind.implied_options(options).items() if name not in named}
        options = options.model_copy(update=implied)
        return replace(config, options=options, id=secrets.token_hex(8), file_game=self._file_game)

    def _check_lobby(self) -> None:
        lobby_options.check_keys(self._lobby)
        for game, kind in GAMES.items():
            options = kind.options_for(self.table.wiring, self.table.tags)
            options |= lobby_options.lobby_options(self._lobby, game)
            lobby_options.check_values(self._lobby, game, options, len(self.table.document.seats))

    def _check_the_lobby_offers_its_games(self) -> None:
        for game in GAMES:
            if (game in self._lobby or not self.games) and (obstacle := self._obstacle_to(game)):
                raise self.table.error_at(("lobby", game), with_remedy(obstacle))

    def _obstacle_to(self, game: str) -> BadValueError | None:
        try:
            self.offer(game, self.table.seat_names[:2], self.usual_options(game, (0, 1)))
        except BadValueError as error:
            return error
        return None
