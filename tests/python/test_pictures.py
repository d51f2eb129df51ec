import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import papan

RULES = [f"{info.name}(preset={preset})" for info in papan.games() for preset in info.presets]


def played(rules, moves):
    game, rng = papan.Game(rules), papan.Rng(1)
    while game.num_moves < moves and not game.is_over:
        game.apply(game.random_action(rng))
    return game


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("rules", RULES)
def test_every_frame_is_small_well_formed_svg_that_keeps_to_itself(rules):
    game = played(rules, 300)
    frames = re.findall("<svg.*?</svg>", game.replay())
    assert len(frames) == len(set(frames)) == game.num_moves + 1
    assert frames[-1] == game.svg() == game._repr_svg_()
    for frame, move in zip(frames[1:], game.history, strict=True):
        assert f": {move} by " in texts(frame)[-1]
        assert len(frame) < (16_000 if game.name == "dam_haji" else 10_000)
        assert not re.search(r" id=| class=|<style|href|NaN|inf", frame)


def test_a_picture_shows_the_counts_the_turn_and_the_result():
    shown = texts(papan.Game("chongkak(holes=3)", "1:x,3,4/2:5,0,3 1 2").svg())
    assert " ".join(shown[:15]) == "1 a 3 b 4 c Player 0 2 5 a 0 b 3 c Player 1"
    assert shown[15:] == ["Round 2", "Player 1 to move", "No moves yet"]
    game = papan.Game("dam", "W:Wa1:Bb2")
    game.apply("a1xc3")
    assert texts(game.svg())[-2:] == ["White wins (no pieces)", "Move 1: a1xc3 by White, capturing"]


def test_dam_haji_shows_its_squares_numbers():
    assert {str(number) for number in range(1, 73)} <= set(texts(papan.Game("dam_haji").svg()))


@pytest.mark.parametrize(("board", "steps"), [("cross", range(1, 85)), ("square", range(25))])
def test_pacheh_numbers_the_route_of_the_player_to_move(board, steps):
    def labels(game, flipped=False):
        group = ElementTree.fromstring(game.svg(flipped)).find("{*}g")
        return {int(text.text): (text.get("x"), text.get("y")) for text in group}

    game = papan.Game("pacheh", players=2, board=board)
    first = labels(game)
    assert list(first) == list(steps)
    assert len(set(first.values())) == len(steps)
    game.play("t2 0-2")
    assert labels(game) != first == labels(game, flipped=True)


def test_flipped_turns_the_pieces_half_round():
    def pieces(position, flipped):
        return re.findall("<ellipse.*?>", papan.Game("apit", position).svg(flipped=flipped))

    assert pieces("W:Wa1:Bc2", True) == pieces("W:Wh8:Bf7", False) != pieces("W:Wa1:Bc2", False)


@pytest.mark.parametrize("name", [info.name for info in papan.games()])
def test_an_arrow_is_an_action_a_text_or_a_whole_move(name):
    game = played(name, 1)
    move = game.whole_moves()[0]
    drawn = game.svg(arrows=[move])
    assert drawn == game.svg(arrows=move.actions) == game.svg(arrows=iter([move.text]))
    assert drawn.count("<path") == game.svg().count("<path") + 2
    assert game.svg(arrows=[]) == game.svg() != game.svg(flipped=True)


def test_an_arrow_need_not_be_legal_but_must_be_readable():
    game = papan.Game("dam")
    assert game.svg(arrows=["f6-e5"]) == game.svg(arrows="f6-e5") != game.svg()
    with pytest.raises(papan.IllegalMoveError, match=r"cannot draw .z9."):
        game.svg(arrows=["z9"])
    with pytest.raises(papan.Error, match="arrows must be from 0 to 1000"):
        game.svg(arrows=["c3-d4"] * 1001)


def test_a_long_replay_is_capped_and_says_so():
    replay = played("chongkak", 2000).replay(max_frames=5)
    assert re.findall(r"Move (\d+):", replay) == ["500", "1000", "1500", "2000"]
    assert "Showing 5 of 2001 positions" in replay._repr_html_()
    with pytest.raises(papan.Error, match="max_frames must be from 2 to 10000"):
        papan.Game("dam").replay(1)


def test_tags_stay_text():
    class Reader(HTMLParser):
        text = ""

        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "img")

        def handle_data(self, data):
            self.text += data

    game = papan.Game("dam")
    game.tags["<img src=x>"] = "</div><script>'a' & \"é\"</script>"
    reader = Reader()
    reader.feed(game.replay())
    assert reader.text.startswith("<img src=x>: </div><script>'a' & \"é\"</script>")


def test_the_slider_keeps_the_arrow_keys_in_jupyterlab():
    assert re.search('<input [^>]*data-lm-suppress-shortcuts="true"', papan.Game("dam").replay())


def test_the_replay_has_each_whole_move_with_its_frame_and_the_one_before():
    game = papan.Game("dam(preset=english)", "W:Wa1,g1:Bb2,d4,a7")
    game.play("34... 29x15! {<b>two</b>} 35. 5-9 32-27 (15-10 $14 9-13)")
    page = game.replay()
    assert re.findall(r'<button value="(\d)" data-from="(\d)">(.*?)<', page) == [
        ("2", "0", "34... 29x15"),
        ("3", "2", "35. 5-9"),
        ("4", "3", "32-27"),
        ("5", "3", "35... 15-10"),
        ("6", "5", "36. 9-13"),
    ]
    assert re.findall("<svg.*?</svg>", page)[-1] == game.variations(3)[0].svg()
    assert "</button>! <i>&#60;b&#62;two&#60;/b&#62;</i>" in page
    capped = game.replay(max_frames=6)
    assert (capped.count("<svg"), capped.count("<button")) == (6, 4)
    assert "Showing 6 of 7 positions" in capped
    assert "36. 9-13" in capped
