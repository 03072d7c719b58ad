"""The pictures that a food can have. Each is a file in static/foods."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from charts.names import fold
from charts.pieces.faults import RuleError, quoted

ANY_FOOD = "covered-dish"

# Each picture, and other words that suggest it. The earliest that fits a food's name is chosen,
# so a dish comes before what it is made of.
_WORDS = {
    "hot-dog": "hotdog frank frankfurter dog",
    "burger": "hamburger cheeseburger slider",
    "grilled-cheese": "toastie toast",
    "sandwich": "sub",
    "pumpkin-pie": "",
    "pie": "tart",
    "pizza": "",
    "taco": "nacho",
    "burrito": "wrap kebab",
    "tamale": "",
    "wing": "drumstick",
    "ribs": "rib",
    "sausage": "bratwurst brat wurst kielbasa",
    "matzo-ball": "matzo matzah",
    "pierogi": "pasty empanada",
    "gyoza": "dumpling potsticker wonton",
    "poutine": "",
    "fries": "chip",
    "cannoli": "eclair",
    "cone": "",
    "ice-cream": "gelato sundae",
    "doughnut": "donut paczki",
    "cookie": "biscuit",
    "pancakes": "pancake crepe",
    "waffle": "",
    "cupcake": "muffin",
    "cake": "cheesecake shortcake",
    "croissant": "pastry pastries",
    "pretzel": "",
    "bagel": "",
    "sushi": "",
    "spaghetti": "pasta",
    "noodles": "noodle ramen pho",
    "curry": "rice",
    "stew": "soup chili chowder gumbo",
    "falafel": "meatball",
    "steak": "beef brisket",
    "joint": "chicken turkey ham pork meat",
    "bacon": "",
    "oyster": "clam mussel",
    "shrimp": "prawn",
    "lobster": "crab crawfish",
    "egg": "",
    "cheese": "curd",
    "jalapeno": "",
    "chilli": "pepper",
    "asparagus": "",
    "pickle": "cucumber gherkin",
    "greens": "salad kale cabbage sprout",
    "corn": "sweetcorn",
    "popcorn": "",
    "beans": "bean",
    "potato": "",
    "onion": "",
    "watermelon": "melon",
    "banana": "",
    "strawberry": "strawberries berries",
    "apple": "fruit",
    "chocolate": "candy",
    "milk": "milkshake",
    ANY_FOOD: "",
}
PICTURES = tuple(_WORDS)


def picture_for(food_name: str) -> str:
    """The picture that a food's name suggests."""
    for picture, others in _WORDS.items():
        words = "|".join([picture.replace("-", "[ -]"), *others.split()])
        if re.search(rf"\b({words})(e?s)?\b", fold(food_name)):
            return picture
    return ANY_FOOD


def read_picture(text: str) -> str:
    if text not in PICTURES:
        raise RuleError(f"{quoted(text)} is not one of the pictures of food.")
    return text


def picture_url(picture: str) -> str:
    return static(_file(picture))


def picture_svg(picture: str) -> str:
    return Path(str(finders.find(_file(picture)))).read_text(encoding="utf-8")


def _file(picture: str) -> str:
    return f"foods/{picture or ANY_FOOD}.svg"
