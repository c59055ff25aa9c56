name: best-front
description: Always the strongest front hand. A yardstick, not a casino's way.
rules:
  - name: Best front
    play: best front
