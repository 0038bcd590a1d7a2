"""`diagator walk`: the sentences of the window, printed."""

import argparse

from diagator.importers.opening import recognize
from diagator.navigation.keys import parse_key
from diagator.navigator import Navigator


def run(args: argparse.Namespace) -> int:
    keys = args.keys.replace(",", " ").split()
    for key in keys:  # a misspelt key is refused before a picture is recognised
        parse_key(key)
    navigator = Navigator(recognize(args.file), language=args.lang or "en")
    print(navigator.opening)
    for key in keys:
        print(navigator.press(key))
    return 0
