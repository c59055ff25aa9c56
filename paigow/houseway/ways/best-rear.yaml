name: best-rear
description: Always the strongest rear hand. A yardstick, not a casino's way.
rules:
  - name: Best rear
    play: best rear
