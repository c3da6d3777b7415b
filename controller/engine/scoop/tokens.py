"""Where the tokens are: in a cone, with a player, or on their way back."""

TOKENS_PER_CONE = 3


class Tokens:
    def __init__(self, flavours: tuple[str, ...], players: int) -> None:
        self.in_cone = dict.fromkeys(flavours, TOKENS_PER_CONE)
        self.won: list[list[str]] = [[] for _ in range(players)]
        self.returning: list[tuple[int, str]] = []

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(won) for won in self.won)

    @property
    def askable(self) -> list[str]:
        return [flavour for flavour, count in self.in_cone.items() if count]

    def win(self, player: int, flavour: str) -> None:
        self.in_cone[flavour] -= 1
        self.won[player].append(flavour)

    def give_back(self, player: int) -> str | None:
        if not self.won[player]:
            return None
        flavour = self.won[player].pop()
        self.returning.append((player, flavour))
        return flavour

    def refill_cones(self) -> tuple[tuple[int, str], ...]:
        returned = tuple(self.returning)
        self.returning.clear()
        for _, flavour in returned:
            self.in_cone[flavour] += 1
        return returned
