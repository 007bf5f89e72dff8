#!/usr/bin/env python
import sys

from insuregraph.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
