"""How dates are written. As plain settings, Django's own English formats would override them."""

DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, g:i a T"
