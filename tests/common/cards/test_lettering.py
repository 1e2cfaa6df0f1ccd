import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from common.cards import artwork
from common.cards.drawing import TEXT_WIDTH, TITLE_TRIES, Card, draw_card
from common.cards.fitting import fit
from common.cards.shaping import drawable, shape, visual_runs

NAMES = [
    "Nguyễn Thị Hằng, Ζωή, Юлия",
    "東京マラソン 北京马拉松 臺北 서울 마라톤",
    "مُحَمَّد عبد الله، ۱۴۰۵",
    "שָׂרָה כהן",
    "श्रीमती प्रिया द्विवेदी",
    "น้ำฝน ศรีสุข",
    "🏃🏽‍♀️ 👨‍👩‍👧‍👦 🇮🇹 ❤️ 1️⃣",
    "𝓡𝓾𝓷 বাংলা தமிழ் ქართული አማርኛ",
]


def glyph_ids(text):
    return [glyph.id for glyph in shape(drawable(text), 700).glyphs]


def title_lines(text):
    return [line.text for line in fit(text, width=TEXT_WIDTH, weight=700, tries=TITLE_TRIES).lines]


@pytest.mark.parametrize("name", NAMES)
def test_no_letter_is_an_empty_box(name):
    assert min(glyph_ids(name)) > 0


def test_letters_join():
    assert glyph_ids("ع")[0] not in glyph_ids("بعد")
    assert len(glyph_ids("क्ष")) == 1
    assert len(glyph_ids("👨‍👩‍👧‍👦")) == 1


def test_a_devanagari_vowel_is_drawn_before_its_consonant():
    assert glyph_ids("कि")[1] == glyph_ids("क")[0]


def test_japanese_and_chinese_get_their_own_forms():
    assert glyph_ids("直す")[0] != glyph_ids("直")[0]


@pytest.mark.parametrize(
    ("text", "right_to_left", "from_the_left"),
    [
        ("Run אב 12 גד now", False, ["Run", "גד", "12", "אב", "now"]),
        ("אב Tel Aviv 10 גד", True, ["גד", "Tel Aviv 10", "אב"]),
        ("אב (Run) 🏃", True, ["🏃", ")", "Run", "(", "אב"]),
    ],
)
def test_mixed_directions(text, right_to_left, from_the_left):
    runs = [run.text.strip() for run in visual_runs(text, right_to_left)]
    assert list(filter(None, runs)) == from_the_left


def test_controls_cannot_turn_text_around():
    assert glyph_ids("ab\u202ecd") == glyph_ids("abcd")


def test_a_long_name_wraps_between_words_and_loses_nothing():
    name = "The Twenty-Seventh Annual Riverside and Old Harbour Charity Half Marathon and Picnic"
    assert len(title_lines(name)) > 1
    assert " ".join(title_lines(name)) == name


@pytest.mark.parametrize("name", ["大会、" * 20, "วิ่งเพื่อโรงพยาบาล" * 4, "W" * 80])
def test_text_without_spaces_wraps_too(name):
    lines = title_lines(name)
    assert "".join(lines) == name
    assert not [line for line in lines if line[0] == "、" or line[-1] in "เโ"]


def test_what_cannot_fit_ends_in_an_ellipsis():
    assert title_lines("word " * 5000)[-1].endswith("…")


@settings(max_examples=25)
@given(st.one_of(st.text(max_size=150), st.lists(st.sampled_from([*NAMES, "W" * 50])).map("".join)))
def test_any_text_stays_inside_the_margins(text):
    def picture(text):
        card = Card(artwork.PAPER, "", text, text, text, "1", "", ((text, text),) * 2, text)
        return Image.open(io.BytesIO(draw_card(card)))

    changed = ImageChops.difference(picture(text), picture("")).getbbox()
    left, top, right, bottom = changed or (artwork.MARGIN, 100, 0, 0)
    overhang = 20
    assert artwork.MARGIN - overhang <= left
    assert right <= artwork.WIDTH - artwork.MARGIN + overhang
    assert top >= artwork.LOGO_TOP + artwork.LOGO_SIZE
    assert bottom < artwork.HEIGHT
