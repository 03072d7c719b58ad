from typing import Self

from django.db import models

from charts.contents import LoadedFood
from charts.merge import Values
from charts.names import fold
from charts.pieces.rating import Rating
from roster.faces.field import FaceField
from roster.models.league import League

DETAILS = {
    "name": "Name",
    "hometown": "Hometown",
    "bio": "Character",
    "retired": "Retired",
    "age": "Age",
    "pinned": "Pinned",
    "face": "Face",
}
YOUNGEST, OLDEST = 10, 120


def rating_on(food: LoadedFood) -> models.Func:
    # Django's own key look-up would take a key made of digits for an index into an array.
    return models.Func(
        "ratings",
        models.Value(food.key),
        function="jsonb_extract_path_text",
        output_field=models.TextField(),
    )


class EaterQuerySet(models.QuerySet["Eater"]):
    def active(self) -> Self:
        return self.filter(retired=False)

    def ageing(self) -> Self:
        return self.active().filter(pinned=False)

    def rated_for(self, food: LoadedFood) -> Self:
        return self.filter(ratings__has_key=food.key)

    def matching(self, words: str) -> Self:
        return self.filter(*(models.Q(search__contains=word) for word in fold(words).split()[:10]))


class Eater(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="eaters", db_index=False)
    name = models.CharField(max_length=60)
    hometown = models.CharField(max_length=60, blank=True)
    bio = models.CharField("character", max_length=200, blank=True)
    face = FaceField(max_length=80, blank=True, help_text="Its parts, as `Face` writes them.")
    # The card is read and written whole, so its ratings live on it, by the food's id.
    ratings = models.JSONField(default=dict)
    retired = models.BooleanField(default=False)
    age = models.PositiveSmallIntegerField(null=True)
    pinned = models.BooleanField(default=True, help_text="Off-seasons leave the eater alone.")
    career = models.JSONField(default=dict, help_text="The off-season's hidden numbers.")
    key = models.TextField(help_text="The name, folded.")
    search = models.TextField(help_text="The name and hometown, folded.")

    objects = EaterQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("league", "key", name="one_eater_name")]

    def __str__(self) -> str:
        return self.name

    def rating(self, food: LoadedFood) -> Rating | None:
        text = self.ratings.get(food.key)
        return Rating.parse(text) if text else None

    def values(self) -> dict[str, str]:
        """The whole card as text, by the keys of `DETAILS` and of foods."""
        return {
            "name": self.name,
            "hometown": self.hometown,
            "bio": self.bio,
            "retired": "yes" if self.retired else "",
            "age": str(self.age or ""),
            "pinned": "yes" if self.pinned else "",
            "face": self.face,
            **self.ratings,
        }

    def assign(self, changes: Values) -> Self:
        values = {**self.values(), **changes}
        self.name, self.hometown, self.bio, retired, age, pinned, self.face = (
            values.pop(key) for key in DETAILS
        )
        self.retired, self.pinned = bool(retired), bool(pinned)
        self.age = int(age) if age else None
        self.ratings = {food: rating for food, rating in values.items() if rating}
        self.key = fold(self.name)
        self.search = f"{self.key} {fold(self.hometown)}"
        return self
