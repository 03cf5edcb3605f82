"""The artwork, as Chromium paints it on the smallest card that a phone shows."""

import base64
import gzip
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

import games
from games.card_names import card_names
from games.rules.cards import COLOURS, FAMILIES, GARMENT_OF, GARMENTS

STATIC = Path(games.__file__).parent / "static" / "games"
WIDTH, HEIGHT = 44, 55
COLUMNS = 20
CLEAR_STEP = 48  # of 255 levels of grey
CLEAR_PIXELS = 60  # about the area of a pocket

DEAL = """async ([cards, width, columns]) => {
    const {cardFace} = await import("/js/cards.js");
    Object.assign(document.body.style, {
        margin: 0, display: "grid", gridTemplateColumns: `repeat(${columns}, ${width}px)`,
    });
    document.body.style.setProperty("--card-width", `${width}px`);
    document.body.append(...cards.map(cardFace));
}"""

READ_GREYS = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height)
        .getContext("2d", {willReadFrequently: true});
    canvas.filter = "grayscale(1)";
    canvas.drawImage(image, 0, 0);
    return Object.fromEntries([...document.querySelectorAll("[data-card]")].map((card) => {
        const {x, y, width, height} = card.getBoundingClientRect();
        const greys = canvas.getImageData(x, y, width, height).data.filter((_, i) => i % 4 == 0);
        return [card.dataset.card, btoa(String.fromCharCode(...greys))];
    }));
}"""


def serve(route):
    path = route.request.url.removeprefix("http://localhost/")
    if path == "cards/names.en-gb.json":
        route.fulfill(json=card_names())
    elif path:
        route.fulfill(path=STATIC / path)
    else:
        route.fulfill(
            body='<!doctype html><link rel="stylesheet" href="cards/cards.css">',
            content_type="text/html",
            headers={"Content-Security-Policy": "default-src 'self'"},
        )


@pytest.fixture(scope="module")
def sheet(browser):
    """A page that shows every card under a strict content security policy."""
    page = browser.new_page()
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.route("**/*", serve)
    page.goto("http://localhost/")
    page.evaluate(DEAL, [list(GARMENT_OF), WIDTH, COLUMNS])
    yield page
    page.close()
    assert not problems


@pytest.fixture(scope="module")
def greys(sheet):
    """Each card's pixels, one byte of grey apiece."""
    encoded = sheet.evaluate(READ_GREYS, base64.b64encode(sheet.screenshot()).decode())
    return {card: base64.b64decode(pixels) for card, pixels in encoded.items()}


@pytest.fixture(scope="module")
def parts():
    """Whatever has an id in the sprites."""
    sprites = map(ElementTree.parse, STATIC.glob("cards/*.svg"))
    return {part.get("id"): part for sprite in sprites for part in sprite.iterfind(".//*[@id]")}


def difference(first, second):
    return sum(abs(a - b) >= CLEAR_STEP for a, b in zip(first, second, strict=True))


def test_a_face_is_spoken_and_a_back_is_silent(sheet):
    face = sheet.get_by_role("img", name="red striped T-shirt", exact=True)
    assert face.get_attribute("data-card") == "tshirt-striped:red"
    back = sheet.evaluate("""async () => {
        const back = (await import("/js/cards.js")).cardBack();
        document.body.append(back);
        const image = new Image();
        image.src = getComputedStyle(back, "::before").backgroundImage.split('"')[1];
        await image.decode();
        back.remove();
        return [back.ariaHidden, back.hasAttribute("data-card"), image.src.split("/").pop()];
    }""")
    assert back == ["true", False, "back.svg"]


def test_a_drawing_that_leaves_the_table_serves_one_new_card(sheet):
    reused = sheet.evaluate("""async () => {
        const {drawPlace} = await import("/js/table/pieces.js");
        const places = [0, 1, 2].map(() => document.createElement("span"));
        drawPlace(places[0], "tshirt-star:red");
        const drawing = places[0].querySelector("svg");
        drawPlace(places[0], "tshirt-vneck:red");
        drawPlace(places[1], "tshirt-star:blue");
        drawPlace(places[2], "tshirt-star:green");
        return places.map((place) => place.querySelector("svg").isSameNode(drawing));
    }""")
    assert reused == [False, True, False]


def test_every_card_is_painted(greys):
    assert greys.keys() == GARMENT_OF.keys()
    blank = bytes([255]) * WIDTH * HEIGHT
    assert [card for card in greys if difference(greys[card], blank) < len(blank) / 5] == []


def test_cards_are_plain_shapes_whose_clip_paths_are_in_the_page_once(sheet):
    assert sheet.locator("use, .card [id]").count() == 0
    clips = sheet.locator("clipPath:has(path)").evaluate_all("all => all.map(clip => clip.id)")
    assert sorted(clips) == sorted(set(re.findall(r"#(art-[\w-]+)", sheet.content())))


def test_a_use_overrides_nothing_in_the_shapes_that_it_stands_for(parts):
    for use in (each for part in parts.values() for each in part.iterfind(".//{*}use")):
        target = parts[use.get("href")[1:]]
        shapes = target if target.tag.endswith("symbol") else [target]
        assert {name for shape in shapes for name in shape.attrib} & set(use.attrib) <= {"href"}


def test_a_family_shares_one_silhouette(parts):
    for family, garments in FAMILIES.items():
        for garment in garments:
            assert parts[f"art-{garment}"].find(".//{*}use").get("href") == f"#art-{family}"


@pytest.mark.parametrize("colour", COLOURS)
def test_any_two_garments_differ_in_greyscale(greys, colour):
    differences = {
        (a, b): difference(greys[f"{a}:{colour}"], greys[f"{b}:{colour}"])
        for a, b in combinations(GARMENTS, 2)
    }
    assert {pair: count for pair, count in differences.items() if count < CLEAR_PIXELS} == {}


def test_the_colours_differ_in_lightness(greys):
    plain_cloth = WIDTH * 38 + WIDTH // 2
    levels = sorted(greys[f"tshirt-vneck:{colour}"][plain_cloth] for colour in COLOURS)
    assert all(abs(a - b) >= 30 for a, b in combinations(levels, 2)), levels


def test_the_deck_is_a_small_download():
    files = (STATIC / "cards").iterdir()
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 15_000
