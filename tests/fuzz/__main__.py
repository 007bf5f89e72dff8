"""Fuzzes a parser: `python -m tests.fuzz --help`. See docs/speed.md."""

import argparse
import os
import sys
import time

import django


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.fuzz.running import TARGETS, attempt

    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, however busy the machine is")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", type=int, metavar="NUMBER", help="try that input alone, and print it if it fails")
    options = parser.parse_args()
    if options.only is not None:
        fault = attempt(options.target, options.seed, options.only)
        sys.exit(fault and fault.report)

    began, tried, places = time.process_time(), 0, set()
    while time.process_time() - began < options.seconds:
        if (fault := attempt(options.target, options.seed, tried)) and fault.place not in places:
            places.add(fault.place)
            print(f"Input {tried}: {fault.place}", flush=True)
        tried += 1
    print(f"{options.target}, seed {options.seed}: {tried} inputs in {options.seconds:.0f} s, {len(places)} faults")
    sys.exit(bool(places))


main()
