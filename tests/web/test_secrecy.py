"""Two games that differ only in a secret look byte for byte the same on every route and push."""

from contextlib import ExitStack

from tests.web.hosting import pushed
from tests.web.scenes import four_against_four, scene, standoff


def overheard(host, fighter, play):
    """All that one player, an invitation and the shared screen are sent while `play` runs."""
    tokens = [host.sit(fighter), host.keys.invitation, host.keys.screen]
    paths = host.http.get("/openapi.json").json()["paths"]
    gets = [path.removeprefix("/api/") for path in paths if "get" in paths[path]]
    heard = []

    def note(answer):
        heard.append((answer.status_code, dict(answer.headers), answer.content))

    with ExitStack() as stack:
        lines = [stack.enter_context(host.socket(token)) for token in tokens]
        for line in lines:
            heard.append(line.recv(timeout=10))
        for _ in play():
            for token in tokens:
                for path in gets:
                    note(host.call(token, path))
            note(host.play(tokens[0], "choose", fighter=fighter, target="Zeke"))
            note(host.play(tokens[0], "choose", fighter="Zeke", target=fighter))
            note(host.play(tokens[0], "set_dice", fighters=["Zeke"], real=True))
            note(host.play(tokens[0], "enter_dice", answers={"0": "1"}))
            note(host.call(tokens[1], "seat", {"fighters": ["Zeke"]}))
        heard += [pushed(line) for line in lines]
    return heard


def test_a_target_that_is_never_revealed(new_host):
    def game(targets):
        host, keys = new_host(), standoff()
        keys["fighter"][2]["rolls"] = [20]  # Cole hesitates
        host.do("open_scene", scene=keys, seed=4)
        cole = host.sit("Cole")

        def play():
            for target in targets:
                assert host.play(cole, "choose", fighter="Cole", target=target).is_success
            yield
            for command in ("resolve", "resolve", "end_scene"):
                host.do(command)
                yield

        return overheard(host, "Ada", play)

    one, other = game(["Ada"]), game(["Dutch", "Boone"])
    assert one == other
    assert "hesitates" in str(one)


def test_a_hidden_fighter_who_has_not_affected_play(new_host):
    def game(*hidden):
        host = new_host()
        host.do("open_scene", scene=four_against_four(*hidden), seed=4)

        def play():
            if hidden:
                host.do("choose", fighter="Zeke", action="pass")
                host.do("set_values", fighter="Zeke", values={"cover": 4}, reason="in the rocks")
            yield
            for _ in range(4):
                host.do("resolve", pace="beat")
            yield
            for command in ("resolve", "resolve", "end_scene"):
                host.do(command)
                yield

        return overheard(host, "Deputy 1", play)

    one, other = game(), game({"name": "Zeke", "side": "Rocks", "dex": 18, "hidden": True})
    assert one == other
    assert "Round 2" in str(one)


def test_a_fight_seems_over_whether_or_not_a_hidden_enemy_remains(new_host):
    def game(*hidden):
        host = new_host()
        ada = {"name": "Ada", "player": True, "hp": 50}
        host.do("open_scene", scene=scene("arizona", ada, {"name": "Cole"}, *hidden), seed=4)

        def play():
            if hidden:
                host.do("choose", fighter="Zeke", action="pass")
            host.do("choose", fighter="Cole", action="surrender")
            host.do("resolve")
            yield

        return overheard(host, "Ada", play)

    one, other = game(), game({"name": "Zeke", "hidden": True})
    assert one == other
    assert '"seems_over":true' in str(one)


def test_a_referee_who_asks_is_not_sent_sealed_targets(new_host):
    def game(target):
        host = new_host()
        host.keys.mark = "twin"  # else it is random, and tells any two campaigns apart
        host.do("open_scene", scene=standoff(), seed=4)
        host.do("set_secrecy", blind=True)
        host.play(host.sit("Cole"), "choose", fighter="Cole", target=target)
        view = host.view()
        del view["referee"]["campaign"]
        odds = host.referee("odds").json()
        return view, odds, host.referee("fighter", params={"name": "Cole"}).json()

    assert game("Ada") == game("Boone")


def test_no_undo_shows_a_phone_the_target_that_another_sealed(new_host):
    def game(target):
        host = new_host()
        host.do("open_scene", scene=standoff(), seed=4)
        first = host.sit("Cole")
        host.play(first, "choose", fighter="Cole", target=target)
        assert host.view(first)["seat"][0]["choice"]["target"] == target
        host.call(first, "seat", method="DELETE")
        second = host.sit("Cole")
        host.referee("undo", {})
        seen = host.view(second)
        host.play(second, "choose", fighter="Cole", target="Dutch")
        assert host.view(second)["seat"][0]["choice"]["target"] == "Dutch"
        return seen

    one, other = game("Ada"), game("Boone")
    assert one == other
    assert one["seat"][0]["why"].startswith("A target was sealed on another screen")


def test_a_seat_hears_of_both_its_hidden_characters(host):
    host.do("open_scene", scene=standoff(), seed=4)
    seat = host.sit("Ada", "Boone")
    for name in ("Ada", "Boone"):
        host.do("set_values", fighter=name, values={"hidden": True})
    host.do("resolve", pace="beat")
    for token, drawn in ((seat, 4), (host.keys.screen, 2)):
        (mark,) = host.view(token)["scene"]["picture"]["marks"]
        assert len(mark["draws"]) == drawn


def test_an_npcs_real_dice_are_among_his_numbers(host):
    host.do("open_scene", scene=standoff(), seed=4)
    host.do("set_dice", group="npcs", real=True)
    host.do("resolve")
    view = host.view(host.keys.screen)
    assert (view["asks"], view["scene"]["awaited"]) == ([], ["Dutch"])
    host.do("set_secrecy", npc_numbers=True)
    assert [ask["sides"] for ask in host.view(host.keys.screen)["asks"]] == [20]


def test_a_player_who_has_yet_to_arrive_is_told_when_she_will(host):
    host.do("open_scene", scene=standoff(), seed=4)
    seat = host.sit("Ada")
    host.do("set_values", fighter="Ada", values={"arrives": 2})
    (ada,) = host.view(seat)["seat"]
    assert (ada["part"], ada["arrives"]) == ("arrives", 2)
