"""The party and the recaps, as the pages show them."""

from sixgun.referee.party import living_players, why_not_searched
from sixgun.referee.recaps import recaps_in
from sixgun.referee.state import Game
from sixgun.referee.views.shapes import Member, PartyView, RecapView
from sixgun.rules.common.fighter import Fighter

MOST_RECAPS = 6  # on a screen; `sixgun log --recap` has them all


def party_view(game: Game) -> PartyView:
    fallen = [f for f in game.cast.values() if f.dollars and not why_not_searched(game, f)]
    members = sorted(living_players(game), key=lambda each: (each.id in game.guests, each.name))
    return {
        "members": [_member(game, each) for each in members],
        "purses": {f.name: f.dollars for f in fallen if not f.player or f.state == "dead"},
        "hit_die": game.rule_set.hit_die,
    }


def _member(game: Game, fighter: Fighter) -> Member:
    rules, guest = game.rule_set, fighter.id in game.guests
    expected = not guest and fighter.id not in game.away
    lately = fighter.id in game.cast
    won = any(each.in_fight and each.player for each in game.cast.values())
    beaten = fighter.state == "surrendered" or (fighter.state == "down" and not won)
    return {
        "name": fighter.name,
        "condition": ", ".join(filter(None, (fighter.state, rules.numbers(fighter)))),
        "here": lately if game.open_scene else expected,
        "guest": guest,
        "maybe_taken": not game.open_scene and lately and expected and beaten,
        "dollars": fighter.dollars,
        "level": rules.values(fighter).get("level"),
    }


def latest_recaps(game: Game) -> list[RecapView]:
    latest = sorted(recaps_in(game).items())[-MOST_RECAPS:]
    return [{"scene": n, "title": recap.title, "lines": recap.lines} for n, recap in latest]
