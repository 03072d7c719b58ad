"""The real settings, on a private Postgres in a folder that lasts as long as this process."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name == "DATABASE_URL" or _name.startswith("GURGITATE_"):
        del os.environ[_name]

os.environ["GURGITATE_DATA_DIR"] = tempfile.mkdtemp(prefix="gurgitate-test-", dir="/tmp")
# Registered before the database backend's handler, so it runs after Postgres has stopped.
atexit.register(shutil.rmtree, os.environ["GURGITATE_DATA_DIR"], ignore_errors=True)

from tests.rig.settings import *

# Or else each test client would begin by listing every static file. Real servers do not get this.
WHITENOISE_AUTOREFRESH = True
