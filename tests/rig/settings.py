"""What the tests and the server behind the `site` fixture must agree on."""

from gurgitate_site.settings import *

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
