import json
import os

from gurgitate_site.limits import Limits
from tests.rig.settings import *

LIMITS = Limits(**json.loads(os.environ["PROBE_LIMITS"]))
ROOT_URLCONF = "tests.gurgitate_site.probe.urls"
