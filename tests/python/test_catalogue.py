import pytest

import papan


@pytest.mark.parametrize("info", papan.games(), ids=lambda info: info.name)
def test_every_choice_and_preset_has_a_sentence_of_its_own(info):
    described = [(option.choices, option.choice_descriptions) for option in info.options]
    for names, descriptions in [*described, (info.presets, info.preset_descriptions)]:
        assert list(descriptions) == list(names)
        assert len(set(descriptions.values())) == len(names)
        assert all(text == text.strip() and text.endswith(".") for text in descriptions.values())


def test_a_description_belongs_to_its_name():
    [dam] = [info for info in papan.games() if info.name == "dam"]
    [first] = [option for option in dam.options if option.name == "first"]
    assert "English" in dam.preset_descriptions["english"]
    assert "Black" in first.choice_descriptions["black"]
