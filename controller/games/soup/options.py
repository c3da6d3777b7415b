"""The options of Kakerlakensuppe."""

from typing import Literal, Self

from pydantic import model_validator

from controller.engine.game import Options, SecondsBySeat


class SoupOptions(Options):
    by_seat = ("hesitation_s",)
    public = ("cards", "calls", "synonyms", "strict_calls", "hesitation_s")

    cards: Literal["tagged", "untagged", "dealt"] = "tagged"
    calls: Literal["heard", "honour"] = "heard"
    synonyms: bool = False
    strict_calls: bool = False
    hesitation_s: SecondsBySeat = 3

    @model_validator(mode="after")
    def _unseen_cards_need_honour(self) -> Self:
        if self.cards == "untagged" and self.calls != "honour":
            raise ValueError('cards = "untagged" needs calls = "honour": a call is judged against its card')
        return self
