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

    def set_score(self, player: int, score: int) -> bool:
        """Move tokens between the player and the cones. False if the cones hold too few."""
        if score - len(self.won[player]) > sum(self.in_cone.values()):
            return False
        while len(self.won[player]) > score:
            self.in_cone[self.won[player].pop()] += 1
        while len(self.won[player]) < score:
            self.win(player, max(self.in_cone, key=self.in_cone.__getitem__))
        return True

    def put_out(self, won: list[list[str]], returning: list[tuple[int, str]]) -> None:
        """These tokens are out of their cones, and all others are in."""
        self.won, self.returning = [list(tokens) for tokens in won], list(returning)
        out = [flavour for tokens in won for flavour in tokens] + [flavour for _, flavour in returning]
        self.in_cone = {flavour: TOKENS_PER_CONE - out.count(flavour) for flavour in self.in_cone}
        if min(self.in_cone.values()) < 0 or not set(out) <= self.in_cone.keys():
            raise ValueError("the tokens are not those of this game")

    def refill_cones(self) -> tuple[tuple[int, str], ...]:
        returned = tuple(self.returning)
        self.returning.clear()
        for _, flavour in returned:
            self.in_cone[flavour] += 1
        return returned
