"""The site with Django's debug pages, for `runserver --debug`.

It is a module and not a setting, so that nothing in a server's environment can turn it on.
"""

from django.conf import settings

settings.DEBUG = True

from gurgitate_site.asgi import application  # noqa: E402, F401 - middleware reads DEBUG as it loads
