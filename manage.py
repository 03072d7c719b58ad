#!/usr/bin/env python
from gurgitate_site.command import main

if __name__ == "__main__":
    main()
